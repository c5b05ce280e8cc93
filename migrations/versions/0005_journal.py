"""The journal and the adventure outline."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def _of_campaign() -> sa.ForeignKey:
    return sa.ForeignKey("campaigns.id", ondelete="CASCADE")


def upgrade() -> None:
    op.create_table(
        "pages",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("campaign_id", sa.Text(), _of_campaign(), nullable=False, index=True),
        sa.Column("position", sa.BigInteger(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("owner_id", sa.Text(), nullable=False),
        sa.Column("version", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("public", sa.Boolean(), nullable=False),
        sa.Column("gms", sa.Boolean(), nullable=False),
        sa.Column("readers", sa.JSON(), nullable=False),
        sa.Column("joint", sa.Boolean(), nullable=False),
        sa.Column("binned", sa.Boolean(), nullable=False),
        sa.Column("pictures", sa.JSON(), nullable=False),
    )
    op.create_table(
        "beats",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("campaign_id", sa.Text(), _of_campaign(), nullable=False, index=True),
        sa.Column("position", sa.BigInteger(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("rank", sa.BigInteger(), nullable=False),
        sa.Column("done", sa.Boolean(), nullable=False),
        sa.Column("scene", sa.Text()),
        sa.Column("saved", sa.Text()),
        sa.Column("pages", sa.JSON(), nullable=False),
    )
    op.create_table(
        "handouts",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("campaign_id", sa.Text(), _of_campaign(), nullable=False, unique=True),
        sa.Column("page", sa.Text(), nullable=False),
        sa.Column("showing", sa.Text(), nullable=False),
    )
