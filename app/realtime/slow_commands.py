"""The commands that take so long that they are worked out in a thread, away from the event loop."""

from app.engine import Seat, Table
from app.engine.undo import history
from app.features.character_files.commands import AdmitRoster
from app.features.encounters.model import Encounter
from app.features.journal.commands.pages import EditPage
from app.features.maps.commands.base import OnAScene
from app.features.maps.commands.building import AddDoor, AddWalls, MoveWalls
from app.features.maps.commands.drawing import Erase
from app.features.maps.commands.scenes import EditScene, ShowScene
from app.features.maps.commands.tokens import MoveTokens, PlaceTokens
from app.features.maps.model import Paint, Scene, Walls, layer, shown_scene
from app.features.tracker.commands.preparing import AddOpponents
from app.features.undo.commands import Redo, Undo
from app.rules import BaseCommand

MANY_EDITS = 50
MANY_WALLS = 100
MANY_COMBATANTS = 80
_SLOW_AMONG_WALLS = (EditScene, AddWalls, MoveWalls, AddDoor, Erase, PlaceTokens)


def is_bulky(command: BaseCommand, table: Table, seat: Seat) -> bool:
    # Any of these may begin a round, or otherwise redraw the whole tracker.
    encounter = table.one(Encounter)
    if command.label and encounter and len(encounter.members) > MANY_COMBATANTS:
        return True
    if isinstance(command, OnAScene | ShowScene):
        scene = table.all(Scene).get(command.scene or "")
        if isinstance(command, MoveTokens) and not command.free and (command.waypoints or _needs_search(table, scene)):
            return True
        return _is_a_maze(table, scene, in_any_fog=isinstance(command, _SLOW_AMONG_WALLS))
    if isinstance(command, Undo | Redo):
        act = (history.undoable if isinstance(command, Undo) else history.redoable)(table, seat)
        slow = _is_a_maze(table, shown_scene(table)) or (not seat.gm and _needs_search(table, shown_scene(table)))
        return act is not None and (len(act.edits) > MANY_EDITS or slow)
    return isinstance(command, AdmitRoster | AddOpponents) or (isinstance(command, EditPage) and command.is_long)


def _is_a_maze(table: Table, scene: Scene | None, in_any_fog: bool = False) -> bool:
    """Whether it has so many walls that working out sight, or changing the walls, is slow."""
    if scene is None or not (scene.fog == "sight" or in_any_fog):
        return False
    return len(layer(table, Walls, scene).segments) > MANY_WALLS


def _needs_search(table: Table, scene: Scene | None) -> bool:
    """Whether a token's way there may have to be searched for over much of the map."""
    if scene is None:
        return False
    return bool(layer(table, Paint, scene).hindering or (scene.fog == "sight" and layer(table, Walls, scene).segments))
