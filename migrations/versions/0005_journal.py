"""The journal and the adventure outline."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    for name in ("pages", "beats"):
        op.create_table(
            name,
            sa.Column("id", sa.Text(), primary_key=True),
            sa.Column(
                "campaign_id", sa.Text(), sa.ForeignKey("campaigns.id", ondelete="CASCADE"), nullable=False, index=True
            ),
            sa.Column("position", sa.BigInteger(), nullable=False),
            sa.Column("title", sa.Text(), nullable=False),
        )
    op.create_table(
        "handouts",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column(
            "campaign_id", sa.Text(), sa.ForeignKey("campaigns.id", ondelete="CASCADE"), nullable=False, unique=True
        ),
        sa.Column("page", sa.Text(), nullable=False),
    )
