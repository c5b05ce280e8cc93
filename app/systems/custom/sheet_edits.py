"""What an edit to one field changes in the stored sheet.

| Field | `key` | `part` | `value` |
|---|---|---|---|
| Number, boxes, choice, text, dice | | | The value. A choice takes an option's id or name. |
| Formula | | | A number in its place, or None for the formula again |
| Meter | | `maximum` | The same, for its maximum |
| List | The row | A column's id, or `name` | The cell, or the row's new name |
| List | The row | | None takes the row off, and {} adds it |

Writing what a field already shows changes nothing, so that the guard `was` works for a value that is only a default.
"""

from typing import Annotated, Any, TypeVar

from pydantic import Field, TypeAdapter, ValidationError

from app.dice import DiceError
from app.rules import Line, Missing, Prose, Refusal, _, refusal_for
from app.systems.custom.definition import (
    MAX_CELL,
    MAX_ROWS,
    BoxesField,
    ChoiceField,
    Column,
    DiceField,
    FormulaField,
    ListField,
    MeterField,
    Number,
    NumberField,
    TextField,
    ValueField,
)
from app.systems.custom.mistakes import refusal_at
from app.systems.custom.rules import Rules
from app.systems.custom.symbols import Symbol
from app.systems.custom.values import Values, cell_key, option_index, set_aside

T = TypeVar("T")
Changes = dict[str, Any]
RowName = Annotated[Line, Field(max_length=60)]

_NUMBER = TypeAdapter[int](Number)
_TEXT = TypeAdapter[str](Prose)
_CELL = TypeAdapter[str](Annotated[Prose, Field(max_length=MAX_CELL)])
_ROW_NAME = TypeAdapter[str](RowName)


def changes(values: Values, field_id: str, key: str | None, value: object, part: str | None) -> Changes:
    sheet = values.sheet
    if (field := values.rules.fields.get(field_id)) is None:
        raise Missing(_("The sheet has no field “{field}”. The GM may have changed the game.", field=field_id))
    if isinstance(field, MeterField) and field.id not in sheet.shown and part is None:
        raise Missing(_("{meter} is not on this sheet.", meter=field.name))
    if isinstance(field, ListField):
        if key is None:
            raise Refusal(_("“{field}” needs a key.", field=field_id))
        rows = _rows_with(values, field, key, value, part)
        return {} if rows is values.own_rows(field) else {"rows": _with(sheet.rows, field.id, rows or None)}
    if key is not None or part != ("maximum" if isinstance(field, MeterField) else None):
        raise Refusal(_("“{field}” takes no key.", field=field_id))
    store, new, shown = _typed(values, field, value)
    return {} if new == shown else {store: _with(getattr(sheet, store), field.id, new)}


def _typed(values: Values, field: ValueField, value: object) -> tuple[str, object, object]:
    """Where the sheet stores the field, the value to store, and what the field holds now."""
    sheet = values.sheet
    match field:
        case NumberField():
            now, new = sheet.numbers.get(field.id, field.default), _read(_NUMBER, value, field.name)
            # A number that the game's limits have since left out can stay.
            return "numbers", new if new == now else within(new, field.minimum, field.maximum, field.name), now
        case BoxesField():
            new = within(_read(_NUMBER, value, field.name), 0, field.count, field.name)
            return "ticked", new, values.of(Symbol("field", field.id))
        case ChoiceField():
            return "picked", _option(field, value), field.options[option_index(field, sheet.picked.get(field.id))].id
        case TextField():
            return "texts", _read(_TEXT, _as_text(value), field.name), sheet.texts.get(field.id, "")
        case DiceField():
            typed, shown = _read(_CELL, _as_text(value), field.name).strip(), dice_text(values, field)
            if typed == shown:
                return "dice", None, None
            stored = _stored_formula(values, typed, field.name)
            _check_dice(values, field, stored)
            return "dice", stored, sheet.dice.get(field.id)
    assert isinstance(field, FormulaField | MeterField)
    own = None if value is None else _read(_NUMBER, value, field.name)
    if own is not None and isinstance(field, MeterField):
        within(own, int(field.vital), None, _("{meter}’s maximum", meter=field.name))
    return "overrides", own, sheet.overrides.get(field.id)


def _rows_with(values: Values, field: ListField, key: str, value: object, part: str | None) -> Changes:
    own, rows = values.own_rows(field), values.rows(field)
    if part is None and value == {}:
        return _with_new_row(field, own, rows, key, {})
    if key not in rows:
        raise Missing(_("{list} has no row called {name}.", list=field.name, name=key))
    if part is None:
        if value is not None:
            raise Refusal(_("Say which column of {name} to change.", name=key))
        return _without_row(field, own, key)
    if part == "name":
        return _renamed(values, field, key, _read(_ROW_NAME, _as_text(value), _("A name")))
    if (column := next((column for column in field.columns if column.id == part), None)) is None:
        raise Missing(_("The list has no column called “{name}”.", name=part))
    if (cell := _cell(values, field, key, column, value)) is None:
        return own
    cells = own.get(key) or {}
    if cells.get(column.id) and values.own_cell(field, key, column) is None:
        cells = cells | {set_aside(column): cells[column.id]}
    return own | {key: cells | {cell_key(cells, column): cell}}


