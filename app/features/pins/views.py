"""Pins as items of the map. The readers of a pin's page are its owners."""

from collections.abc import Iterator
from typing import NotRequired, TypedDict

from app.engine import Table, ViewerRole
from app.engine.views.viewer import Owners
from app.features.journal.access import may_link
from app.features.journal.model import Page
from app.features.maps.geometry.ground import Sectors
from app.features.maps.model import Scene
from app.features.maps.views.kinds import FOG, ItemKind, MapChange
from app.features.maps.visibility import Vision
from app.features.pins.model import Pin, pins_on

# The owner that the map's feed names for a GM who looks as the players do.
_ALL_PLAYERS = ""


class PinItem(TypedDict):
    x: float
    y: float
    page: str
    title: str
    hidden: NotRequired[bool]
    """For a GM."""
    shared: NotRequired[bool]
    """For a GM: whether the page is public, or shared with anyone by name."""


def _pin(vision: Vision, key: str, role: ViewerRole) -> PinItem | None:
    pin = vision.table.find(Pin, key)
    if pin is None or pin.scene != vision.scene.id or not role.owns:
        return None
    page = vision.table.all(Page)[pin.page]
    item: PinItem = {"x": float(pin.x), "y": float(pin.y), "page": page.id, "title": page.title}
    if role.gm:
        return {**item, "hidden": pin.hidden, "shared": page.public or bool(page.readers)}
    return None if pin.hidden or vision.scene.kind == "mood" or not vision.knows((pin.x, pin.y)) else item


def _readers(table: Table, key: str) -> Owners:
    pin = table.find(Pin, key)
    if pin is None or (page := table.find(Page, pin.page)) is None:
        return {}
    readers = [seat.id for seat in table.seats.values() if may_link(page, seat)]
    return dict.fromkeys([*readers, _ALL_PLAYERS] if page.public and not page.binned else readers, (key,))


def _affected_pins(change: MapChange) -> Iterator[str]:
    table, scene = change.after.table, change.after.scene
    yield from (pin.id for pin in change.records(Pin) if pin.scene == scene.id)
    if not table.all(Pin):
        return
    pages, sectors = {page.id for page in change.records(Page)}, () if change.gm else change.known_changed
    for pin in pins_on(table, scene) if pages or sectors or change.has(Scene) else ():
        point = pin.x, pin.y
        uncovered = Sectors.of(scene).at(*point) in sectors and change.before.knows(point) != change.after.knows(point)
        if uncovered or pin.page in pages or change.has(Scene):
            yield pin.id


PIN = ItemKind(
    "pin",
    _pin,
    FOG | {Pin, Page},
    _affected_pins,
    lambda table, scene: (p.id for p in pins_on(table, scene)),
    _readers,
    is_private=True,
)
