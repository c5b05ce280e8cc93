"""Reading who a whisper is for, from the names that begin it."""

import re
from typing import NamedTuple

from app.dice import plain
from app.engine import Table
from app.i18n import _
from app.rules import Missing, Refusal

GMS = "gm"
"""In place of a seat's id: every GM."""


class _Match(NamedTuple):
    listener: str
    name: str
    same_case: bool
    """Whether the first letter was typed in the same case as the seat's name has it."""
    comma: bool
    rest: str


def addressed(table: Table, line: str, confirmed: bool) -> tuple[list[str], str]:
    """Split `Ann Lee, Bo hello` into seats and a message."""
    first = _leading_name(table, line)
    if first is None:
        raise Missing(_("Nobody here has that name. Write /w, a name or gm, and then the message."))
    listeners, last = [first.listener], first
    while last.comma and (further := _leading_name(table, last.rest)) and further.listener not in listeners:
        # In `/w Ann, will you come` and `/w gm, Will is lying`, Will is probably not meant to hear.
        if not confirmed and (last.listener == GMS or not further.same_case):
            raise Refusal(_("Is this for {name} too? If not, leave out the comma.", name=further.name), "confirm")
        listeners.append(further.listener)
        last = further
    return listeners, last.rest


def _leading_name(table: Table, line: str) -> _Match | None:
    """The name that begins the line. Names may have spaces, so more than one can match."""
    seats = [(seat.name, seat.id) for seat in table.seats.values() if not seat.display]
    first_names = [(name.split()[0], listener) for name, listener in seats]
    matches = _matches([(GMS, GMS), *seats], line) or _matches(first_names, line)
    # `gm` always means the GMs, so that no choice of name gets in the way of whispers to them.
    if len(matches) > 1 and matches[0].listener != GMS:
        raise Refusal(_('That could be for more than one person. Put the name in quotes: /w "Ann Lee" hello.'))
    return matches[0] if matches else None


def _matches(names: list[tuple[str, str]], line: str) -> list[_Match]:
    matches, typed = [], plain(line)
    for name, listener in names:
        written = re.escape(plain(name))
        pattern = rf'(?:["“「]{written}["”」]|@?{written})(?:(?P<comma> ?[,、])|:| |$)'
        if match := re.match(pattern, typed, re.IGNORECASE):
            same_case = listener == GMS or line.lstrip('"“「@')[:1] == name[0]
            matches.append(_Match(listener, name, same_case, bool(match["comma"]), line[match.end() :].lstrip()))
    return matches
