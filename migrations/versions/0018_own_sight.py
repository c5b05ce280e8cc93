"""Explored ground in sectors, each player's own sight and scene, and sight in the dark."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def _listed() -> list[sa.Column[Any]]:
    campaign = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
    return [
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("campaign_id", sa.Text(), campaign, nullable=False, index=True),
        sa.Column("position", sa.BigInteger(), nullable=False),
    ]


def upgrade() -> None:
    op.add_column("scenes", sa.Column("sight", sa.Text(), nullable=False, server_default="party"))
    op.add_column("sights", sa.Column("seat_id", sa.Text(), nullable=True))
    # It was worked out from the other columns and the painted fog.
    op.drop_column("sights", "ground")
    op.create_table(
        "explored",
        *_listed(),
        sa.Column("scene", sa.Text(), nullable=False),
        sa.Column("seat_id", sa.Text(), nullable=True),
        sa.Column("across", sa.Integer(), nullable=False),
        sa.Column("down", sa.Integer(), nullable=False),
        sa.Column("area", sa.Text(), nullable=False),
    )
    op.create_table(
        "whereabouts",
        *_listed(),
        sa.Column("seat_id", sa.Text(), nullable=False),
        sa.Column("scene", sa.Text(), nullable=False),
    )
    op.create_table(
        "dark_sights",
        *_listed(),
        sa.Column("character", sa.Text(), nullable=False),
        sa.Column("cells", sa.Double(), nullable=False),
    )
