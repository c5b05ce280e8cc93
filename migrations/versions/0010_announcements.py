"""What the safety tools announce, and when the last pause ended."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("safety", sa.Column("announcements", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("safety", sa.Column("resumed_at", sa.BigInteger()))
