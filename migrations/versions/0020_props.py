"""The picture library, props, pins, and the crop of a portrait."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def _listed() -> list[sa.Column[Any]]:
    campaign = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
    return [
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("campaign_id", sa.Text(), campaign, nullable=False, index=True),
        sa.Column("position", sa.BigInteger(), nullable=False),
    ]


def upgrade() -> None:
    op.add_column("characters", sa.Column("crop", sa.JSON(), nullable=True))
    op.create_table(
        "library_pictures",
        *_listed(),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("picture", sa.Text(), nullable=False),
        sa.Column("portrait", sa.Text(), nullable=False),
        sa.Column("width", sa.Integer(), nullable=False),
        sa.Column("height", sa.Integer(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
    )
    op.create_table(
        "props",
        *_listed(),
        sa.Column("scene", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("picture", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("pixels", sa.Integer(), nullable=False),
        sa.Column("place", sa.JSON(), nullable=False),
        sa.Column("hidden", sa.Boolean(), nullable=False),
        sa.Column("locked", sa.Boolean(), nullable=False),
    )
    op.create_table(
        "seen_props",
        *_listed(),
        sa.Column("scene", sa.Text(), nullable=False),
        sa.Column("seat_id", sa.Text(), nullable=True),
        sa.Column("width", sa.Integer(), nullable=False),
        sa.Column("places", sa.JSON(), nullable=False),
    )
    op.create_table(
        "pins",
        *_listed(),
        sa.Column("scene", sa.Text(), nullable=False),
        sa.Column("page", sa.Text(), nullable=False),
        sa.Column("x", sa.Double(), nullable=False),
        sa.Column("y", sa.Double(), nullable=False),
        sa.Column("hidden", sa.Boolean(), nullable=False),
    )
