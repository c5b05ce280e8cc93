"""Making scenes, aligning their grids, and showing them to all the players or to some."""

from dataclasses import replace
from typing import Any, Literal

from pydantic import Field

from app.engine import Command, Seat, Transaction, seated
from app.features.maps import model, validation
from app.features.maps.commands.base import OnAScene
from app.features.maps.contents import contents_of
from app.features.maps.exploring import drop_sight
from app.features.maps.folders import SCENE_FOLDERS
from app.features.maps.geometry.grid import ROW_HEIGHT
from app.features.maps.limits import CellSize, Pixel
from app.features.maps.model import (
    DoorsAndLights,
    Paint,
    Scene,
    ShownScene,
    Sight,
    Token,
    Walls,
    Whereabouts,
    viewable_scene,
)
from app.features.maps.naming import name_of_copy
from app.rules import Id, Line, Refusal, _, units_of

BLANK_CELL = 100
# Lines of hexes nest into each other, so they lie less than a cell apart.
_NESTED = BLANK_CELL * ROW_HEIGHT
_USUAL_SCALE = {"feet": 5.0, "metres": 1.5}


def new_scene(tx: Transaction, name: str, **fields: Any) -> Scene:
    """Add a scene with empty layers, so that undoing one person's first change to a layer never removes it."""
    unit = units_of(tx.table.campaign.house_rules)
    scene = Scene(*tx.id_and_position(), name, scale=_USUAL_SCALE[unit], unit=unit, **fields)
    tx.put(scene)
    for kind in (Walls, DoorsAndLights, Paint):
        tx.put(kind(kind.key(scene.id), scene.position, scene.id))
    tx.answer["scene_id"] = scene.id
    _drop_orphaned_sights(tx)
    return scene


def _drop_orphaned_sights(tx: Transaction) -> None:
    """Drop the `Sight` of each deleted scene that undo can no longer bring back."""
    if lost := [sight for sight in tx.table.all(Sight).values() if sight.scene not in tx.table.all(Scene)]:
        recoverable = {edit["id"] for step in tx.table.history.values() for edit in step.edits}
        for sight in lost:
            if sight.scene not in recoverable:
                drop_sight(tx, sight)


class AddScene(Command):
    """A blank grid, which stays private until it is shown. The answer has `scene_id`."""

    gm_only = _("Only the GM can make a scene.")
    label = _("New scene")
    type: Literal["add_scene"]
    name: Line
    columns: int = Field(30, ge=1, le=160)
    rows: int = Field(20, ge=1, le=160)
    grid: model.Grid = "square"

    def apply(self, tx: Transaction, actor: Seat) -> None:
        across = _NESTED if self.grid == "hex_columns" else BLANK_CELL
        down = _NESTED if self.grid == "hex_rows" else BLANK_CELL
        size = {"width": round(self.columns * across), "height": round(self.rows * down)}
        new_scene(tx, self.name, kind="grid", grid=self.grid, cell=BLANK_CELL, **size)


class EditScene(OnAScene):
    """Rename a scene, align its grid, or set its fog and darkness. Nothing on it moves."""

    gm_only = _("Only the GM can change a scene.")
    label = _("Change to a scene")
    type: Literal["edit_scene"]
    name: Line | None = None
    kind: model.Kind | None = None
    grid: model.Grid | None = None
    cell: CellSize | None = Field(None, title=_("A cell’s size in pixels"))
    offset_x: Pixel | None = Field(None, title=_("Shift right"))
    offset_y: Pixel | None = Field(None, title=_("Shift down"))
    scale: model.Scale | None = Field(None, title=_("What one cell measures"))
    unit: model.Unit | None = None
    fog: model.FogMode | None = None
    dark: bool | None = None
    sight: model.Sharing | None = None

    def change(self, tx: Transaction, actor: Seat, scene: Scene) -> None:
        grid = self.given("grid", "cell", "offset_x", "offset_y", "scale", "unit")
        tx.put(replace(scene, **grid, **self.given("name", "kind", "fog", "dark", "sight")))


