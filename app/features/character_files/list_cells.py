"""Cells that hold a list: `Stealth 60; Climbing 70`, or `Sword; Claws (heavy, Strength)`."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import BaseModel

from app.features.character_files import cells
from app.features.character_files.columns import Column, bare, options
from app.i18n import _
from app.rules import Refusal, Sheet

_MAX_ITEMS, _MAX_LENGTH = 100, 200
_NUMBERED = re.compile(r"(?P<name>.*?\S) ?[:= ] ?(?P<number>[-+−–]?\d+%?)")
_WITH_PARTS = re.compile(r"(?P<name>.*\S) ?\((?P<parts>[^()]*)\)")


def read_list(cell: str, column: Column, blank: Sheet, known: Mapping[str, str], stats: list[str]) -> dict[str, Any]:
    """`known` has the game's own names for the list by their plain spelling, and `stats` are this character's."""
    items = cells.items(cell[: _MAX_ITEMS * _MAX_LENGTH])
    if len(items) > _MAX_ITEMS or len(cell) > _MAX_ITEMS * _MAX_LENGTH or any(len(i) > _MAX_LENGTH for i in items):
        raise Refusal(
            _(
                "A list has at most {items} items of {length} characters, with ; between them.",
                items=_MAX_ITEMS,
                length=_MAX_LENGTH,
            )
        )
    found: dict[str, Any] = {}
    for item in items:
        pattern = _NUMBERED if column.kind is int else _WITH_PARTS
        match = None if cells.plain(item) in known else pattern.fullmatch(item)
        name = match["name"].removesuffix(":") if match else item
        name = known.get(cells.plain(name), name)
        if name in found:
            raise Refusal(_("{item} is listed twice.", item=cells.quoted(name)))
        value = blank.starting_value(column.field, name)
        if match and isinstance(value, BaseModel):
            value = _with_parts(value, match["parts"].split(","), stats)
        elif match:
            value = cells.whole(match["number"])
        found[name] = value
    return found


def _with_parts(usual: BaseModel, parts: Iterable[str], stats: list[str]) -> dict[str, Any]:
    """An item's fields from the words in its brackets. Each word goes to the first field that can take it."""
    kinds = {name: bare(field.annotation) for name, field in type(usual).model_fields.items()}
    given: dict[str, Any] = {}
    for part in filter(None, map(str.strip, parts)):
        readings = ((name, _reading(part, kind, stats)) for name, kind in kinds.items() if name not in given)
        if (reading := next((found for found in readings if found[1] is not None), None)) is None:
            words = ", ".join(word for kind in kinds.values() for word in options(kind))
            raise Refusal(
                _(
                    "{word} in brackets should be what it is rolled with, or one of: {options}.",
                    word=cells.quoted(part),
                    options=words,
                )
            )
        given[reading[0]] = reading[1]
    return usual.model_dump() | given


def _reading(part: str, kind: Any, stats: list[str]) -> object:
    if kind is int:
        return int(part) if part.isdecimal() else None
    return cells.among(part, options(kind) or stats)


def written_list(items: Mapping[str, Any], field: str, blank: Sheet) -> str:
    def written(name: str, value: Any) -> str:
        if not isinstance(value, BaseModel):
            return f"{name} {value}"
        usual = blank.starting_value(field, name)
        parts = [str(part) for key, part in value if part != getattr(usual, key)]
        return f"{name} ({', '.join(parts)})" if parts else name

    return "; ".join(written(name, value) for name, value in items.items())
