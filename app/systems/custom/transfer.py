"""A sheet in a character file, which may go to a campaign with another definition.

A stored sheet leaves out the values that are its game's usual ones. A file has those too, since another game's differ.
"""

from collections.abc import Iterator
from typing import Any

from app.dice import DiceError
from app.rules import Refusal, _, join, slow_work
from app.systems.custom.definition import (
    MAX_CELL,
    MAX_ROWS,
    ChoiceField,
    Column,
    DiceField,
    ListField,
    NumberField,
)
from app.systems.custom.mistakes import refusal_at
from app.systems.custom.rules import Bound, Rules
from app.systems.custom.sheet_edits import within
from app.systems.custom.stores import STORES
from app.systems.custom.values import Values, cell_key

Stores = dict[str, dict[str, Any]]

_MANY_ROWS = 50


def with_usual_values(values: Values) -> Stores:
    """The sheet's stores, with the usual value of each field that it shows and has none for."""
    sheet, usual = values.sheet, _usual(values)
    if sum(len(values.rows(field)) for field in _lists(values.rules)) > _MANY_ROWS:
        slow_work()
    stores = {
        store: {key: value for key, value in usual[store].items() if key in sheet.shown} | getattr(sheet, store)
        for store in usual
    }
    lists = (field for field in _lists(values.rules) if field.id in sheet.shown and values.rows(field))
    rows = {field.id: _whole_rows(values, field) for field in lists}
    return stores | {"rows": sheet.rows | rows}


def _whole_rows(values: Values, field: ListField) -> dict[str, Any]:
    own = values.own_rows(field)
    whole = {row: _usual_cells(values, field, row) | (own.get(row) or {}) for row in values.rows(field)}
    return whole | {row: None for row, cells in own.items() if cells is None}


def without_usual_values(values: Values) -> Stores:
    """The reverse of `with_usual_values`, so that those fields go on following the game."""
    sheet, usual = values.sheet, _usual(values)
    stores = {
        store: {key: value for key, value in getattr(sheet, store).items() if value != usual[store].get(key)}
        for store in usual
    }
    rows = dict(sheet.rows)
    if sum(map(len, rows.values())) > _MANY_ROWS:
        slow_work()
    for field in (field for field in _lists(values.rules) if field.id in rows):
        starting = {row.name for row in field.rows}
        own = {
            row: cells and _unusual_cells(values, field, row, cells) for row, cells in values.own_rows(field).items()
        }
        rows[field.id] = {row: cells for row, cells in own.items() if cells != {} or row not in starting}
    return stores | {"rows": {key: own for key, own in rows.items() if own}}


def _lists(rules: Rules) -> Iterator[ListField]:
    return (field for field in rules.fields.values() if isinstance(field, ListField))


def _usual(values: Values) -> Stores:
    rules, fields = values.rules, values.rules.fields.values()
    return {
        "numbers": {f.id: f.default for f in fields if isinstance(f, NumberField)},
        "picked": {f.id: f.options[0].id for f in fields if isinstance(f, ChoiceField)},
        "dice": {f.id: rules.bound(f.id, "default").stored for f in fields if isinstance(f, DiceField)},
    }


def _usual_cells(values: Values, field: ListField, row: str) -> dict[str, int | str]:
    blank = Values(values.sheet.model_copy(update={"rows": {}}))
    return {
        c.id: blank.cell_formula(field, row, c).stored if c.kind == "dice" else blank.cell(field, row, c)
        for c in field.columns
    }


def _unusual_cells(values: Values, field: ListField, row: str, cells: dict[str, Any]) -> dict[str, Any]:
    usual = _usual_cells(values, field, row)
    return {key: cell for key, cell in cells.items() if cell != usual.get(key)}


