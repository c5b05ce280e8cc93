"""Entries of the log that have been undone."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("entries", sa.Column("undone", sa.Boolean(), nullable=False, server_default=sa.false()))
