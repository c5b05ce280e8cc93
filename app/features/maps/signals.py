"""What a seat shows the others without storing it."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from app.engine import Seat, Table
from app.features.maps.inputs import Pixel, Step, Trail, Waypoints
from app.features.maps.model import Scene, is_scene_shown
from app.rules import Id


class Signal(BaseModel):
    scene: Id

    @property
    def kind(self) -> str:
        return type(self).__name__.lower()

    def is_allowed(self, table: Table, sender: Seat) -> bool:
        if sender.gm:
            return self.scene in table.all(Scene)
        return not (sender.display or table.pause) and is_scene_shown(table, self.scene)


class Beacon(Signal):
    """A ping: look here."""

    type: Literal["beacon"]
    x: Pixel
    y: Pixel
    focus: bool = False


class Drag(Signal):
    """Tokens on their way, before the drop."""

    type: Literal["drag"]
    moves: list[Step] = Field(min_length=1, max_length=50, fail_fast=True)
    waypoints: Waypoints = Field([])
    snap: bool = True
    done: bool = False


class Ruler(Signal):
    type: Literal["ruler"]
    points: Annotated[Trail, Field(max_length=40)] = Field([])
    snap: bool = True
    character: Id | None = None
    shared: bool = False


SIGNALS: tuple[type[Signal], ...] = (Beacon, Drag, Ruler)
