"""Talking and whispering."""

from typing import Literal

from pydantic import Field

from app.dice import is_roll
from app.engine import Command, Seat, Transaction, seated
from app.engine.log import Audience
from app.features.chat.slash_commands import GMS, addressed, after_whisper, normalised, note_after_tap
from app.features.rolls.commands.rolling import roll
from app.rules import BaseCommand, Id, Missing, Prose, Refusal, _


class Say(Command):
    """Chat. Text that starts with `/r` is rolled, and `/w NAME, NAME text` is whispered."""

    type: Literal["say"]
    text: Prose
    to: Id | None = Field(None, description="A seat to whisper to, or `gm` for every GM.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        text = normalised(tx.world.limits.message(self.text.strip()))
        listeners = [] if self.to is None else [self.to]
        if (whisper := after_whisper(text)) is not None:
            listeners, text = addressed(tx.table, whisper, bool(self.confirm))
        if not text:
            raise Refusal(_("There is nothing to say yet."))
        if not is_roll(text):
            _speak(tx, actor, text, listeners)
        elif listeners in ([], [GMS]):
            roll(tx, actor, text, "gm" if listeners else "public")
        else:
            raise Refusal(_("A roll cannot be whispered to one seat. Roll for everyone, or for the GM."))


def x_card_note(command: BaseCommand) -> str | None:
    """A message that starts with `/x` taps the X-Card, and the rest of it is the note."""
    return note_after_tap(command.text) if isinstance(command, Say) else None


def _speak(tx: Transaction, actor: Seat, text: str, listeners: list[str]) -> None:
    in_pause = tx.table.pause is not None
    if not listeners:
        tx.log("chat", "public", actor, text, in_pause=in_pause)
        return
    names = [_("the GM") if listener == GMS else seated(tx.table, listener).name for listener in listeners]
    seats = " ".join(listener for listener in listeners if listener != GMS) or None
    audience: Audience = "gm" if GMS in listeners else "private"
    tx.log("whisper", audience, actor, text, in_pause=in_pause, recipient_id=seats, recipient=", ".join(names))


class DeleteEntry(Command):
    """Erase an entry of the log: your own message, or as the GM any entry that you can read."""

    type: Literal["delete_entry"]
    entry: Id

    @property
    def subject(self) -> str:
        return self.entry

    def apply(self, tx: Transaction, actor: Seat) -> None:
        entry = tx.subject
        own = entry and entry.author_id == actor.id and entry.kind in ("chat", "whisper")
        readable = entry and (entry.audience != "private" or actor.id in entry.recipient_ids)
        if entry is None or not (own or (actor.gm and readable)):
            raise Missing(_("There is no such entry for you to delete."))
        tx.rewrite(entry, entry.erased())
