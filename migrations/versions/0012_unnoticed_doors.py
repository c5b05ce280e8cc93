"""The doors that have opened or closed since the party last saw them."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("sights", sa.Column("unnoticed_doors", sa.JSON(), nullable=False, server_default="[]"))
