"""Scenes, and what stands on them."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _create(name: str, *columns: sa.Column[Any], single: bool = False) -> None:
    campaign = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
    op.create_table(
        name,
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("campaign_id", sa.Text(), campaign, nullable=False, index=not single, unique=single),
        *(() if single else _required(sa.BigInteger, "position")),
        *columns,
    )


def upgrade() -> None:
    _create(
        "scenes",
        *_required(sa.Text, "name", "kind", "grid", "unit", "fog"),
        *_required(sa.Integer, "width", "height"),
        *_required(sa.Double, "cell", "offset_x", "offset_y", "scale"),
        *_required(sa.Boolean, "dark"),
        sa.Column("picture", sa.Text()),
    )
    _create("showings", *_required(sa.Text, "scene"), single=True)
    _create(
        "tokens",
        *_required(sa.Text, "scene", "character"),
        *_required(sa.Double, "x", "y", "size", "light"),
        *_required(sa.Boolean, "hidden"),
    )
    _create(
        "drawings",
        *_required(sa.Text, "scene", "text", "colour"),
        *_required(sa.JSON, "points"),
        *_required(sa.Double, "width"),
        *_required(sa.Boolean, "hidden"),
        sa.Column("seat_id", sa.Text()),
    )
    _create("walls", *_required(sa.Text, "scene"), *_required(sa.JSON, "segments"))
    _create("fittings", *_required(sa.Text, "scene"), *_required(sa.JSON, "doors", "lights"))
    _create("paints", *_required(sa.Text, "scene", "revealed", "covered", "hindering"), *_required(sa.Integer, "era"))
    _create(
        "sights",
        *_required(sa.Text, "scene", "live", "explored", "added", "forgotten"),
        *_required(sa.Integer, "era", "width"),
        sa.Column("ground", sa.Text()),
    )
