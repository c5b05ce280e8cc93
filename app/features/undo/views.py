"""What the Undo and Redo buttons show."""

from app.engine import Table
from app.engine.undo import history
from app.engine.views.viewer import View, ViewerRole


def undo_view(table: Table, key: str, role: ViewerRole) -> View:
    seat = table.seats[role.own[0]]
    undo, redo = history.undoable(table, seat), history.redoable(table, seat)
    return {
        "action": undo and undo.id,
        "action_label": undo and history.label(table, undo),
        "redo": redo and redo.id,
        "redo_label": redo and history.label(table, redo),
    }
