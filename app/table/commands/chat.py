"""Talking and whispering."""

import re
from functools import partial
from typing import Literal, TypeGuard

from pydantic import Field

from app.dice import is_roll
from app.rules import Missing, Prose, Refusal
from app.table.access import seated
from app.table.action import Action
from app.table.commands.base import Command, Id
from app.table.commands.rolls import roll
from app.table.records import Seat

GMS = "gm"
_TAP = re.compile(r"\s*/x(-?card)?(\s|$)", re.IGNORECASE)
_SLASH = re.compile(r"/([a-z]+):?\s*", re.IGNORECASE)


class Say(Command):
    """Chat. Text that starts with `/r` is rolled, and `/w NAME text` is whispered."""

    type: Literal["say"]
    text: Prose
    to: Id | None = Field(None, description="A seat to whisper to, or `gm` for every GM.")

    def apply(self, action: Action, actor: Seat) -> None:
        text, to = action.world.limits.message(self.text.strip()), self.to
        slash = None if is_roll(text) else _SLASH.match(text)
        if slash and slash[1].lower() in ("w", "whisper"):
            to, text = _addressed(action, text[slash.end() :])
        elif slash:
            # It may be a mistyped whisper, which must not reach the whole table.
            raise Refusal(f"There is no command /{slash[1][:20]}. Try /r, /gmroll, /blindroll, /w NAME or /x.")
        if not text:
            raise Refusal("There is nothing to say yet.")
        if not is_roll(text):
            _speak(action, actor, text, to)
        elif to in (None, GMS):
            roll(action, actor, text, "gm" if to else "public")
        else:
            raise Refusal("A roll cannot be whispered to one seat. Roll for everyone, or for the GM.")


def is_tap(command: object) -> TypeGuard[Say]:
    """`/x` is the X-Card, and must not get as far as having an author."""
    return isinstance(command, Say) and _TAP.match(command.text) is not None


def words_after_tap(command: object) -> str:
    return " ".join(command.text.split()[1:]) if is_tap(command) else ""


def _speak(action: Action, actor: Seat, text: str, to: str | None) -> None:
    log = partial(action.log, author=actor, text=text, in_pause=action.table.pause is not None)
    if to is None:
        log("chat", "public")
    elif to == GMS:
        log("whisper", "gm", recipient="the GM")
    else:
        seat = seated(action.table, to)
        log("whisper", "private", recipient_id=seat.id, recipient=seat.name)


def _addressed(action: Action, line: str) -> tuple[str, str]:
    """Split `Ann Lee hello` into a seat and a message. Names hold spaces, so there may be more than one way."""
    seats = [(seat.name, seat.id) for seat in action.table.seats.values() if not seat.display]
    readings = []
    for name, listener in [(GMS, GMS), *seats]:
        written = re.escape(name)
        if match := re.match(rf'(?:["“]{written}["”]|@?{written})[:,]?(?:\s+|$)', line, re.IGNORECASE):
            readings.append((listener, line[match.end() :]))
    first, _, rest = line.partition(" ")
    called = first.strip("@:,").casefold()
    readings = readings or [
        (listener, rest.strip()) for name, listener in seats if name.split()[0].casefold() == called
    ]
    if not readings:
        raise Missing("Nobody here has that name. Write /w, a name or gm, and then the message.")
    # `gm` always means the GMs, so that no choice of name gets in the way of whispers to them.
    if len(readings) > 1 and readings[0][0] != GMS:
        raise Refusal('That could be for more than one person. Put the name in quotes: /w "Ann Lee" hello.')
    return readings[0]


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
        read = entry and (entry.audience != "private" or entry.recipient_id == actor.id)
        if entry is None or not (own or (actor.gm and read)):
            raise Missing("There is no such entry for you to delete.")
        action.rewrite(entry, entry.erased())
