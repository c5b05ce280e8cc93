"""The stored values that some fields of a sheet depend on. They are the key of those fields' cached readings."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from pydantic_core import from_json, to_json

from app.dice import DiceError
from app.systems.custom.rules import Rules
from app.systems.custom.stores import STORES, stores_of

if TYPE_CHECKING:
    from app.systems.custom.sheet import CustomSheet

Slot = tuple[str, str]
"""One of the sheet's stores, and an id in it."""


class Inputs(NamedTuple):
    short: bool
    stored: bytes
    """The JSON of a list: for each slot that is filled, its store, id and value."""

    def as_sheet(self, sheet_class: type["CustomSheet"]) -> "CustomSheet":
        """A sheet that has nothing else."""
        stores: dict[str, Any] = {store: {} for store in STORES}
        for store, key, value in from_json(self.stored):
            stores[store][key] = value
        return sheet_class.model_construct(opponent=self.short, **stores)


class Dependencies:
    """Which stored values each part of one definition depends on."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._named_by: dict[str, set[str]] = {}
        for (part, _key), written in rules.formulas.items():
            self._named_by.setdefault(part, set()).update(symbol.part for symbol in written.bound.symbols)
        self._slots = lru_cache(maxsize=1_000)(self._find_slots)
        self._parts_in = lru_cache(maxsize=1_000)(self._find_parts_in)

    def inputs(self, sheet: "CustomSheet", parts: tuple[str, ...]) -> Inputs:
        """`parts` are the ids of fields and rolls."""
        stores = vars(sheet)
        while True:
            filled = [(store, key, stores[store][key]) for store, key in self._slots(parts) if key in stores[store]]
            stored = to_json(filled)
            # Dice that are typed on a sheet can name further fields.
            if b"@" not in stored or not (more := self._named_in(filled).difference(parts)):
                return Inputs(sheet.is_short, stored)
            parts = (*parts, *sorted(more))

    def _find_slots(self, parts: tuple[str, ...]) -> tuple[Slot, ...]:
        needed, pending = set[str](), list(parts)
        while pending:
            if (part := pending.pop()) not in needed:
                needed.add(part)
                pending += self._named_by.get(part, ())
        fields = (self._rules.fields[part] for part in sorted(needed) if part in self._rules.fields)
        return tuple((store, field.id) for field in fields for store in stores_of(field))

    def _named_in(self, filled: Iterable[tuple[str, str, Any]]) -> set[str]:
        texts = []
        for store, _key, value in filled:
            if store == "dice":
                texts.append(value)
            elif store == "rows":
                texts += [cell for row in value.values() for cell in (row or {}).values() if isinstance(cell, str)]
        return {part for text in texts if "@" in text for part in self._parts_in(text)}

    def _find_parts_in(self, formula: str) -> Collection[str]:
        try:
            return [symbol.part for symbol in self._rules.stored_scope.bind(formula).symbols]
        except DiceError:
            return ()
