"""Working out the values of one sheet: what is typed on it, what it has by default, and what follows by formula."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from app.dice import DiceError, parse_notation, worked_out
from app.rules import _
from app.systems.custom.definition import (
    MAX_NUMBER,
    BoxesField,
    ChoiceAsk,
    ChoiceField,
    Column,
    DiceField,
    FormulaField,
    ListField,
    MeterField,
    NumberField,
    ValueField,
)
from app.systems.custom.rules import MAX_DEPTH, Bound, in_a_loop, too_deep
from app.systems.custom.symbols import Symbol

if TYPE_CHECKING:
    from app.systems.custom.sheet import CustomSheet

MAX_NOTATION = 2_000
MAX_STEPS = 8_000_000
"""Past this much work on a sheet's chances, its other buttons show none. 200 d100 tests with doubles are within it."""

_WHOLE_NUMBER = re.compile(r"[-+]?[0-9]{1,6}")

Rows = dict[str, dict[str, int | str] | None]
Value = int | str
"""A number, or dice notation whose names are filled in."""


class Subject(NamedTuple):
    """What a roll's own names stand for."""

    item: str = ""
    """For a roll that is made for each row or value: the row's name, or the field's id."""
    picks: Mapping[str, str] = {}
    """By the id of an ask. Those left out have their usual value."""


NO_SUBJECT = Subject()


