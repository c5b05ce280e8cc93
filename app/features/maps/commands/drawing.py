"""Sketches and labels, and the eraser."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal, TypeVar

from pydantic import Field

from app.engine import Seat, Transaction
from app.features.maps import limits
from app.features.maps.commands.base import OnAScene
from app.features.maps.commands.building import put_walls
from app.features.maps.geometry import areas, grid, wall_editing
from app.features.maps.limits import Points, Width
from app.features.maps.model import Colour, DoorsAndLights, Drawing, Scene, Walls
from app.rules import Forbidden, Id, Line, Missing, Refusal, _

T = TypeVar("T")


class Draw(OnAScene):
    """Draw a line or a shape, or write a label. The answer has `drawing_id`."""

    label = _("Drawing")
    type: Literal["draw"]
    shape: Literal["line", "rect", "ellipse", "label"] = "line"
    points: Points
    text: Line | None = Field(None, max_length=limits.MAX_LABEL)
    colour: Colour = "#d33c2f"
    width: Width = Field(6, description="Of the line, or the height of a label, in pixels.")
    hidden: bool = Field(False, description="GM only: for GMs alone.")

    def change(self, tx: Transaction, actor: Seat, scene: Scene) -> None:
        if self.hidden and not actor.gm:
            raise Forbidden(_("Only the GM can hide a drawing."))
        # Counted apart, so that a refusal tells a player nothing of the GM's.
        count = sum((drawing.seat_id is None) == actor.gm for drawing in scene.drawings(tx.table))
        if actor.gm and count >= limits.MAX_GM_DRAWINGS:
            raise Refusal(_("A scene can have at most {limit:,} drawings by GMs.", limit=limits.MAX_GM_DRAWINGS))
        if not actor.gm and count >= limits.MAX_PLAYER_DRAWINGS:
            raise Refusal(
                _("A scene can have at most {limit:,} drawings by players.", limit=limits.MAX_PLAYER_DRAWINGS)
            )
        text = self.text if self.text and self.shape == "label" else ""
        author, points = None if actor.gm else actor.id, tuple(self._points())
        key, position = tx.id_and_position()
        tx.put(Drawing(key, position, scene.id, author, points, text, self.colour, self.width, self.hidden))
        tx.answer["drawing_id"] = key

    def _points(self) -> list[float]:
        points = grid.paired(self.points)
        if self.shape == "label":
            if len(points) != 1 or not self.text:
                raise Refusal(_("A label takes one point and its `text`."))
        elif self.shape == "line":
            if len(set(points)) < 2:
                raise Refusal(_("A line takes at least two different points."))
        elif len(points) == len(set(points)) == 2:
            return grid.flat(areas.ring_of(self.shape, *points))
        elif self.shape == "rect":
            raise Refusal(_("A rect takes two different points."))
        else:
            raise Refusal(_("An ellipse takes two different points."))
        return self.points


class Erase(OnAScene):
    """Erase walls, with any that lie under them, and doors, lights and drawings. Players erase their own drawings."""

    label = _("Erasing")
    type: Literal["erase"]
    ids: list[Id] = Field(min_length=1, max_length=1_000)

    def change(self, tx: Transaction, actor: Seat, scene: Scene) -> None:
        table, keys = tx.table, set(self.ids)
        for drawing in scene.drawings(table):
            if drawing.id in keys and (actor.gm or drawing.seat_id == actor.id):
                tx.drop(drawing)
        if actor.gm:
            walls, old = Walls.of(table, scene), DoorsAndLights.of(table, scene)
            doors, lights = _without(old.doors, keys), _without(old.lights, keys)
            if erased := [walls.segments[key] for key in keys if key in walls.segments]:
                put_walls(tx, scene, wall_editing.without(_without(walls.segments, keys), erased, tx.world.new_id))
            if (doors, lights) != (old.doors, old.lights):
                tx.put(replace(old, doors=doors, lights=lights))
        if tx.table is table:
            raise Missing(
                _("There is nothing there to erase.") if actor.gm else _("There is nothing of yours there to erase.")
            )


def _without(items: Mapping[str, T], keys: set[str]) -> dict[str, T]:
    return {key: item for key, item in items.items() if key not in keys}
