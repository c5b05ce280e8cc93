"""Games that a campaign defines, their offers of damage, and initiative that lasts for a whole fight."""

import sqlalchemy as sa
from alembic import op

revision = "0028"
down_revision = "0027"


def _part_of(table: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete="CASCADE")


def upgrade() -> None:
    op.add_column("encounters", sa.Column("initiatives", sa.JSON(), nullable=False, server_default="{}"))
    op.add_column("encounters", sa.Column("ordered_by", sa.Text(), nullable=False, server_default=""))
    op.create_table(
        "game_definitions",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("campaign_id", sa.Text(), _part_of("campaigns"), nullable=False, unique=True),
        sa.Column("text", sa.Text(), nullable=False),
    )
    op.create_table(
        "damage_offers",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("campaign_id", sa.Text(), _part_of("campaigns"), nullable=False, index=True),
        sa.Column("position", sa.BigInteger(), nullable=False),
        sa.Column("character", sa.Text(), sa.ForeignKey("characters.id"), nullable=False, index=True),
        sa.Column("meter", sa.Text(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.Column("cause", sa.Text(), nullable=False),
        sa.Column("public", sa.Boolean(), nullable=False),
    )
