"""Taking actions back. Their entries stay in the log, marked as undone."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.engine import Command, Seat, Transaction, UndoStep
from app.engine.access import require_play
from app.engine.undo import history
from app.engine.undo.edits import restore
from app.features.maps.movement.moves import require_way_back
from app.rules import Id, Stale

_GUARD = Field(None, description="The `action` in the view. If given, any other is refused.")


def expected_step(act: UndoStep | None, guard: str | None, nothing: str) -> UndoStep:
    if act is None:
        raise Stale(nothing)
    if guard not in (None, act.id):
        raise Stale("Something else has happened since. Look at what would be taken back now.")
    return act


def _put_back(tx: Transaction, actor: Seat, act: UndoStep, to: str) -> None:
    start = tx.table
    restore(tx, act.edits, to)
    if not actor.gm:
        require_way_back(start, act, tx.changes.values())


def _announce(tx: Transaction, actor: Seat, act: UndoStep, verb: str) -> None:
    tx.log("notice", "public" if act.public else "gm", actor, f"{actor.name} {verb}: {act.label}.")


class Undo(Command):
    """The GM takes back the table's last action; a player their own last, if it rolled no dice."""

    type: Literal["undo"]
    action: Id | None = _GUARD
    skip: bool = Field(False, description="GM only: leave the action as it is, to reach those before it.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        nothing = (
            "There is nothing to undo." if actor.gm else "You can undo only your own last action, if it rolled no dice."
        )
        act = expected_step(history.undoable(tx.table, actor), self.action, nothing)
        if not actor.gm:
            require_play(tx.table)
        elif self.skip:
            tx.drop(act)
            return
        try:
            _put_back(tx, actor, act, "before")
        except Stale as error:
            raise Stale(f"{act.label} cannot be undone. {error}", "skip" if actor.gm else None) from error
        tx.put(replace(act, undone_by=actor.id, undone_at=tx.stamp()[1]))
        tx.answer["undone"] = act.label
        _announce(tx, actor, act, "undid")


class Redo(Command):
    """Bring back what you last undid, without rolling again."""

    held_by_pause = True

    type: Literal["redo"]
    action: Id | None = _GUARD

    def apply(self, tx: Transaction, actor: Seat) -> None:
        act = expected_step(history.redoable(tx.table, actor), self.action, "There is nothing to redo.")
        try:
            _put_back(tx, actor, act, "after")
        except Stale as error:
            raise Stale(f"{act.label} cannot be redone. {error}") from error
        history.renew(tx, act)
        _announce(tx, actor, act, "redid")
