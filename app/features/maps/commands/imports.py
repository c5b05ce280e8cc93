"""Scenes from files. These commands have no `type`, so only the server can send them, with pictures that it stored."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import isclose
from typing import Any, Literal

from pydantic import Field, InstanceOf

from app.engine import Command, Seat, Transaction
from app.features.characters.model import Character
from app.features.maps import model
from app.features.maps.commands.base import OnAScene
from app.features.maps.commands.building import put_walls
from app.features.maps.commands.scenes import new_scene
from app.features.maps.contents import contents_of
from app.features.maps.geometry import areas, grid
from app.features.maps.geometry.walls import wall_geometry
from app.features.maps.limits import FARTHEST
from app.features.maps.model import Door, DoorsAndLights, Kind, Light, Paint, Scene, Segment, Token, Walls
from app.i18n import StoredText
from app.imaging.plan import DrawnGrid, Plan
from app.rules import Event, Id, Line, Refusal, _

USUAL_SQUARE = 70
SMALLEST_SQUARE, LARGEST_SQUARE = 4, 4_000
_SQUARES = re.compile(r"(?<!\d)([1-9]\d{0,2}) ?[x×] ?([1-9]\d{0,2})(?!\d)", re.IGNORECASE)
_SCENE_FIELDS = ("kind", "width", "height", "picture", "grid", "cell", "offset_x", "offset_y", "fog", "dark")
# In pixels. Scaling to or from less would take what is on a scene past the numbers that a campaign's file may hold.
_NARROWEST = 16

GridSource = Literal["file", "name", "picture"]

OFF_THE_MAP = Event("token.outside_picture", "{name} stood outside the new picture, and is off the map.")


@dataclass(frozen=True, slots=True)
class ImportedScene:
    """A new scene's fields, and what stands on it. Positions are in the picture's pixels."""

    kind: Kind
    width: int
    height: int
    picture: str | None = None
    grid: model.Grid = "square"
    cell: float = 100
    offset_x: float = 0
    offset_y: float = 0
    fog: model.FogMode = "off"
    dark: bool = False
    walls: Sequence[Segment] = ()
    doors: Sequence[Door] = ()
    lights: Sequence[Light] = ()
    report: Mapping[str, Any] = field(default_factory=dict)
    """What the upload answers. It joins the command's answer, so that a repeat finds it in the receipt."""


def square_of(plan: Plan, filename: str) -> float | None:
    """The side of a square in pixels, from the file or else from its name, as in Crypt_30x20.jpg."""
    if plan.square and not SMALLEST_SQUARE <= plan.square <= LARGEST_SQUARE:
        raise Refusal(
            _(
                "A map's squares must be {least} to {most:,} px wide. These are {width:g}.",
                least=SMALLEST_SQUARE,
                most=LARGEST_SQUARE,
                width=plan.square,
            )
        )
    named = ((plan.width / int(columns), plan.height / int(rows)) for columns, rows in _SQUARES.findall(filename))
    fitting = (wide for wide, high in named if isclose(wide, high, rel_tol=0.005) and 20 <= wide <= 600)
    return plan.square or next(fitting, None)


def grid_of(plan: Plan, filename: str) -> tuple[DrawnGrid, GridSource | None]:
    """The scene's squares, and what gave them. What a file or its name states comes before what is found on it."""
    if square := square_of(plan, filename):
        return DrawnGrid(square), "file" if plan.square else "name"
    return (plan.drawn_grid, "picture") if plan.drawn_grid else (DrawnGrid(USUAL_SQUARE), None)


def from_plan(plan: Plan, kind: Kind, square: float, offset: model.Point = (0, 0)) -> ImportedScene:
    """The scene, still without its picture. A file with a grid of its own is a map, whatever `kind` asks for."""

    def line(ends: Segment) -> Segment:
        x1, y1, x2, y2 = (round(number * square, 1) for number in ends)
        return x1, y1, x2, y2

    kind = "map" if plan.square else kind
    return ImportedScene(
        kind,
        plan.width,
        plan.height,
        grid="square" if kind == "map" else "none",
        cell=square,
        offset_x=offset[0],
        offset_y=offset[1],
        fog="sight" if plan.walls else "off",
        dark=plan.dark,
        walls=[line(wall) for wall in plan.walls],
        doors=[Door(line(door.line), "closed" if door.closed else "window") for door in plan.doors],
        lights=[
            Light(lamp.x * square, lamp.y * square, min(max(lamp.range * square, 1), FARTHEST), lamp.colour)
            for lamp in plan.lights
        ],
    )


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
        tx.put(replace(DoorsAndLights.of(tx.table, scene), doors=doors, lights=lights))
        tx.answer.update(contents.report, id=tx.answer.pop("scene_id"))


class ReplacePicture(OnAScene):
    """Everything on the scene grows or shrinks with the picture's width."""

    gm_only = _("Only the GM can change a scene.")
    label = _("New picture for a scene")

    picture: Id
    width: int
    height: int
    warnings: list[StoredText] = Field(default_factory=list)
    """For the answer."""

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
        for token in scene.tokens(tx.table):
            _carry_over(tx, scene, token, (token.x * by, token.y * by))
        tx.answer.update(id=scene.id, warnings=self.warnings)


def _carry_over(tx: Transaction, scene: Scene, token: Token, place: model.Point) -> None:
    """Move a token onto the new picture. One of the party's is removed if that would take it through a wall."""
    table, (x, y) = tx.table, grid.on_scene(scene, place)
    if place[1] > scene.height and token.is_in_party(table) and wall_geometry(table, scene).solid.blocks(place, (x, y)):
        tx.drop(token)
        tx.notice(OFF_THE_MAP(name=table.all(Character)[token.character].name), "gm")
    else:
        tx.put(replace(token, x=x, y=y))


def _scale(tx: Transaction, scene: Scene, by: float) -> None:
    def scaled(segment: Segment) -> Segment:
        return segment[0] * by, segment[1] * by, segment[2] * by, segment[3] * by

    table = tx.table
    walls, old, paint = Walls.of(table, scene), DoorsAndLights.of(table, scene), Paint.of(table, scene)
    put_walls(tx, scene, {key: scaled(wall) for key, wall in walls.segments.items()})
    doors = {key: replace(door, points=scaled(door.points)) for key, door in old.doors.items()}
    lights = {key: replace(at, x=at.x * by, y=at.y * by, radius=at.radius * by) for key, at in old.lights.items()}
    revealed, covered, hindering = (areas.scaled(area, by) for area in (paint.revealed, paint.covered, paint.hindering))
    tx.put(replace(old, doors=doors, lights=lights))
    tx.put(replace(paint, revealed=revealed, covered=covered, hindering=hindering))
    for content, record in contents_of(table, scene):
        tx.put(content.scaled(record, by))
