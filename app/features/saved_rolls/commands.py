"""Saving, renaming and removing a seat's own roll buttons."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.dice import Visibility
from app.engine import Command, Seat, Transaction
from app.features.characters.model import playable
from app.features.rolls import typed
from app.features.saved_rolls.model import MAX_SAVED_ROLLS, SavedRoll, saved_by
from app.rules import Id, Line, Missing, Prose, Refusal, StatName, _, chosen


class SaveRoll(Command):
    """Save `expression`, or a check on `character`'s `stat`, as a button of your own. Answers `saved_roll_id`."""

    type: Literal["save_roll"]
    name: Line
    expression: Prose | None = None
    character: Id | None = None
    stat: StatName | None = None
    picks: dict[Id, Id] = Field({}, description="For a check: options of the sheet's `choices`.")
    visibility: Visibility = "public"

    def apply(self, tx: Transaction, actor: Seat) -> None:
        character = playable(tx.table, actor, self.character) if self.character else None
        picks = self.picks if self.stat else {}
        saved = SavedRoll(
            *tx.id_and_position(),
            actor.id,
            self.name,
            self.expression,
            self.stat,
            self.character,
            picks,
            self.visibility,
        )
        if self.expression is not None:
            typed.check(tx.table, actor, self.expression, character, tx.world.limits)
        elif character and self.stat:
            character.sheet.stat(self.stat)
            chosen((*tx.table.system.referee.ask_choices, *character.sheet.choices()), picks)
        own = saved_by(tx.table, actor)
        if any(replace(saved, id=other.id, position=other.position) == other for other in own):
            raise Refusal(_("You already have this button, called “{name}”.", name=self.name))
        if len(own) >= MAX_SAVED_ROLLS:
            raise Refusal(_("You can save at most {limit} rolls. Remove one first.", limit=MAX_SAVED_ROLLS))
        tx.put(saved)
        tx.answer["saved_roll_id"] = saved.id


class _SavedRollCommand(Command):
    saved_roll: Id

    def own(self, tx: Transaction, actor: Seat) -> SavedRoll:
        saved = tx.table.all(SavedRoll).get(self.saved_roll)
        if saved is None or saved.owner_id != actor.id:
            raise Missing(_("You have no such saved roll."))
        return saved


class RenameSavedRoll(_SavedRollCommand):
    """Rename one of your saved rolls."""

    type: Literal["rename_saved_roll"]
    name: Line

    def apply(self, tx: Transaction, actor: Seat) -> None:
        tx.put(replace(self.own(tx, actor), name=self.name))


class RemoveSavedRoll(_SavedRollCommand):
    """Remove one of your saved rolls."""

    type: Literal["remove_saved_roll"]

    def apply(self, tx: Transaction, actor: Seat) -> None:
        tx.drop(self.own(tx, actor))


def drop_saved_rolls(tx: Transaction, seat: Seat) -> None:
    for saved in saved_by(tx.table, seat):
        tx.drop(saved)
