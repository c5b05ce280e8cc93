"""Which of their own changes to an area a player may still undo."""

from typing import Any

from app.engine import Seat, Table, UndoStep
from app.features.areas.model import AreaOfEffect
from app.features.maps.model import shown_scene


def may_undo(table: Table, step: UndoStep, seat: Seat) -> bool:
    """Only while the area is on their scene and, if it should be there, neither hidden nor gone.

    They cannot tell one that the GM has hidden from one that the GM has removed, and Undo must not tell them.
    """
    shown = shown_scene(table, seat)
    for edit in (edit for edit in step.edits if edit["kind"] == AreaOfEffect.spec.undo_name):
        area = table.find(AreaOfEffect, edit["id"])
        # What the step has left, as it stands. An empty one is an area that it has taken away.
        left, other = ("before", "after") if step.undone_by else ("after", "before")
        fields = dict(edit)
        if area:
            scene = None if area.hidden else area.scene
        elif edit["path"] or fields.get(left):
            scene = None
        else:
            whole: Any = fields[other]
            scene = whole["scene"]
        if not (shown and shown.id == scene):
            return False
    return True
