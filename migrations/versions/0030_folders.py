"""The folders of the GM's five lists, and a sound's picture."""

import sqlalchemy as sa
from alembic import op

revision = "0030"
down_revision = "0029"


def upgrade() -> None:
    for kind in ("character", "scene", "page", "item", "sound"):
        op.create_table(
            f"{kind}_folders",
            sa.Column("id", sa.Text(), primary_key=True),
            sa.Column(
                "campaign_id", sa.Text(), sa.ForeignKey("campaigns.id", ondelete="CASCADE"), nullable=False, index=True
            ),
            sa.Column("position", sa.BigInteger(), nullable=False),
            sa.Column("name", sa.Text(), nullable=False),
            sa.Column("members", sa.JSON(), nullable=False),
        )
    op.add_column("sounds", sa.Column("picture", sa.JSON(), nullable=True))
