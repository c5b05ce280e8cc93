"""The map's items that are outlines: fog, sight, and what the GM has painted."""

from typing import TypedDict

from app.engine import Table, ViewerRole
from app.features.maps.geometry import areas
from app.features.maps.geometry.caching import cached_by_length
from app.features.maps.geometry.ground import Sector, Sectors
from app.features.maps.model import Area, Paint, Scene
from app.features.maps.views.kinds import FOG, ItemKind
from app.features.maps.views.outlines import Outline
from app.features.maps.visibility import Vision


class FogItem(TypedDict):
    ground: Outline
    sight: Outline
    stamp: str


def _fog(vision: Vision, key: str, role: ViewerRole) -> FogItem | None:
    if vision.known is None or vision.in_sight is None:
        return None
    ground = vision.known.whole()
    return {"ground": areas.outline(ground), "sight": areas.outline(vision.in_sight), "stamp": areas.stamp(ground)}


class RingsItem(TypedDict):
    rings: Outline


@cached_by_length
def _rings(area: Area) -> RingsItem:
    """Never below zero, which in a difference marks a run of old corners. An imported area could be."""
    return {"rings": [[max(number, 0) for number in ring] for ring in areas.outline(area)]}


def _sight(vision: Vision, key: str, role: ViewerRole) -> RingsItem | None:
    return None if vision.in_sight is None else _rings(vision.in_sight)


def sector_key(sector: Sector) -> str:
    return f"{sector[0]}/{sector[1]}"


def sector_keys(table: Table, scene: Scene) -> list[str]:
    return [sector_key(sector) for sector in Sectors.of(scene).all]


def sector_of(scene: Scene, key: str) -> Sector | None:
    """None if the scene, with its present picture, has no such sector."""
    column, row = map(int, key.split("/"))
    return (column, row) if (column, row) in Sectors.of(scene).all else None


def _ground(vision: Vision, key: str, role: ViewerRole) -> RingsItem | None:
    part = vision.known and (sector := sector_of(vision.scene, key)) and vision.known.part(sector)
    return _rings(part) if part else None


class PaintItem(TypedDict):
    covered: Outline
    revealed: Outline


def _paint(vision: Vision, key: str, role: ViewerRole) -> PaintItem | None:
    """Where the GM has overridden line of sight. The fog does not show that where the two happen to agree."""
    paint = Paint.of(vision.table, vision.scene)
    if vision.scene.fog == "sight" and (paint.covered or paint.revealed):
        return {"covered": areas.outline(paint.covered), "revealed": areas.outline(paint.revealed)}
    return None


class HinderingItem(TypedDict):
    area: Outline


def _hindering(vision: Vision, key: str, role: ViewerRole) -> HinderingItem | None:
    area = Paint.of(vision.table, vision.scene).hindering if role.gm else vision.known_hindering()
    return {"area": areas.outline(area)} if area else None


WHOLE_FOG = [ItemKind("fog", _fog, FOG, lambda change: [""] if change.sight_changed or change.known_changed else [])]
FOG_IN_PARTS = [
    ItemKind("sight", _sight, FOG, lambda change: [""] if change.sight_changed else []),
    ItemKind("ground", _ground, FOG, lambda change: map(sector_key, change.known_changed), sector_keys),
]
"""In place of `WHOLE_FOG`, for a viewer who takes outlines as differences."""
PAINTED = [ItemKind("paint", _paint, {Scene, Paint}, for_gms_only=True), ItemKind("hindering", _hindering, FOG)]
