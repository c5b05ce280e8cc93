"""The commands that take so long that they are worked out in a thread, away from the event loop."""

from app.rules import Intent
from app.table import history
from app.table.commands.arrivals import AdmitRoster
from app.table.commands.journal import EditPage
from app.table.commands.library import AddOpponents
from app.table.commands.maps.base import OnAScene
from app.table.commands.maps.building import AddDoor, AddWalls, MoveWalls
from app.table.commands.maps.drawing import Erase
from app.table.commands.maps.scenes import EditScene, ShowScene
from app.table.commands.maps.tokens import MoveTokens, PlaceTokens
from app.table.commands.undo import Redo, Undo
from app.table.maps.finding import layer
from app.table.maps.records import Paint, Scene, Walls
from app.table.records import Seat
from app.table.state import Table

MANY_EDITS = 50
MANY_WALLS = 100
MANY_COMBATANTS = 80
_SLOW_AMONG_WALLS = (EditScene, AddWalls, MoveWalls, AddDoor, Erase, PlaceTokens)


def is_bulky(command: Intent, table: Table, seat: Seat) -> bool:
    # Any of these may begin a round, or otherwise redraw the whole tracker.
    if command.label and table.encounter and len(table.encounter.members) > MANY_COMBATANTS:
        return True
    if isinstance(command, OnAScene | ShowScene):
        scene = table.scenes.get(command.scene or "")
        if isinstance(command, MoveTokens) and not command.free and (command.waypoints or _needs_search(table, scene)):
            return True
        return _is_a_maze(table, scene, in_any_fog=isinstance(command, _SLOW_AMONG_WALLS))
    if isinstance(command, Undo | Redo):
        act = (history.undoable if isinstance(command, Undo) else history.redoable)(table, seat)
        slow = _is_a_maze(table, table.shown_scene) or (not seat.gm and _needs_search(table, table.shown_scene))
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
