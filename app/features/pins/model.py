"""A pin."""

from dataclasses import replace
from typing import Annotated

from app.engine import Listed, Ref, Table, record
from app.features.journal.model import Page
from app.features.maps.contents import SceneContent
from app.features.maps.model import Coordinate, Scene, SceneId
from app.rules import _

MAX_PINS, MAX_PINS_IN_ALL = 100, 2_000


@record(
    table="pins",
    limit=MAX_PINS_IN_ALL,
    missing=_("There is no such pin on that scene."),
    too_many=lambda limit: _("A campaign can have at most {limit:,} pins.", limit=limit),
)
class Pin(Listed):
    """It outlives an erased page, unseen, since the journal is outside undo and the pin's own steps are not."""

    scene: SceneId
    page: Annotated[str, Ref(Page, if_deleted="drop")]
    x: Coordinate
    y: Coordinate
    hidden: bool = False


def pins_on(table: Table, scene: Scene) -> list[Pin]:
    return scene.holding(table, Pin)


PINS = SceneContent(Pin, lambda pin, by: replace(pin, x=pin.x * by, y=pin.y * by))
