"""A campaign's call link, whether it is archived and whole, and how far its import has got."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("campaigns", sa.Column("call_link", sa.Text(), nullable=False, server_default=""))
    op.add_column("campaigns", sa.Column("archived", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("campaigns", sa.Column("whole", sa.Boolean(), nullable=False, server_default=sa.true()))
    op.create_table(
        "imports",
        sa.Column("campaign_id", sa.Text(), sa.ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("ticket", sa.Text()),
        sa.Column("done", sa.Double(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
    )
