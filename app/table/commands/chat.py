"""Talking and whispering."""

from typing import Literal, TypeGuard

from pydantic import Field

from app.dice import is_roll
from app.rules import Missing, Prose, Refusal
from app.table.access import seated
from app.table.action import Action
from app.table.commands.base import Command, Id
from app.table.commands.rolls import roll
from app.table.entry import Audience
from app.table.listeners import GMS, addressed
from app.table.records import Seat
from app.table.slash_commands import after_whisper, normalised, note_after_tap


class Say(Command):
    """Chat. Text that starts with `/r` is rolled, and `/w NAME, NAME text` is whispered."""

    type: Literal["say"]
    text: Prose
    to: Id | None = Field(None, description="A seat to whisper to, or `gm` for every GM.")

    def apply(self, action: Action, actor: Seat) -> None:
        text = normalised(action.world.limits.message(self.text.strip()))
        listeners = [] if self.to is None else [self.to]
        if (whisper := after_whisper(text)) is not None:
            listeners, text = addressed(action.table, whisper, bool(self.confirm))
        if not text:
            raise Refusal("There is nothing to say yet.")
        if not is_roll(text):
            _speak(action, actor, text, listeners)
        elif listeners in ([], [GMS]):
            roll(action, actor, text, "gm" if listeners else "public")
        else:
            raise Refusal("A roll cannot be whispered to one seat. Roll for everyone, or for the GM.")


def is_tap(command: object) -> TypeGuard[Say]:
    """`/x` is the X-Card, and must not get as far as having an author."""
    return isinstance(command, Say) and note_after_tap(command.text) is not None


def words_after_tap(command: object) -> str:
    return (isinstance(command, Say) and note_after_tap(command.text)) or ""


def _speak(action: Action, actor: Seat, text: str, listeners: list[str]) -> None:
    in_pause = action.table.pause is not None
    if not listeners:
        action.log("chat", "public", actor, text, in_pause=in_pause)
        return
    names = ["the GM" if listener == GMS else seated(action.table, listener).name for listener in listeners]
    seats = " ".join(listener for listener in listeners if listener != GMS) or None
    audience: Audience = "gm" if GMS in listeners else "private"
    action.log("whisper", audience, actor, text, in_pause=in_pause, recipient_id=seats, recipient=", ".join(names))


class DeleteEntry(Command):
    """Erase an entry of the log: your own message, or as the GM any entry that you can read."""

    type: Literal["delete_entry"]
    entry: Id

    @property
    def subject(self) -> str:
        return self.entry

    def apply(self, action: Action, actor: Seat) -> None:
        entry = action.subject
        own = entry and entry.author_id == actor.id and entry.kind in ("chat", "whisper")
        read = entry and (entry.audience != "private" or actor.id in entry.recipient_ids)
        if entry is None or not (own or (actor.gm and read)):
            raise Missing("There is no such entry for you to delete.")
        action.rewrite(entry, entry.erased())
