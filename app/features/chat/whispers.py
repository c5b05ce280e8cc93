"""Reading who a whisper is for, from the names that begin it."""

import re
from typing import NamedTuple

from app.dice import plain
from app.engine import Table
from app.rules import Missing, Refusal

GMS = "gm"
"""Stands for every GM, wherever a seat's id could."""


class _Named(NamedTuple):
    listener: str
    name: str
    as_spelt: bool
    """Whether it was typed with the same first letter, capital or not."""
    comma: bool
    rest: str


def addressed(table: Table, line: str, confirmed: bool) -> tuple[list[str], str]:
    """Split `Ann Lee, Bo hello` into seats and a message."""
    first = _named(table, line)
    if first is None:
        raise Missing("Nobody here has that name. Write /w, a name or gm, and then the message.")
    listeners, last = [first.listener], first
    while last.comma and (further := _named(table, last.rest)) and further.listener not in listeners:
        # In `/w Ann, will you come` and `/w gm, Will is lying`, Will is probably not meant to hear.
        if not confirmed and (last.listener == GMS or not further.as_spelt):
            raise Refusal(f"Is this for {further.name} too? If not, leave out the comma.", "confirm")
        listeners.append(further.listener)
        last = further
    return listeners, last.rest


def _named(table: Table, line: str) -> _Named | None:
    """Names hold spaces, so there may be more than one way to read a line."""
    seats = [(seat.name, seat.id) for seat in table.seats.values() if not seat.display]
    first_names = [(name.split()[0], listener) for name, listener in seats]
    readings = _readings([(GMS, GMS), *seats], line) or _readings(first_names, line)
    # `gm` always means the GMs, so that no choice of name gets in the way of whispers to them.
    if len(readings) > 1 and readings[0].listener != GMS:
        raise Refusal('That could be for more than one person. Put the name in quotes: /w "Ann Lee" hello.')
    return readings[0] if readings else None


def _readings(names: list[tuple[str, str]], line: str) -> list[_Named]:
    readings, typed = [], plain(line)
    for name, listener in names:
        written = re.escape(plain(name))
        pattern = rf'(?:["“「]{written}["”」]|@?{written})(?:(?P<comma> ?[,、])|:| |$)'
        if match := re.match(pattern, typed, re.IGNORECASE):
            as_spelt = listener == GMS or line.lstrip('"“「@')[:1] == name[0]
            readings.append(_Named(listener, name, as_spelt, bool(match["comma"]), line[match.end() :].lstrip()))
    return readings
