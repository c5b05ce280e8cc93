"""Scenes, and what stands on them."""

from typing import Any

from sqlalchemy import JSON, Boolean, Column, Double, Integer, Text

from app.store.schema.base import listed, single


def _required(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name in names]


scenes = listed(
    "scenes",
    *_required(Text, "name", "kind", "grid", "unit", "fog"),
    *_required(Integer, "width", "height"),
    *_required(Double, "cell", "offset_x", "offset_y", "scale"),
    *_required(Boolean, "dark"),
    Column("picture", Text),
)
showings = single("showings", *_required(Text, "scene"))
tokens = listed(
    "tokens",
    *_required(Text, "scene", "character"),
    *_required(Double, "x", "y", "size", "light"),
    *_required(Boolean, "hidden"),
)
drawings = listed(
    "drawings",
    *_required(Text, "scene", "text", "colour"),
    *_required(JSON, "points"),
    *_required(Double, "width"),
    *_required(Boolean, "hidden"),
    Column("seat_id", Text),
)
walls = listed("walls", *_required(Text, "scene"), *_required(JSON, "segments"))
fittings = listed("fittings", *_required(Text, "scene"), *_required(JSON, "doors", "lights"))
paints = listed("paints", *_required(Text, "scene", "revealed", "covered", "hindering"), *_required(Integer, "era"))
sights = listed(
    "sights",
    *_required(Text, "scene", "live", "explored", "added", "forgotten"),
    *_required(Integer, "era", "width"),
    Column("ground", Text),
    Column("unnoticed_doors", JSON, nullable=False, server_default="[]"),
)
