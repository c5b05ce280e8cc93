"""Scenes from files. These commands have no `type`, so only the server can send them, with pictures that it stored."""

from dataclasses import replace

from pydantic import InstanceOf

from app.engine import Command, Seat, Transaction
from app.features.characters.model import Character
from app.features.maps.commands.base import OnAScene
from app.features.maps.commands.scenes import new_scene
from app.features.maps.geometry import areas, grid
from app.features.maps.geometry.walls import wall_geometry
from app.features.maps.imported_scene import ImportedScene
from app.features.maps.model import (
    DoorsAndLights,
    Light,
    Paint,
    Point,
    Scene,
    Segment,
    Token,
    Walls,
    drawings_on,
    is_in_party,
    layer,
    tokens_on,
)
from app.features.maps.validation import require_room
from app.i18n import _
from app.rules import Id, Line, Refusal

_OF_THE_SCENE = ("kind", "width", "height", "picture", "grid", "cell", "offset_x", "offset_y", "fog", "dark")
# In pixels. Scaling to or from less would take what is on a scene past the numbers that a campaign's file may hold.
_NARROWEST = 16


class ImportScene(Command):
    gm_only = _("Only the GM can make a scene.")
    label = _("New scene")

    name: Line
    contents: InstanceOf[ImportedScene]

    def apply(self, tx: Transaction, actor: Seat) -> None:
        plan = self.contents
        require_room(tx.table, len(plan.walls), len(plan.doors), len(plan.lights))
        scene = new_scene(tx, self.name, **{name: getattr(plan, name) for name in _OF_THE_SCENE})
        # Players never get a wall's id. They do get those of doors and lights, where a number would count the unseen.
        walls, new_id = {f"w{number}": wall for number, wall in enumerate(plan.walls)}, tx.world.new_id
        doors, lights = {new_id(): door for door in plan.doors}, {new_id(): light for light in plan.lights}
        tx.put(replace(layer(tx.table, Walls, scene), segments=walls))
        tx.put(replace(layer(tx.table, DoorsAndLights, scene), doors=doors, lights=lights))


class ReplacePicture(OnAScene):
    """All on the scene grows or shrinks with the picture's width."""

    gm_only = _("Only the GM can change a scene.")
    label = _("New picture for a scene")

    picture: Id
    width: int
    height: int

    def change(self, tx: Transaction, actor: Seat, scene: Scene) -> None:
        by, kind = self.width / scene.width, "map" if scene.kind == "grid" else scene.kind
        if by != 1 and min(self.width, scene.width) < _NARROWEST:
            raise Refusal(f"A scene cannot be scaled to or from under {_NARROWEST} px wide. Make a new scene instead.")
        scene = replace(scene, kind=kind, picture=self.picture, width=self.width, height=self.height)
        scene = replace(scene, cell=scene.cell * by, offset_x=scene.offset_x * by, offset_y=scene.offset_y * by)
        tx.put(scene)
        if by != 1:
            _scale(tx, scene, by)
        for token in tokens_on(tx.table, scene):
            _carry_over(tx, scene, token, (token.x * by, token.y * by))


def _carry_over(tx: Transaction, scene: Scene, token: Token, place: Point) -> None:
    """A token below the end of a shorter picture comes up to its edge, but a party's never through a wall."""
    table, (x, y) = tx.table, grid.on_scene(scene, place)
    if (
        place[1] > scene.height
        and is_in_party(table, token)
        and wall_geometry(table, scene).solid.between(place, (x, y))
    ):
        tx.drop(token)
        tx.notice(
            f"{table.all(Character)[token.character].name} stood outside the new picture, and is off the map.", "gm"
        )
    else:
        tx.put(replace(token, x=x, y=y))


def _scale(tx: Transaction, scene: Scene, by: float) -> None:
    def scaled(segment: Segment) -> Segment:
        return segment[0] * by, segment[1] * by, segment[2] * by, segment[3] * by

    table = tx.table
    walls, fittings, paint = layer(table, Walls, scene), layer(table, DoorsAndLights, scene), layer(table, Paint, scene)
    doors = {key: replace(door, points=scaled(door.points)) for key, door in fittings.doors.items()}
    lights = {key: Light(at.x * by, at.y * by, at.radius * by, at.colour) for key, at in fittings.lights.items()}
    revealed, covered, hindering = (areas.scaled(area, by) for area in (paint.revealed, paint.covered, paint.hindering))
    tx.put(replace(walls, segments={key: scaled(wall) for key, wall in walls.segments.items()}))
    tx.put(replace(fittings, doors=doors, lights=lights))
    tx.put(replace(paint, revealed=revealed, covered=covered, hindering=hindering))
    for drawing in drawings_on(table, scene):
        tx.put(replace(drawing, points=tuple(n * by for n in drawing.points), width=drawing.width * by))
