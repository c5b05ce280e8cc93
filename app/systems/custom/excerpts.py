"""An excerpt is a sheet cut down to what some fields depend on. It can be hashed, so their readings can be cached.

A cached reading is worked out from its excerpt alone, and so cannot be stale.
"""

from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from pydantic_core import from_json, to_json

from app.dice import DiceError
from app.systems.custom.rules import Rules

if TYPE_CHECKING:
    from app.systems.custom.sheet import CustomSheet

Slot = tuple[str, str]
"""One of the sheet's mappings, and an id in it."""

_STORES = {
    "number": ("numbers",),
    "formula": ("overrides",),
    "meter": ("overrides", "lost"),
    "boxes": ("ticked",),
    "choice": ("picked",),
    "text": ("texts",),
    "dice": ("dice",),
    "list": ("rows",),
}


class Excerpt(NamedTuple):
    kind: type["CustomSheet"]
    short: bool
    stored: bytes
    """The JSON of a list: for each slot that is filled, its store, id and value."""

    def sheet(self) -> "CustomSheet":
        stores: dict[str, Any] = {store: {} for stores in _STORES.values() for store in stores}
        for store, key, value in from_json(self.stored):
            stores[store][key] = value
        return self.kind.model_construct(opponent=self.short, **stores)


def excerpt(sheet: "CustomSheet", parts: tuple[str, ...]) -> Excerpt:
    """`parts` are the ids of fields and rolls."""
    stores = vars(sheet)
    while True:
        filled = [(store, key, stores[store][key]) for store, key in _slots(sheet.rules, parts) if key in stores[store]]
        stored = to_json(filled)
        # Dice that are typed on a sheet can name further fields.
        if b"@" not in stored or not (more := _named_in(sheet.rules, filled).difference(parts)):
            return Excerpt(type(sheet), sheet.is_short, stored)
        parts = (*parts, *sorted(more))


@lru_cache(maxsize=10_000)
def _slots(rules: Rules, parts: tuple[str, ...]) -> tuple[Slot, ...]:
    needed, pending = set[str](), list(parts)
    while pending:
        if (part := pending.pop()) not in needed:
            needed.add(part)
            pending += _needs(rules).get(part, ())
    fields = (rules.fields[part] for part in sorted(needed) if part in rules.fields)
    return tuple((store, field.id) for field in fields for store in _STORES[field.kind])


@lru_cache(maxsize=64)
def _needs(rules: Rules) -> dict[str, set[str]]:
    """By a part's id, those that its formulas name."""
    needs: dict[str, set[str]] = {}
    for (part, _key), written in rules.formulas.items():
        needs.setdefault(part, set()).update(symbol.part for symbol in written.bound.symbols)
    return needs


def _named_in(rules: Rules, filled: Iterable[tuple[str, str, Any]]) -> set[str]:
    texts = []
    for store, _key, value in filled:
        if store == "dice":
            texts.append(value)
        elif store == "rows":
            texts += [cell for row in value.values() for cell in (row or {}).values() if isinstance(cell, str)]
    return {part for text in texts if "@" in text for part in _parts_in(rules, text)}


@lru_cache(maxsize=2_000)
def _parts_in(rules: Rules, text: str) -> Collection[str]:
    try:
        return [symbol.part for symbol in rules.stored_scope.bind(text).symbols]
    except DiceError:
        return ()