def require_typeable(values: Values) -> None:
    """Refuse what an edit would. Boxes, meters and choices need no check, since `Values` keeps them in bounds."""
    sheet = values.sheet
    if len(sheet.dice) + sum(map(len, sheet.rows.values())) > _MANY_ROWS:
        slow_work()
    for field in values.rules.fields.values():
        match field:
            case NumberField() if field.id in sheet.numbers:
                within(sheet.numbers[field.id], field.minimum, field.maximum, field.name)
            case DiceField() if field.id in sheet.dice:
                _require_rollable(values, sheet.dice[field.id], field.name)
            case ListField() if field.id in sheet.rows:
                _require_typeable_rows(values, field)


def _require_typeable_rows(values: Values, field: ListField) -> None:
    if len(rows := values.rows(field)) > 2 * MAX_ROWS:
        cause = _("A list can have at most {limit} rows.", limit=2 * MAX_ROWS)
        raise refusal_at(field.name, cause)
    for row, column in ((row, column) for row in rows for column in field.columns):
        if isinstance(cell := values.own_cell(field, row, column), str):
            place = join(" › ", (field.name, row, column.name))
            if column.kind == "dice":
                _require_rollable(values, cell, place)
            elif len(cell) > MAX_CELL:
                raise Refusal(_("{place} can have at most {limit} characters.", place=place, limit=MAX_CELL))


def _require_rollable(values: Values, stored: str, place: str) -> None:
    try:
        if bound := _bound(values.rules, stored):
            values.value(bound)
    except DiceError as error:
        # The fault may be in other dice that these name, and that are only waiting for a field.
        if not any(_awaits_a_field(values.rules, each) for each in values.sheet.dice.values()) or "@" not in stored:
            raise refusal_at(place, error.detail) from error


def _bound(rules: Rules, stored: str) -> Bound | None:
    """None for dice that name a field which this game lacks. They are kept, as they are when a field is removed."""
    try:
        return rules.stored_scope.bind(stored or "0")
    except DiceError:
        if "@" in stored:
            return None
        raise


def _awaits_a_field(rules: Rules, stored: str) -> bool:
    return "@" in stored and _bound(rules, stored) is None


def unplaced(values: Values) -> list[str]:
    """A file has no names of fields, so a field that the game has never had goes by its id."""
    sheet, rules, found = values.sheet, values.rules, []
    names = {each.field.id: each.field.name for each in rules.game.removed}
    names |= {key: field.name for key, field in rules.fields.items()}
    for store, kinds in STORES.items():
        for key, value in getattr(sheet, store).items():
            field, name = rules.fields.get(key), names.get(key) or _as_name(key)
            if not isinstance(field, kinds):
                found += [name] * (value != "")
            elif isinstance(field, ChoiceField) and all(option.id != value for option in field.options):
                found.append(join(" › ", (name, _as_name(value))))
            elif isinstance(field, DiceField) and _awaits_a_field(rules, value):
                found.append(name)
            elif isinstance(field, ListField):
                found += [join(" › ", (name, column)) for column in _unplaced_columns(values, field)]
    return list({str(name): name for name in found}.values())


def _unplaced_columns(values: Values, field: ListField) -> Iterator[str]:
    columns = {column.id: column for column in field.columns}
    for row, cells in values.own_rows(field).items():
        aside = {cell_key(cells or {}, column) for column in field.columns} - columns.keys()
        for key, cell in (cells or {}).items():
            if cell != "" and key not in aside and not (key in columns and _fits(values, field, row, columns[key])):
                yield columns[key].name if key in columns else _as_name(key)


def _fits(values: Values, field: ListField, row: str, column: Column) -> bool:
    cell = values.own_cell(field, row, column)
    return cell is not None and not (column.kind == "dice" and _awaits_a_field(values.rules, str(cell)))


def _as_name(key: str) -> str:
    return key.replace("_", " ").strip().capitalize() or key


def has_a_heros_values(values: Values) -> bool:
    """Whether anything is filled in that the opponents' sheet would not show."""
    hidden = values.rules.on_sheet[False] - values.rules.on_sheet[True]
    return any(not hidden.isdisjoint(getattr(values.sheet, store)) for store in STORES)
