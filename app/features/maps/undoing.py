"""Which of their own changes to a map a player may still undo."""

from app.engine import Seat, Table, UndoStep
from app.features.maps.model import DoorsAndLights, Drawing, Token, is_scene_shown

_KINDS: dict[str, type[Token | Drawing | DoorsAndLights]] = {
    kind.spec.undo_name: kind for kind in (Token, Drawing, DoorsAndLights)
}


def may_undo(table: Table, step: UndoStep, seat: Seat) -> bool:
    """Only in plain view, or a player could change a private scene, or learn that their hidden token was moved."""
    for edit in step.edits:
        if kind := _KINDS.get(edit["kind"]):
            record = table.find(kind, edit["id"])
            whole = None if edit["path"] else edit.get("before") or edit["after"]
            scene = record.scene if record else whole and whole["scene"]
            if not (scene and is_scene_shown(table, scene)) or getattr(record, "hidden", False):
                return False
    return True
