"""Undo and Redo. The log keeps the entries of an undone action, and marks them."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.engine import Command, Seat, Transaction, UndoStep, require_unpaused
from app.engine.undo import history
from app.engine.undo.edits import Side, restore
from app.engine.undo.versions import at_present_version
from app.rules import Event, Id, Refusal, Stale, _

UNDID = Event("undo.undone", "{name} undid: {label}.")
REDID = Event("undo.redone", "{name} redid: {label}.")

_EXPECTED = Field(None, description="The `action` in the view. If given, any other is refused.")


def expected_step(step: UndoStep | None, expected_id: str | None, if_none: str) -> UndoStep:
    """Refuse if there is no step, or if it is not the one that the sender's screen showed."""
    if step is None:
        raise Stale(if_none)
    if expected_id not in (None, step.id):
        raise Stale(_("Something else has happened since. Look at what would be taken back now."))
    return step


def _restore(tx: Transaction, actor: Seat, step: UndoStep, to: Side) -> None:
    start = tx.table
    restore(tx, at_present_version(start, step.edits), to)
    if not actor.gm:
        for check in start.features.check_undo:
            check(start, step, actor, tx.changes.values())


class Undo(Command):
    """The GM takes back the table's last action; a player their own last, if it rolled no dice."""

    type: Literal["undo"]
    action: Id | None = _EXPECTED
    skip: bool = Field(False, description="GM only: leave the action as it is, to reach those before it.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        if_none = _("There is nothing to undo.")
        if not actor.gm:
            if_none = _("You can undo only your own last action, if it rolled no dice.")
        step = expected_step(history.undoable(tx.table, actor), self.action, if_none)
        if not actor.gm:
            require_unpaused(tx.table)
        elif self.skip:
            tx.drop(step)
            return
        label = history.label(tx.table, step)
        try:
            _restore(tx, actor, step, "before")
        except Refusal as error:
            detail = _("{label} cannot be undone. {reason}", label=label, reason=error.detail)
            raise Stale(detail, "skip" if actor.gm else None) from error
        tx.put(replace(step, undone_by=actor.id, undone_at=tx.id_and_position()[1]))
        tx.answer["undone"] = label
        tx.log("notice", "public" if step.public else "gm", actor, UNDID(name=actor.name, label=label))


class Redo(Command):
    """Bring back what you last undid, without rolling again."""

    held_by_pause = True
    type: Literal["redo"]
    action: Id | None = _EXPECTED

    def apply(self, tx: Transaction, actor: Seat) -> None:
        step = expected_step(history.redoable(tx.table, actor), self.action, _("There is nothing to redo."))
        label = history.label(tx.table, step)
        try:
            _restore(tx, actor, step, "after")
        except Refusal as error:
            raise Stale(_("{label} cannot be redone. {reason}", label=label, reason=error.detail)) from error
        history.make_latest(tx, step)
        tx.log("notice", "public" if step.public else "gm", actor, REDID(name=actor.name, label=label))


def drop_old_steps(tx: Transaction, seat: Seat) -> None:
    """A removed seat's steps stay for the GM to undo, until the next seat is removed."""
    for step in tx.table.history.values():
        if step.undone_by == seat.id or step.seat_id not in tx.table.seats:
            tx.drop(step)