def _with_new_row(field: ListField, own: Changes, rows: list[str], name: str, cells: Changes) -> Changes:
    if name.casefold() in map(str.casefold, rows):
        raise Refusal(_("{name} is already on the sheet.", name=name))
    if successor := next((row.name for row in field.rows if name in row.formerly), None):
        raise Refusal(_("In this game {name} is now called {new_name}.", name=name, new_name=successor))
    if len(rows) >= 2 * MAX_ROWS:
        raise Refusal(_("A list can have at most {limit} rows.", limit=2 * MAX_ROWS))
    return own | {next((row.name for row in field.rows if row.name.casefold() == name.casefold()), name): cells}


def _without_row(field: ListField, own: Changes, name: str) -> Changes:
    return own | {name: None} if any(row.name == name for row in field.rows) else _with(own, name, None)


def _renamed(values: Values, field: ListField, old: str, new: str) -> Changes:
    own = values.own_rows(field)
    if new == old:
        return own
    cells = dict(own.get(old) or {})
    for column in field.columns:
        if column.kind != "dice":
            cells.setdefault(column.id, values.cell(field, old, column))
        elif column.id not in cells:
            cells[column.id] = _stored_formula(values, cell_text(values, field, old, column), column.name)
    others = [row for row in values.rows(field) if row != old]
    rows = _with_new_row(field, _without_row(field, own, old), others, new, cells)
    # The row keeps its place among the sheet's own.
    places = {name: place for place, name in enumerate(own)}
    return dict(sorted(rows.items(), key=lambda row: places.get(row[0], places.get(old, -1))))


def _cell(values: Values, field: ListField, row: str, column: Column, value: object) -> int | str | None:
    """What to store in a cell, or None if it shows that already."""
    if column.kind == "number":
        number = _read(_NUMBER, value, column.name)
        return None if number == values.cell(field, row, column) else number
    text = _read(_CELL, _as_text(value), column.name).strip()
    if text == cell_text(values, field, row, column):
        return None
    return text if column.kind == "text" else _stored_formula(values, text, column.name)


def dice_text(values: Values, field: DiceField) -> str:
    """A field of dice as it is shown and typed."""
    own = values.sheet.dice.get(field.id)
    return field.default if own is None else _with_names(values.rules, own)


def cell_text(values: Values, field: ListField, row: str, column: Column) -> str:
    """A cell of text or dice as it is shown and typed."""
    own = values.own_cell(field, row, column) if column.kind == "dice" else None
    return str(values.cell(field, row, column)) if own is None else _with_names(values.rules, str(own))


def _with_names(rules: Rules, stored: str) -> str:
    if "@" not in stored:
        return stored
    try:
        formula, symbols = rules.stored_scope.bind(stored)
    except DiceError:
        # It names a field that has been removed. The id is then the best name that there is.
        return stored
    return formula.renamed({key: rules.name_of[symbol] for key, symbol in zip(formula.names, symbols, strict=True)})


def _stored_formula(values: Values, typed: str, title: str) -> str:
    """A typed formula, checked, and with ids for its names."""
    if not typed:
        return ""
    try:
        bound = values.rules.sheet_scope.bind(typed)
        values.value(bound)
    except DiceError as error:
        raise refusal_at(title, error.detail) from error
    return bound.stored


def _check_dice(values: Values, field: DiceField, stored: str) -> None:
    """Refuse dice that lead back to their own field."""
    try:
        Values(values.sheet.model_copy(update={"dice": values.sheet.dice | {field.id: stored}})).of(
            Symbol("field", field.id)
        )
    except DiceError as error:
        raise refusal_at(field.name, error.detail) from error


def _option(field: ChoiceField, value: object) -> str:
    by_name = {option.name.casefold(): option.id for option in field.options}
    if (typed := str(value).strip()) in by_name.values():
        return typed
    if typed.casefold() not in by_name:
        names = ", ".join(option.name for option in field.options)
        raise Refusal(_("{choice} is one of: {options}.", choice=field.name, options=names))
    return by_name[typed.casefold()]


def within(number: int, minimum: int | None, maximum: int | None, title: str) -> int:
    if minimum is not None and number < minimum:
        raise Refusal(_("{field} must be at least {limit}.", field=title, limit=minimum))
    if maximum is not None and number > maximum:
        raise Refusal(_("{field} must be at most {limit}.", field=title, limit=maximum))
    return number


def _read(kind: TypeAdapter[T], value: object, title: str) -> T:
    try:
        return kind.validate_python(value)
    except ValidationError as error:
        raise refusal_for(error.errors(), subject=title) from error


def _as_text(value: object) -> object:
    return "" if value is None else str(value) if type(value) is int else value


def _with(stored: dict[str, Any], key: str, value: object) -> dict[str, Any]:
    return {each: old for each, old in stored.items() if each != key} if value is None else stored | {key: value}
