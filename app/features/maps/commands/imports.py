"""Scenes from files. These commands have no `type`, so only the server can send them, with pictures that it stored."""

from dataclasses import replace

from pydantic import InstanceOf

from app.engine import Command, Seat, Transaction
from app.features.characters.model import Character
from app.features.maps.commands.base import OnAScene
from app.features.maps.commands.building import put_walls
from app.features.maps.commands.scenes import new_scene
from app.features.maps.geometry import areas, grid
from app.features.maps.geometry.walls import wall_geometry
from app.features.maps.imported_scene import ImportedScene
from app.features.maps.model import (
    DoorsAndLights,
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
from app.i18n import Event, _
from app.rules import Id, Line, Refusal

_SCENE_FIELDS = ("kind", "width", "height", "picture", "grid", "cell", "offset_x", "offset_y", "fog", "dark")
# In pixels. Scaling to or from less would take what is on a scene past the numbers that a campaign's file may hold.
_NARROWEST = 16

OFF_THE_MAP = Event("token.outside_picture", "{name} stood outside the new picture, and is off the map.")


class ImportScene(Command):
    gm_only = _("Only the GM can make a scene.")
    label = _("New scene")

    name: Line
    contents: InstanceOf[ImportedScene]

    def apply(self, tx: Transaction, actor: Seat) -> None:
        contents = self.contents
        scene = new_scene(tx, self.name, **{name: getattr(contents, name) for name in _SCENE_FIELDS})
        # Players never get a wall's id. They get those of doors and lights, which must not count the unseen ones.
        walls, new_id = {f"w{number}": wall for number, wall in enumerate(contents.walls)}, tx.world.new_id
        doors, lights = {new_id(): door for door in contents.doors}, {new_id(): light for light in contents.lights}
        put_walls(tx, scene, walls)
        tx.put(replace(layer(tx.table, DoorsAndLights, scene), doors=doors, lights=lights))


class ReplacePicture(OnAScene):
    """Everything on the scene grows or shrinks with the picture's width."""

    gm_only = _("Only the GM can change a scene.")
    label = _("New picture for a scene")

    picture: Id
    width: int
    height: int

    def change(self, tx: Transaction, actor: Seat, scene: Scene) -> None:
        by, kind = self.width / scene.width, "map" if scene.kind == "grid" else scene.kind
        if by != 1 and min(self.width, scene.width) < _NARROWEST:
            raise Refusal(
                _(
                    "A scene cannot be scaled to or from under {width} px wide. Make a new scene instead.",
                    width=_NARROWEST,
                )
            )
        scene = replace(scene, kind=kind, picture=self.picture, width=self.width, height=self.height)
        scene = replace(scene, cell=scene.cell * by, offset_x=scene.offset_x * by, offset_y=scene.offset_y * by)
        tx.put(scene)
        if by != 1:
            _scale(tx, scene, by)
        for token in tokens_on(tx.table, scene):
            _carry_over(tx, scene, token, (token.x * by, token.y * by))


def _carry_over(tx: Transaction, scene: Scene, token: Token, place: Point) -> None:
    """Move a token onto the new picture. One of the party's is removed if that would take it through a wall."""
    table, (x, y) = tx.table, grid.on_scene(scene, place)
    if (
        place[1] > scene.height
        and is_in_party(table, token)
        and wall_geometry(table, scene).solid.blocks(place, (x, y))
    ):
        tx.drop(token)
        tx.notice(OFF_THE_MAP(name=table.all(Character)[token.character].name), "gm")
    else:
        tx.put(replace(token, x=x, y=y))


def _scale(tx: Transaction, scene: Scene, by: float) -> None:
    def scaled(segment: Segment) -> Segment:
        return segment[0] * by, segment[1] * by, segment[2] * by, segment[3] * by

    table = tx.table
    walls, old, paint = layer(table, Walls, scene), layer(table, DoorsAndLights, scene), layer(table, Paint, scene)
    put_walls(tx, scene, {key: scaled(wall) for key, wall in walls.segments.items()})
    doors = {key: replace(door, points=scaled(door.points)) for key, door in old.doors.items()}
    lights = {key: replace(at, x=at.x * by, y=at.y * by, radius=at.radius * by) for key, at in old.lights.items()}
    revealed, covered, hindering = (areas.scaled(area, by) for area in (paint.revealed, paint.covered, paint.hindering))
    tx.put(replace(old, doors=doors, lights=lights))
    tx.put(replace(paint, revealed=revealed, covered=covered, hindering=hindering))
    for drawing in drawings_on(table, scene):
        tx.put(replace(drawing, points=tuple(n * by for n in drawing.points), width=drawing.width * by))
