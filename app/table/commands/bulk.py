"""The commands that take so long that they are worked out in a thread, away from the event loop."""

from app.rules import Intent
from app.table import history
from app.table.commands.arrivals import AdmitRoster
from app.table.commands.journal import EditPage
from app.table.commands.library import AddOpponents
from app.table.commands.maps.base import OnAScene
from app.table.commands.maps.scenes import EditScene, ShowScene
from app.table.commands.undo import Redo, Undo
from app.table.maps.finding import layer
from app.table.maps.records import Scene, Walls
from app.table.records import Seat
from app.table.state import Table

MANY_EDITS = 50
MANY_WALLS = 100
MANY_COMBATANTS = 80


def is_bulky(command: Intent, table: Table, seat: Seat) -> bool:
    # Any of these may begin a round, or otherwise redraw the whole tracker.
    if command.label and table.encounter and len(table.encounter.members) > MANY_COMBATANTS:
        return True
    if isinstance(command, OnAScene | ShowScene):
        return _is_a_maze(table, table.scenes.get(command.scene or ""), may_get_sight=isinstance(command, EditScene))
    if isinstance(command, Undo | Redo):
        act = (history.undoable if isinstance(command, Undo) else history.redoable)(table, seat)
        return act is not None and (len(act.edits) > MANY_EDITS or _is_a_maze(table, table.shown_scene))
    return isinstance(command, AdmitRoster | AddOpponents) or (isinstance(command, EditPage) and command.is_long)


def _is_a_maze(table: Table, scene: Scene | None, may_get_sight: bool = False) -> bool:
    """Whether working out what the party sees there is slow."""
    if scene is None or not (scene.fog == "sight" or may_get_sight):
        return False
    return len(layer(table, Walls, scene).segments) > MANY_WALLS
