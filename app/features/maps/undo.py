"""Which of their own changes to a map a player may still undo."""

from collections.abc import Iterable

from app.engine import Change, Seat, Table, UndoStep
from app.features.maps.model import DoorsAndLights, Drawing, Scene, Token, shown_scene
from app.features.maps.movement.moves import Mover
from app.rules import Stale, _

_KINDS: dict[str, type[Token | Drawing | DoorsAndLights]] = {
    kind.spec.undo_name: kind for kind in (Token, Drawing, DoorsAndLights)
}


def may_undo(table: Table, step: UndoStep, seat: Seat) -> bool:
    """Only changes in plain view, or a player could alter a private scene or learn that a hidden token moved."""
    shown = shown_scene(table, seat)
    for edit in step.edits:
        if kind := _KINDS.get(edit["kind"]):
            record = table.find(kind, edit["id"])
            whole = None if edit["path"] else edit.get("before") or edit["after"]
            scene = record.scene if record else whole and whole["scene"]
            if not (shown and shown.id == scene) or getattr(record, "hidden", False):
                return False
    return True


def check_undo(before: Table, step: UndoStep, seat: Seat, changes: Iterable[Change]) -> None:
    """A player's undo or redo must not carry a token through a wall or a door, or onto someone who has come since."""
    since = (edit for later in before.history.values() if later.position > step.position for edit in later.edits)
    arrived = {edit["id"] for edit in since if edit["kind"] == "Token" and edit["path"] in ([], ["x"], ["y"])}
    moves = [(a, b) for a, b in changes if isinstance(a, Token) and isinstance(b, Token) and a.point != b.point]
    for token, then in moves:
        mover, place = Mover(before, before.all(Scene)[token.scene], token, seat), then.point
        mover.others = [other for other in mover.others if other.id in arrived]
        # Either way round, since a place that was reached through a narrow gap may not look back through it.
        stops = [token.point, place]
        paths = (mover.path(ends, past_anyone=True) for ends in (stops, stops[::-1]))
        if (walls := mover.terrain.walls) and (walls.touches(place) or not any(paths)):
            raise Stale(_("A wall or a closed door is in the way."))
        if objection := mover.objection_to(place):
            raise Stale(objection)
