"""What was spent in turns that the GM has gone back over."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("encounters", sa.Column("spent_ahead", sa.JSON(), nullable=False, server_default="{}"))
