"""The areas that have been left on a map, as one viewer may see them."""

from collections.abc import Iterator
from typing import TypedDict

from app.engine import Campaign, Table, ViewerRole
from app.engine.views.viewer import Owners
from app.features.areas.footprint import Footprint
from app.features.areas.model import AreaOfEffect, areas_on
from app.features.maps.geometry import areas
from app.features.maps.geometry.areas import Geometry
from app.features.maps.geometry.ground import Sectors
from app.features.maps.model import Scene
from app.features.maps.views.kinds import FOG, ItemKind, MapChange
from app.features.maps.visibility import Vision
from app.rules import AreaShape, Extent, Units, units_of


class AimView(TypedDict):
    shape: AreaShape
    size: float
    x: float
    y: float
    angle: float
    units: Units
    text: str


class AreaItem(TypedDict):
    outline: list[list[int]]
    aim: AimView | None
    """None if the viewer does not know the ground at its origin."""
    hidden: bool
    can_change: bool


def rings(ground: Geometry) -> list[list[int]]:
    return areas.outline(areas.pack(ground))


def aim_view(table: Table, footprint: Footprint) -> AimView:
    units, (x, y) = units_of(table.campaign.house_rules), footprint.origin
    extent = Extent(footprint.shape, footprint.size(units))
    return {
        "shape": extent.shape,
        "size": extent.size,
        "x": x,
        "y": y,
        "angle": footprint.angle,
        "units": units,
        "text": extent.in_words(units),
    }


def _area(vision: Vision, key: str, role: ViewerRole) -> AreaItem | None:
    """One that starts on ground that a player does not know is cut to the ground that they do."""
    area = vision.table.find(AreaOfEffect, key)
    if area is None or area.scene != vision.scene.id or (area.hidden and not role.gm):
        return None
    footprint = area.footprint(vision.scene)
    ground, aim = footprint.ground(), None
    if role.gm_or_owner or vision.known is None or vision.knows(footprint.origin):
        outline, aim = rings(ground), aim_view(vision.table, footprint)
    else:
        outline = areas.outline(areas.intersection(areas.pack(ground), vision.known.around(ground.bounds)))
    return {"outline": outline, "aim": aim, "hidden": area.hidden, "can_change": role.gm_or_owner} if outline else None


def _affected(change: MapChange) -> Iterator[str]:
    before, after = change.before, change.after
    yield from (area.id for area in change.records(AreaOfEffect) if area.scene == after.scene.id)
    if not (left := areas_on(after.table, after.scene)):
        return
    if change.has(Scene) or before.table.campaign.house_rules != after.table.campaign.house_rules:
        yield from (area.id for area in left)
    elif not change.gm and (changed := set(change.known_changed)):
        sectors = Sectors.of(after.scene)
        for area in left:
            out = area.reach + after.scene.cell
            if changed.intersection(sectors.under(area.x - out, area.y - out, area.x + out, area.y + out)):
                yield area.id


def _owner(table: Table, key: str) -> Owners:
    area = table.find(AreaOfEffect, key)
    return {area.seat_id: (key,)} if area else {}


AREAS = ItemKind(
    "area",
    _area,
    FOG | {AreaOfEffect, Campaign},
    _affected,
    lambda table, scene: (area.id for area in areas_on(table, scene)),
    _owner,
    has_words=True,
)
