"""Making scenes, aligning their grids, and showing one."""

from dataclasses import replace
from typing import Any, Literal

from pydantic import Field

from app.rules import Line, units_of
from app.table.action import Action
from app.table.commands.base import Command, Id
from app.table.commands.maps.base import OnAScene
from app.table.maps.finding import drawings_on, viewable
from app.table.maps.grid import ROW_HEIGHT
from app.table.maps.inputs import Cell, Pixel, Scale
from app.table.maps.limits import require_room
from app.table.maps.records import Fittings, FogMode, Grid, Kind, Paint, Scene, Showing, Unit, Walls
from app.table.records import Seat

BLANK_CELL = 100
# Lines of hexes nest into each other, so they lie less than a cell apart.
_NESTED = BLANK_CELL * ROW_HEIGHT
_USUAL_SCALE = {"feet": 5.0, "metres": 1.5}


def new_scene(action: Action, name: str, **fields: Any) -> Scene:
    """With its layers, so that undoing one person's first change to a layer never takes the layer away."""
    unit = units_of(action.table.campaign.house_rules)
    scene = Scene(*action.stamp(), action.world.limits.name(name), scale=_USUAL_SCALE[unit], unit=unit, **fields)
    action.put(scene)
    for kind in (Walls, Fittings, Paint):
        action.put(kind(kind.key(scene.id), scene.position, scene.id))
    action.answer["scene_id"] = scene.id
    _sweep(action)
    return scene


def _sweep(action: Action) -> None:
    """What was explored outlives its scene for as long as undo could bring that back."""
    if lost := [sight for sight in action.table.sights.values() if sight.scene not in action.table.scenes]:
        recoverable = {edit["id"] for act in action.table.acts.values() for edit in act.edits}
        for sight in lost:
            if sight.scene not in recoverable:
                action.drop(sight)


class AddScene(Command):
    """A blank grid, which stays private until it is shown. The answer has `scene_id`."""

    gm_only = "make a scene"
    label = "New scene"

    type: Literal["add_scene"]
    name: Line
    columns: int = Field(30, ge=1, le=160)
    rows: int = Field(20, ge=1, le=160)
    grid: Grid = "square"

    def apply(self, action: Action, actor: Seat) -> None:
        require_room(action.table)
        across = _NESTED if self.grid == "hex_columns" else BLANK_CELL
        down = _NESTED if self.grid == "hex_rows" else BLANK_CELL
        size = {"width": round(self.columns * across), "height": round(self.rows * down)}
        new_scene(action, self.name, kind="grid", grid=self.grid, cell=BLANK_CELL, **size)


class EditScene(OnAScene):
    """Rename a scene, align its grid, or set its fog and darkness. Nothing on it moves."""

    gm_only = "change a scene"
    label = "Change to a scene"

    type: Literal["edit_scene"]
    name: Line | None = None
    kind: Kind | None = None
    grid: Grid | None = None
    cell: Cell | None = Field(None, title="A cell’s size in pixels")
    offset_x: Pixel | None = Field(None, title="Shift right")
    offset_y: Pixel | None = Field(None, title="Shift down")
    scale: Scale | None = Field(None, title="What one cell measures")
    unit: Unit | None = None
    fog: FogMode | None = None
    dark: bool | None = None

    def change(self, action: Action, actor: Seat, scene: Scene) -> None:
        given = self.given("kind", "grid", "cell", "offset_x", "offset_y", "scale", "unit", "fog", "dark")
        action.put(replace(scene, name=action.world.limits.name(self.name) if self.name else scene.name, **given))


class ShowScene(Command):
    """Put a scene on the players' screens, or with none take it down."""

    gm_only = "show a scene"
    label = "Change of scene"

    type: Literal["show_scene"]
    scene: Id | None

    def apply(self, action: Action, actor: Seat) -> None:
        table = action.table
        if self.scene:
            key = table.showing.id if table.showing else f"showing-{table.campaign.id}"
            action.put(Showing(key, viewable(table, actor, self.scene).id))
        elif table.showing:
            action.drop(table.showing)


class DeleteScene(OnAScene):
    """Delete a scene and all that is on it."""

    gm_only = "delete a scene"
    label = "Deletion of a scene"

    type: Literal["delete_scene"]

    def change(self, action: Action, actor: Seat, scene: Scene) -> None:
        _sweep(action)
        table = action.table
        tokens = [token for token in table.tokens.values() if token.scene == scene.id]
        layers = [table.find(kind, kind.key(scene.id)) for kind in (Walls, Fittings, Paint)]
        showing = table.showing if table.shows(scene.id) else None
        for record in (*tokens, *drawings_on(table, scene), *layers, showing, scene):
            if record:
                action.drop(record)