class DuplicateScene(OnAScene):
    """A private copy of a scene and all that is on it, with nothing explored. The answer has `scene_id`."""

    gm_only = _("Only the GM can make a scene.")
    label = _("Copy of a scene")
    type: Literal["duplicate_scene"]
    name: Line | None = None

    def change(self, tx: Transaction, actor: Seat, scene: Scene) -> None:
        table, (key, position) = tx.table, tx.id_and_position()
        name = self.name or name_of_copy(scene.name, tx.world.limits)
        tx.put(copy := replace(scene, id=key, position=position, name=name))
        walls = Walls.of(table, scene)
        validation.require_room_for_walls(table, len(walls.segments))
        for layer in (walls, DoorsAndLights.of(table, scene), Paint.of(table, scene)):
            tx.put(replace(layer, id=layer.key(key), position=position, scene=key))
        validation.require_room_for_tokens(table, len(tokens := scene.tokens(table)))
        for token in tokens:
            tx.put(replace(token, id=Token.key(key, token.character), position=tx.id_and_position()[1], scene=key))
        for _content, record in contents_of(table, scene):
            new_id, new_position = tx.id_and_position()
            tx.put(replace(record, id=new_id, position=new_position, scene=key))
        SCENE_FOLDERS.put_beside(tx, [scene.id], [copy.id])
        tx.answer["scene_id"] = copy.id


class ShowScene(Command):
    """Put a scene on the players' screens, or with none take it down. Those who were sent elsewhere stay there."""

    gm_only = _("Only the GM can show a scene.")
    label = _("Change of scene")
    type: Literal["show_scene"]
    scene: Id | None

    def apply(self, tx: Transaction, actor: Seat) -> None:
        table = tx.table
        showing = table.one(ShownScene)
        if self.scene:
            key = showing.id if showing else f"showing-{table.campaign.id}"
            tx.put(ShownScene(key, viewable_scene(table, actor, self.scene).id))
        elif showing:
            tx.drop(showing)
        # Those who were there already are with the others again, and go on with them.
        for sent in table.all(Whereabouts).values():
            if sent.scene == self.scene:
                tx.drop(sent)


class SendPlayers(Command):
    """Put a scene on some players' screens in place of the table's, or with none bring them back. No token moves."""

    gm_only = _("Only the GM can send players to another scene.")
    label = _("Sending players")
    type: Literal["send_players"]
    seats: list[Id] = Field(max_length=1_000)
    scene: Id | None

    def apply(self, tx: Transaction, actor: Seat) -> None:
        if not self.seats:
            raise Refusal(_("Pick who goes."))
        scene = viewable_scene(tx.table, actor, self.scene) if self.scene else None
        for seat in [seated(tx.table, key) for key in self.seats]:
            if seat.gm:
                raise Refusal(_("{name} is a GM, and can open any scene.", name=seat.name))
            if scene and not scene.is_shown_to(tx.table, None):
                tx.put(Whereabouts(Whereabouts.key(seat.id), seat.position, seat.id, scene.id))
            else:
                bring_back(tx, seat)


def bring_back(tx: Transaction, seat: Seat) -> None:
    if sent := tx.table.find(Whereabouts, Whereabouts.key(seat.id)):
        tx.drop(sent)


class DeleteScene(OnAScene):
    """Delete a scene and all that is on it."""

    gm_only = _("Only the GM can delete a scene.")
    label = _("Deletion of a scene")
    type: Literal["delete_scene"]

    def change(self, tx: Transaction, actor: Seat, scene: Scene) -> None:
        _drop_orphaned_sights(tx)
        table = tx.table
        tokens = [token for token in table.all(Token).values() if token.scene == scene.id]
        layers = [table.find(kind, kind.key(scene.id)) for kind in (Walls, DoorsAndLights, Paint)]
        contents = [record for _content, record in contents_of(table, scene)]
        showings = [
            shown
            for shown in (table.one(ShownScene), *table.all(Whereabouts).values())
            if shown and shown.scene == scene.id
        ]
        for record in (*tokens, *contents, *layers, *showings, scene):
            if record:
                tx.drop(record)