class Values:
    """Each value is worked out once, so make a new one for each sheet. A formula that fails raises `DiceError`."""

    def __init__(self, sheet: "CustomSheet", with_chances: bool = True) -> None:
        self.sheet, self.rules = sheet, sheet.rules
        self.steps = 0 if with_chances else MAX_STEPS
        """The work that its buttons' chances have taken so far."""
        self._known: dict[Symbol, Value] = {}
        self._rows: dict[str, Rows] = {}
        self._pending: list[Symbol] = []

    def notation(self, bound: Bound, subject: Subject = NO_SUBJECT) -> str:
        notation = bound.formula.filled([self.of(symbol, subject) for symbol in bound.symbols])
        if len(notation) > MAX_NOTATION:
            raise DiceError(
                _("With its names filled in, that is longer than {limit:,} characters.", limit=MAX_NOTATION)
            )
        return notation

    def value(self, bound: Bound, subject: Subject = NO_SUBJECT) -> Value:
        return _simplest(self.notation(bound, subject))

    def number(self, bound: Bound, subject: Subject = NO_SUBJECT) -> int:
        """The value of a formula that must have no dice."""
        value = self.value(bound, subject)
        return value if isinstance(value, int) else worked_out(value)

    def of(self, symbol: Symbol, subject: Subject = NO_SUBJECT) -> Value:
        if symbol in self._known:
            return self._known[symbol]
        match symbol.kind:
            case "this":
                return self.of(Symbol("field", subject.item))
            case "column":
                field = self.rules.field(symbol.part, ListField)
                column = next(column for column in field.columns if column.id == symbol.column)
                cell = self.cell(field, subject.item, column)
                return cell if isinstance(cell, int) else self.value(self.cell_formula(field, subject.item, column))
            case "ask":
                return self._asked(symbol.part, subject.picks.get(symbol.part))
        if symbol in self._pending:
            loop = (*self._pending[self._pending.index(symbol) :], symbol)
            raise in_a_loop(self.rules.fields[each.part].name for each in loop)
        # A meter's value and its maximum each take a place here.
        if len(self._pending) > 2 * MAX_DEPTH:
            raise too_deep()
        self._pending.append(symbol)
        try:
            value = self._known[symbol] = self._of_field(self.rules.fields[symbol.part], symbol)
        finally:
            self._pending.pop()
        return value

    def _of_field(self, field: ValueField, symbol: Symbol) -> Value:
        sheet = self.sheet
        match field:
            case NumberField():
                return sheet.numbers.get(field.id, field.default)
            case FormulaField() if field.id in sheet.overrides:
                return sheet.overrides[field.id]
            case FormulaField():
                return self.value(self.rules.bound(field.id, "formula"))
            case MeterField() if symbol.kind == "maximum":
                own = sheet.overrides.get(field.id)
                maximum = self.number(self.rules.bound(field.id, "maximum")) if own is None else own
                # With no maximum to speak of yet, a new character would start out down.
                return min(max(maximum, int(field.vital)), MAX_NUMBER)
            case MeterField():
                return max(int(self.of(Symbol("maximum", field.id))) - sheet.lost.get(field.id, 0), field.minimum)
            case BoxesField():
                return min(sheet.ticked.get(field.id, 0), field.count)
            case ChoiceField():
                return self._option_value(field, sheet.picked.get(field.id))
            case DiceField():
                return self.value(self.dice_formula(field))
            case ListField() if symbol.kind == "total":
                column = next(column for column in field.columns if column.id == symbol.column)
                return sum(int(self.cell(field, row, column)) for row in self.rows(field))
        assert isinstance(field, ListField)
        return len(self.rows(field))

    def _asked(self, ask_id: str, pick: str | None) -> Value:
        ask = self.rules.asks[ask_id]
        if isinstance(ask, ChoiceAsk):
            return self._option_value(ask, pick)
        return ask.default if pick is None else int(pick)

    def _option_value(self, choice: ChoiceField | ChoiceAsk, option_id: str | None) -> Value:
        return self.value(self.rules.bound(choice.id, f"options.{option_index(choice, option_id)}.value"))

    def dice_formula(self, field: DiceField) -> Bound:
        own = self.sheet.dice.get(field.id)
        return self.rules.bound(field.id, "default") if own is None else self._stored(own)

    def own_rows(self, field: ListField) -> Rows:
        """What the sheet stores for a list, with each starting row under its present name."""
        if field.id not in self._rows:
            stored = self.sheet.rows.get(field.id, {})
            # If the sheet has a row of the present name too, both are kept.
            unfilled = (row for row in field.rows if row.formerly and row.name not in stored)
            renamed = {next((name for name in reversed(r.formerly) if name in stored), ""): r.name for r in unfilled}
            self._rows[field.id] = {renamed.get(name, name): cells for name, cells in stored.items()}
        return self._rows[field.id]

    def rows(self, field: ListField) -> list[str]:
        """The names of a list's rows: the game's starting ones that the sheet has kept, and then its own."""
        own = self.own_rows(field)
        names = dict.fromkeys([*(row.name for row in field.rows), *own])
        return [name for name in names if own.get(name, {}) is not None]

    def own_cell(self, field: ListField, row: str, column: Column) -> int | str | None:
        """What is typed in a cell. If the column has since become one of numbers, only a number counts."""
        cells = self.own_rows(field).get(row) or {}
        cell = cells.get(cell_key(cells, column))
        if cell is None or isinstance(cell, int) == (column.kind == "number"):
            return cell
        return str(cell) if isinstance(cell, int) else int(cell) if _WHOLE_NUMBER.fullmatch(cell) else None

    def cell(self, field: ListField, row: str, column: Column) -> int | str:
        """A number for a column of numbers, and otherwise text. For dice, use `cell_formula`."""
        if (cell := self.own_cell(field, row, column)) is None:
            index = _row_index(field, row)
            cell = column.default if index is None else field.rows[index].values.get(column.id, column.default)
        return int(cell or 0) if column.kind == "number" else "" if cell is None else str(cell)

    def cell_formula(self, field: ListField, row: str, column: Column) -> Bound:
        if (own := self.own_cell(field, row, column)) is not None:
            return self._stored(str(own))
        starting = self.rules.formulas.get((field.id, f"rows.{_row_index(field, row)}.values.{column.id}"))
        return (
            starting.bound if starting else self.rules.bound(field.id, f"columns.{field.columns.index(column)}.default")
        )

    def _stored(self, text: str) -> Bound:
        """With the present names in place of its ids, since a card shows them."""
        formula, symbols = self.rules.stored_scope.bind(text or "0")
        return Bound(formula._replace(names=tuple(self.rules.name_of[symbol] for symbol in symbols)), symbols)


def set_aside(column: Column) -> str:
    """Where a row keeps text that a number was typed over while the column could not show it."""
    return f"_{column.id}"[:50]


def cell_key(cells: Mapping[str, object], column: Column) -> str:
    return aside if column.kind != "number" and (aside := set_aside(column)) in cells else column.id


def option_index(choice: ChoiceField | ChoiceAsk, option_id: str | None) -> int:
    """The first option stands in for one that has been removed."""
    return next((index for index, option in enumerate(choice.options) if option.id == option_id), 0)


def _row_index(field: ListField, name: str) -> int | None:
    return next((index for index, row in enumerate(field.rows) if row.name == name), None)


@lru_cache(maxsize=20_000)
def _simplest(notation: str) -> Value:
    """The number that notation comes to, unless it has a dice term, even one of no dice."""
    has_dice = any(not isinstance(part, str) for part in parse_notation(notation).layout)
    return notation if has_dice else worked_out(notation)
