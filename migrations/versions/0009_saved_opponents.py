"""A saved encounter's opponents, as they were saved."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("lineups", sa.Column("opponents", sa.JSON(), nullable=False, server_default="{}"))
    op.add_column("lineups", sa.Column("fought", sa.Boolean(), nullable=False, server_default=sa.false()))
