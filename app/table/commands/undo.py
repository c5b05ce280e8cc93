"""Taking actions back. Their entries stay in the log, marked as undone."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.rules import Stale
from app.table import history, order
from app.table.access import require_play, running
from app.table.action import Action
from app.table.commands.base import Command, Id
from app.table.edits import TURN_FIELDS, restore
from app.table.maps.moving import require_way_back
from app.table.records import Act, Encounter, Seat, Spent

_GUARD = Field(None, description="The `action` in the view. If given, any other is refused.")


def _expected(act: Act | None, guard: str | None, nothing: str) -> Act:
    if act is None:
        raise Stale(nothing)
    if guard not in (None, act.id):
        raise Stale("Something else has happened since. Look at what would be taken back now.")
    return act


def _put_back(action: Action, actor: Seat, act: Act, to: str) -> None:
    start = action.table
    restore(action, act.edits, to)
    if not actor.gm:
        require_way_back(start, act, action.changes.values())


def _announce(action: Action, actor: Seat, act: Act, verb: str) -> None:
    action.log("notice", "public" if act.public else "gm", actor, f"{actor.name} {verb}: {act.label}.")


class Undo(Command):
    """The GM takes back the table's last action; a player their own last, if it rolled no dice."""

    type: Literal["undo"]
    action: Id | None = _GUARD
    skip: bool = Field(False, description="GM only: leave the action as it is, to reach those before it.")

    def apply(self, action: Action, actor: Seat) -> None:
        nothing = (
            "There is nothing to undo." if actor.gm else "You can undo only your own last action, if it rolled no dice."
        )
        act = _expected(history.undoable(action.table, actor), self.action, nothing)
        if not actor.gm:
            require_play(action.table)
        elif self.skip:
            action.drop(act)
            return
        try:
            _put_back(action, actor, act, "before")
        except Stale as error:
            raise Stale(f"{act.label} cannot be undone. {error}", "skip" if actor.gm else None) from error
        action.put(replace(act, undone_by=actor.id, undone_at=action.stamp()[1]))
        action.answer["undone"] = act.label
        _announce(action, actor, act, "undid")


class Redo(Command):
    """Bring back what you last undid, without rolling again."""

    held_by_pause = True

    type: Literal["redo"]
    action: Id | None = _GUARD

    def apply(self, action: Action, actor: Seat) -> None:
        act = _expected(history.redoable(action.table, actor), self.action, "There is nothing to redo.")
        try:
            _put_back(action, actor, act, "after")
        except Stale as error:
            raise Stale(f"{act.label} cannot be redone. {error}") from error
        history.renew(action, act)
        _announce(action, actor, act, "redid")


class PreviousTurn(Command):
    """Go back to the turn before, keeping what has been done and spent since. Its dice are kept for the way forward."""

    gm_only = "go back a turn"
    held_by_pause = True
    label = "Previous turn"

    type: Literal["previous_turn"]
    action: Id | None = Field(None, description="The `previous` of the encounter. If given, any other is refused.")

    def apply(self, action: Action, actor: Seat) -> None:
        running(action.table)
        encounter = _reopen(action, self.action)
        # Back past the turns of those who have left since.
        while encounter.active not in {character.id for character in order.ready(action.table, encounter)}:
            encounter = _reopen(action, None)
        action.notice(f"{actor.name} went back a turn.")


def _reopen(action: Action, guard: str | None) -> Encounter:
    act = _expected(history.last_turn(action.table), guard, "There is no earlier turn to go back to.")
    left = running(action.table)
    resumable = _resumable(left, act)
    edits = [edit for edit in act.edits if edit.get("begins") not in resumable]
    try:
        restore(action, edits, regardless=(*TURN_FIELDS, "marks"))
    except Stale as error:
        raise Stale(f"The last turn cannot be reopened. {error} Undo step by step instead.") from error
    encounter = running(action.table)
    still_begun = encounter.spent if encounter.round == left.round else {}
    ahead = {number: turns for number, turns in left.spent_ahead.items() if number >= encounter.round}
    if turns := {key: spent for key, spent in resumable.items() if key not in still_begun}:
        ahead[left.round] = {**ahead.get(left.round, {}), **turns}
    action.put(replace(encounter, spent_ahead=ahead))
    # It stays in the history, so that Undo can still walk back through everything in order.
    action.put(replace(act, ended_turn=False, by_gm=True))
    return running(action.table)


def _resumable(encounter: Encounter, act: Act) -> dict[str, Spent]:
    """This round's turns that must not begin afresh. Only one that `act` began, and that is still unplayed, may."""
    begun = {key for edit in act.edits if edit["path"][:1] == ["spent"] for key in edit["path"][1:2] or edit["after"]}
    fresh = begun - encounter.spent_ahead.get(encounter.round, {}).keys()
    return {key: spent for key, spent in encounter.spent.items() if key not in fresh or spent != Spent()}
