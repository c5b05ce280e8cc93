"""Walls, doors and lights."""

import math
from dataclasses import replace
from itertools import islice, pairwise
from typing import Literal

from pydantic import Field

from app.engine import Seat, Transaction, slow_work
from app.features.characters.model import Character
from app.features.maps import limits, validation
from app.features.maps.commands.base import OnAScene
from app.features.maps.geometry import grid, wall_editing
from app.features.maps.limits import Ends, Pixel, Points, Radius
from app.features.maps.line_of_sight import can_reach
from app.features.maps.model import Colour, Door, DoorsAndLights, DoorState, Light, Scene, Segment, Walls
from app.features.maps.visibility import Vision
from app.rules import Forbidden, Id, Missing, Refusal, _


def _with_length(ends: Segment) -> Segment:
    if math.dist(ends[:2], ends[2:]) == 0:
        raise Refusal(_("A wall or a door needs two different ends."))
    return ends


def _put_door(tx: Transaction, scene: Scene, key: str, door: Door) -> None:
    old = DoorsAndLights.of(tx.table, scene)
    tx.put(replace(old, doors={**old.doors, key: door}))


def _put_light(tx: Transaction, scene: Scene, key: str, light: Light) -> None:
    old = DoorsAndLights.of(tx.table, scene)
    tx.put(replace(old, lights={**old.lights, key: light}))


def put_walls(tx: Transaction, scene: Scene, segments: dict[str, Segment]) -> None:
    walls = Walls.of(tx.table, scene)
    if max(len(segments), len(walls.segments)) > limits.MANY_WALLS:
        slow_work()
    if segments != walls.segments:
        validation.require_room_for_walls(tx.table, len(segments) - len(walls.segments))
        tx.put(replace(walls, segments=segments))


def _cut_doorway(tx: Transaction, scene: Scene, ends: Segment) -> Segment:
    """Remove the walls along a door. Returns the door's ends, moved onto those walls."""
    segments, slack = Walls.of(tx.table, scene).segments, scene.cell / 6
    ends = wall_editing.onto_walls(ends, segments.values(), slack)
    put_walls(tx, scene, wall_editing.without(segments, [ends], tx.world.new_id, slack))
    return ends


class AddWalls(OnAScene):
    """A wall from each point to the next, in place of any wall there and around any door. The answer has `wall_ids`."""

    gm_only = _("Only the GM can build walls.")
    label = _("New wall")
    type: Literal["add_walls"]
    points: Points

    def change(self, tx: Transaction, actor: Seat, scene: Scene) -> None:
        legs = [(*start, *end) for start, end in pairwise(grid.paired(self.points)) if start != end]
        if not legs:
            raise Refusal(_("A wall needs two different ends."))
        old, new_id = Walls.of(tx.table, scene).segments, tx.world.new_id
        doors = [door.points for door in DoorsAndLights.of(tx.table, scene).doors.values()]
        # A wall that is drawn over nothing but a door is meant to block it.
        lines = wall_editing.around(legs, doors) or legs
        new = {new_id(): piece for piece in islice(wall_editing.pieces(lines, old.values()), limits.MAX_WALLS + 1)}
        put_walls(tx, scene, wall_editing.without(old, legs, new_id) | new)
        tx.answer["wall_ids"] = list(new)


class MoveWalls(OnAScene):
    """Give walls and doors new ends. A door replaces any wall that it then lies along."""

    gm_only = _("Only the GM can move walls.")
    label = _("Change to a wall")
    type: Literal["move_walls"]
    walls: dict[Id, Ends] = Field(max_length=300)

    def change(self, tx: Transaction, actor: Seat, scene: Scene) -> None:
        walls, doors_and_lights = Walls.of(tx.table, scene), DoorsAndLights.of(tx.table, scene)
        segments, doors = dict(walls.segments), dict(doors_and_lights.doors)
        for key, ends in self.walls.items():
            if key in segments:
                segments[key] = _with_length(ends)
            elif key in doors:
                doors[key] = replace(doors[key], points=_with_length(ends))
            else:
                raise Missing(_("There is no such wall or door."))
        put_walls(tx, scene, segments)
        for key in (key for key in self.walls if key in doors):
            doors[key] = replace(doors[key], points=_cut_doorway(tx, scene, doors[key].points))
        tx.put(replace(doors_and_lights, doors=doors))


