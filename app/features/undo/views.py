"""What the Undo and Redo buttons show."""

from typing import TypedDict

from app.engine import Panel, Record, Seat, SeatView, Table, UndoStep
from app.engine.undo import history
from app.engine.views.declarations import Changes


class UndoView(TypedDict):
    action: str | None
    action_label: str | None
    redo: str | None
    redo_label: str | None


def undo_view(table: Table, seat: Seat) -> UndoView:
    undo, redo = history.undoable(table, seat), history.redoable(table, seat)
    return {
        "action": undo.id if undo else None,
        "action_label": history.label(table, undo) if undo else None,
        "redo": redo.id if redo else None,
        "redo_label": history.label(table, redo) if redo else None,
    }


def _seats_affected(before: Table, after: Table, changes: Changes[Record]) -> bool | set[str]:
    """A step concerns its author, whoever undid it, and the GMs. A change in `undo_depends_on` concerns everyone."""
    seats: set[str] = set()
    for old, new in changes:
        for step in (old, new):
            if isinstance(step, UndoStep):
                seats |= {step.seat_id, step.undone_by or step.seat_id}
        for name in after.features.undo_depends_on.get(type(new or old), ()):
            if old is None or new is None or getattr(old, name) != getattr(new, name):
                return True
    return seats and seats | {seat.id for seat in after.seats.values() if seat.gm}


UNDO = SeatView(
    "undo",
    undo_view,
    reads_part_of={Record: _seats_affected},
    panels=[Panel("undo/panel.html", "undo", region="strip", order=30)],
)
