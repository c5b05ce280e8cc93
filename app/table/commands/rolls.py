"""Rolling dice, from notation or from a sheet."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app import dice
from app.dice import Visibility
from app.rules import Card, Line, Missing, Prose, Refusal, Stale, chosen
from app.table.action import Action, Signature
from app.table.commands.base import Command, Id, playable, require_play
from app.table.entry import words
from app.table.records import Seat

_LEAST_TO_MOST_SECRET: tuple[Visibility, ...] = ("public", "gm", "blind")


def _stricter(first: Visibility, second: Visibility) -> Visibility:
    return max(first, second, key=_LEAST_TO_MOST_SECRET.index)


def roll(action: Action, actor: Seat, expression: str, visibility: Visibility) -> None:
    require_play(action)
    try:
        rolled = dice.roll(expression, action.world.dice, action.world.limits.dice)
    except dice.DiceError as error:
        raise Refusal(str(error)) from error
    card = Card(rolled.comment, rolled.pieces, rolled.total)
    if rolled.success is not None:
        card = replace(card, verdict="Success" if rolled.success else "Failure")
        card = replace(card, tone="success" if rolled.success else "failure")
    _log_roll(action, actor, card, _stricter(visibility, rolled.visibility))


def _log_roll(action: Action, actor: Seat, card: Card, visibility: Visibility, **more: object) -> None:
    action.log("roll", visibility, actor, words(card.text, [card]), **more)
    if visibility != "blind" or actor.gm:
        action.answer["total"] = card.total


class Roll(Command):
    """Roll dice on the server. The answer has `total`, unless the roll is blind."""

    type: Literal["roll"]
    expression: Prose
    visibility: Visibility = "public"

    def apply(self, action: Action, actor: Seat) -> None:
        roll(action, actor, self.expression, self.visibility)


class Check(Command):
    """Make the game's check on one aptitude, ability or skill of a character."""

    held_by_pause = True

    type: Literal["check"]
    character: Id
    stat: Line
    picks: dict[Id, Id] = Field({}, description="Options of the sheet's `choices`, such as the difficulty.")
    visibility: Visibility = "public"

    def apply(self, action: Action, actor: Seat) -> None:
        character = playable(action, actor, self.character)
        sheet = character.sheet
        stat = action.world.limits.name(self.stat)
        card = sheet.check(stat, chosen(sheet.check_choices, self.picks), action.world.dice)
        visibility = self.visibility if character.shown else _stricter(self.visibility, "gm")
        bare = card.without_numbers()
        cover = words(bare.text, [bare]) if character.npc else None
        _log_roll(action, actor, card, visibility, character=character.name, cover=cover)


class RevealRoll(Command):
    """Show everyone a GM-only or blind roll, as a new entry at the end of the log."""

    gm_only = "reveal a roll"
    held_by_pause = True

    type: Literal["reveal_roll"]
    entry: Id

    @property
    def subject(self) -> str:
        return self.entry

    def apply(self, action: Action, actor: Seat) -> None:
        entry = action.subject
        if entry is None or entry.kind != "roll":
            raise Missing("There is no such roll in the log.")
        if entry.revealed or entry.audience == "public":
            raise Stale("Everyone can already see that roll.")
        action.amend(entry, replace(entry, revealed=True))
        author = Signature(entry.author_id, entry.author)
        action.log(
            "roll", "public", author, entry.words, character=entry.character, cover=entry.cover, revealed=True
        )
