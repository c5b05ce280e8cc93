"""Talking and whispering."""

import re
from typing import Literal

from pydantic import Field

from app.dice import is_roll
from app.rules import Missing, Prose, Refusal
from app.table.access import seated
from app.table.action import Action
from app.table.commands.base import Command, Id
from app.table.commands.rolls import roll
from app.table.records import Seat

GMS = "gm"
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
            raise Refusal(f"There is no command /{slash[1][:20]}. Try /r, /gmroll, /blindroll or /w NAME.")
        if not text:
            raise Refusal("There is nothing to say yet.")
        if not is_roll(text):
            _speak(action, actor, text, to)
        elif to in (None, GMS):
            roll(action, actor, text, "gm" if to else "public")
        else:
            raise Refusal("A roll cannot be whispered to one seat. Roll for everyone, or for the GM.")


def _speak(action: Action, actor: Seat, text: str, to: str | None) -> None:
    if to is None:
        action.log("chat", "public", actor, text)
    elif to == GMS:
        action.log("whisper", "gm", actor, text, recipient="the GM")
    else:
        seat = seated(action.table, to)
        action.log("whisper", "private", actor, text, recipient_id=seat.id, recipient=seat.name)


def _addressed(action: Action, line: str) -> tuple[str, str]:
    """Split `Ann Lee hello` into a seat and a message. Names hold spaces, so the longest one wins."""
    names = {seat.name: seat.id for seat in action.table.seats.values() if not seat.display} | {GMS: GMS}
    # `gm` goes first, so that no choice of name catches whispers to the GM.
    for name in sorted(names, key=lambda name: (name != GMS, -len(name))):
        if match := re.match(rf'["“@]?{re.escape(name)}["”:,]?(?:\s+|$)', line, re.IGNORECASE):
            return names[name], line[match.end() :]
    raise Missing("Nobody here has that name. Write /w, a whole name or gm, and then the message.")
