"""The language that a seat has picked."""

import sqlalchemy as sa
from alembic import op

revision = "0031"
down_revision = "0030"


def upgrade() -> None:
    op.add_column("seats", sa.Column("language", sa.Text(), nullable=True))