class AddDoor(OnAScene):
    """A door or a window, which replaces any wall along it. The answer has `door_id`."""

    gm_only = _("Only the GM can build doors.")
    label = _("New door")
    type: Literal["add_door"]
    points: Ends
    state: DoorState = "closed"
    secret: bool = Field(False, description="Players take it for a wall until it is open.")

    def change(self, tx: Transaction, actor: Seat, scene: Scene) -> None:
        ends = _cut_doorway(tx, scene, _with_length(self.points))
        key = tx.answer["door_id"] = tx.world.new_id()
        _put_door(tx, scene, key, Door(ends, self.state, self.secret))


class SetDoor(OnAScene):
    """Open, close or lock a door. A player can open or close one that they see and can reach, unless it is locked."""

    label = _("Door")
    type: Literal["set_door"]
    door: Id
    state: DoorState | None = None
    secret: bool | None = Field(None, description="GM only.")

    def change(self, tx: Transaction, actor: Seat, scene: Scene) -> None:
        table = tx.table
        door = DoorsAndLights.of(table, scene).doors.get(self.door)
        if door is None or not (actor.gm or Vision.of(table, scene, actor).sees_door(door)):
            raise Missing(_("There is no such door in sight."))
        if not actor.gm:
            if self.state in ("locked", "window") or self.secret is not None:
                raise Forbidden(_("Only the GM can lock a door, make it secret or make it a window."))
            if door.state == "window":
                raise Refusal(_("Only the GM can open a window."))
            own = (t for t in scene.tokens(table) if table.all(Character)[t.character].played_by(actor))
            if not any(token.is_in_party(table) and can_reach(table, scene, token, door) for token in own):
                raise Refusal(_("Move next to the door first."))
            if door.state == "locked":
                raise Refusal(_("The door is locked."))
        _put_door(tx, scene, self.door, replace(door, **self.given("state", "secret")))


class TurnWindowsIntoDoors(OnAScene):
    """Make every window of a scene a door, for a map whose open doors came as windows. The answer counts `doors`."""

    gm_only = _("Only the GM can make windows into doors.")
    label = _("Windows into doors")
    type: Literal["turn_windows_into_doors"]
    state: Literal["open", "closed"] = "open"

    def change(self, tx: Transaction, actor: Seat, scene: Scene) -> None:
        old = DoorsAndLights.of(tx.table, scene)
        if not (doors := {key: replace(door, state=self.state) for key, door in old.windows.items()}):
            raise Refusal(_("This scene has no windows."))
        tx.put(replace(old, doors={**old.doors, **doors}))
        tx.answer["doors"] = len(doors)


class AddLight(OnAScene):
    """A light, which matters where the scene is dark. The answer has `light_id`."""

    gm_only = _("Only the GM can place lights.")
    label = _("New light")
    type: Literal["add_light"]
    x: Pixel
    y: Pixel
    radius: Radius
    colour: Colour = "#ffd9a0"

    def change(self, tx: Transaction, actor: Seat, scene: Scene) -> None:
        key = tx.answer["light_id"] = tx.world.new_id()
        _put_light(tx, scene, key, Light(self.x, self.y, self.radius, self.colour))


class EditLight(OnAScene):
    """Move a light, or change its radius or colour."""

    gm_only = _("Only the GM can change lights.")
    label = _("Change to a light")
    type: Literal["edit_light"]
    light: Id
    x: Pixel | None = None
    y: Pixel | None = None
    radius: Radius | None = None
    colour: Colour | None = None

    def change(self, tx: Transaction, actor: Seat, scene: Scene) -> None:
        if (light := DoorsAndLights.of(tx.table, scene).lights.get(self.light)) is None:
            raise Missing(_("There is no such light."))
        _put_light(tx, scene, self.light, replace(light, **self.given("x", "y", "radius", "colour")))
