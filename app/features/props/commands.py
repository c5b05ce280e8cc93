"""Putting props on a scene, and arranging them."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from app.engine import Limits, Seat, Table, Transaction
from app.features.maps.commands.base import OnAScene
from app.features.maps.contents import most_on_one_scene
from app.features.maps.geometry import grid
from app.features.maps.limits import Pixel
from app.features.maps.model import Point, Scene
from app.features.picture_library.model import LibraryPicture
from app.features.props.model import MAX_CELLS, MAX_PROPS, MIN_CELLS, Place, Prop, props_on
from app.rules import Id, Line, Missing, Refusal, Stale, _

_GM_ONLY = _("Only the GM can place or change a prop.")
_TOO_MANY = _("A scene can have at most {limit:,} props.", limit=MAX_PROPS)
# In pixels. A picture that is no larger than this starts one cell long, and any other two.
_SMALL_PICTURE = 300

Width = Annotated[float, Field(gt=0, le=1e9, allow_inf_nan=False, title=_("A prop’s width"))]
Turn = Annotated[float, Field(ge=-3_600, le=3_600, allow_inf_nan=False, title=_("A prop’s turn"))]


class AddProp(OnAScene):
    """Lay a picture of the library on a scene, on top of its other props. The answer has `prop_id`."""

    gm_only = _GM_ONLY
    label = _("New prop")
    type: Literal["add_prop"]
    picture: Id
    x: Pixel | None = None
    y: Pixel | None = None
    width: Width | None = Field(None, description="In pixels. The height follows from the picture.")
    name: Line | None = Field(None, description="For GMs. Without it, the picture's.")
    hidden: bool = False

    def change(self, tx: Transaction, actor: Seat, scene: Scene) -> None:
        scene.require_map()
        picture = tx.table.get(LibraryPicture, self.picture)
        longest = max(picture.width, picture.height)
        width = self.width or scene.cell * (1 if longest <= _SMALL_PICTURE else 2) * picture.width / longest
        centre = scene.width / 2 if self.x is None else self.x, scene.height / 2 if self.y is None else self.y
        size = _size(scene, width, picture.height / picture.width)
        place = Place(*grid.on_scene(scene, centre), *size, turn=0.0, layer=0, version="")
        files = picture.picture, picture.digest, picture.width
        lay_on_top(tx, scene, Prop("", 0, scene.id, self.name or picture.name, *files, place, self.hidden))


class OnAProp(OnAScene):
    gm_only = _GM_ONLY
    prop: Id

    def found(self, tx: Transaction, scene: Scene) -> Prop:
        prop = tx.table.get(Prop, self.prop)
        if prop.scene != scene.id:
            raise Missing(Prop.spec.missing)
        tx.undo_subject = prop.name
        return prop


class CopyProp(OnAProp):
    """Lay a copy of a prop half a cell from it. The answer has `prop_id`."""

    label = _("Copy of a prop")
    type: Literal["copy_prop"]

    def change(self, tx: Transaction, actor: Seat, scene: Scene) -> None:
        prop = self.found(tx, scene)
        x, y = grid.on_scene(scene, (prop.place.x + scene.cell / 2, prop.place.y + scene.cell / 2))
        lay_on_top(tx, scene, replace(prop, place=replace(prop.place, x=x, y=y), locked=False))


class EditProp(OnAProp):
    """Move, turn, resize, stack, lock, hide or rename a prop. A locked one does not move, turn or change its size."""

    label = _("Change to a prop")
    type: Literal["edit_prop"]
    x: Pixel | None = None
    y: Pixel | None = None
    snap: bool = Field(False, description="Put its centre on the grid: on a hex's, or on the nearest half square.")
    width: Width | None = Field(None, description="In pixels. The prop keeps its shape.")
    turn: Turn | None = Field(None, description="Clockwise, in degrees.")
    stack: Literal["top", "bottom"] | None = None
    locked: bool | None = None
    hidden: bool | None = None
    name: Line | None = None

    def change(self, tx: Transaction, actor: Seat, scene: Scene) -> None:
        prop = self.found(tx, scene)
        if (place := self._place(scene, prop.place)) != prop.place:
            if self.locked is not False:
                _require_unlocked(prop)
            place = replace(place, version=tx.world.new_id())
        if self.stack:
            layers = [other.place.layer for other in props_on(tx.table, scene) if other.id != prop.id]
            top, bottom = max(layers, default=place.layer - 1) + 1, min(layers, default=place.layer + 1) - 1
            place = replace(place, layer=max(top, place.layer) if self.stack == "top" else min(bottom, place.layer))
        if (edited := replace(prop, place=place, **self.given("locked", "hidden", "name"))) != prop:
            tx.put(edited)

    def _place(self, scene: Scene, place: Place) -> Place:
        if self.snap or self.given("x", "y"):
            centre = place.x if self.x is None else self.x, place.y if self.y is None else self.y
            x, y = grid.on_scene(scene, _snapped(scene, centre) if self.snap else centre)
            place = replace(place, x=x, y=y)
        if self.width:
            width, height = _size(scene, self.width, place.height / place.width)
            place = replace(place, width=width, height=height)
        return place if self.turn is None else replace(place, turn=round(self.turn % 360, 1) % 360)


class RemoveProp(OnAProp):
    """Take a prop off its scene. Its picture stays in the library."""

    label = _("Removal of a prop")
    type: Literal["remove_prop"]

    def change(self, tx: Transaction, actor: Seat, scene: Scene) -> None:
        _require_unlocked(prop := self.found(tx, scene))
        tx.drop(prop)


def lay_on_top(tx: Transaction, scene: Scene, prop: Prop) -> None:
    """Store a prop under a new id, on top of the others."""
    if len(others := props_on(tx.table, scene)) >= MAX_PROPS:
        raise Refusal(_TOO_MANY)
    key, position = tx.id_and_position()
    layer = max((other.place.layer for other in others), default=0) + 1
    tx.put(replace(prop, id=key, position=position, place=replace(prop.place, layer=layer, version=tx.world.new_id())))
    tx.answer["prop_id"], tx.undo_subject = key, prop.name


def _require_unlocked(prop: Prop) -> None:
    if prop.locked:
        raise Stale(_("{name} is locked. Unlock it first.", name=prop.name))


def _size(scene: Scene, width: float, shape: float) -> tuple[float, float]:
    """`shape` is the height for a width of 1."""
    if not MIN_CELLS <= round(width * max(1, shape) / scene.cell, 2) <= MAX_CELLS:
        raise Refusal(_("A prop can be from {least} to {most} cells long.", least=MIN_CELLS, most=MAX_CELLS))
    return width, width * shape


def _snapped(scene: Scene, point: Point) -> Point:
    if scene.grid != "square":
        return grid.snapped(scene, point)
    half, (x, y) = scene.cell / 2, point
    across, down = round((x - scene.offset_x) / half), round((y - scene.offset_y) / half)
    return scene.offset_x + across * half, scene.offset_y + down * half


def check_import(table: Table, limits: Limits) -> None:
    if most_on_one_scene(table, Prop) > MAX_PROPS:
        raise Refusal(_TOO_MANY)
