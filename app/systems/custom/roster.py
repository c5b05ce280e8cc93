"""A roster's columns: one for each field, filled in by the same edits as a sheet on the page."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from app.rules import RosterColumn, Rows, _
from app.systems.custom import sheet_edits
from app.systems.custom.definition import (
    BoxesField,
    ChoiceField,
    Column,
    DiceField,
    FormulaField,
    ListField,
    MeterField,
    NumberField,
    TextField,
    ValueField,
)
from app.systems.custom.rules import Rules
from app.systems.custom.symbols import Symbol
from app.systems.custom.values import Values, option_index

if TYPE_CHECKING:
    from app.systems.custom.sheet import CustomSheet


def columns(rules: Rules) -> Iterator[RosterColumn]:
    """Those of an opponent's sheet come first."""
    short, full = rules.on_sheet[True], rules.on_sheet[False]
    yield from (_column(field) for field in rules.fields.values() if field.id in short)
    yield RosterColumn("Notes", "text", lambda sheet: sheet.notes, partial(_set, "notes"))
    if short != full:
        yield RosterColumn("Full sheet", "flag", lambda sheet: sheet.full, partial(_set, "full"))
    yield from (_column(field) for field in rules.fields.values() if field.id not in short)


def _column(field: ValueField) -> RosterColumn:
    # With the id as a heading, a roster still works after the field is renamed.
    column = RosterColumn(str(field.name), "number", partial(_get, field), partial(_put, field), (field.id,))
    match field:
        case MeterField():
            forms = ("max {}", "maximum {}", "{} max", "{} maximum")
            headings = (field.id, *(form.format(field.name) for form in forms))
            return column._replace(headings=headings, example=partial(_fixed_maximum, field))
        case ChoiceField():
            return column._replace(kind="choice", names=tuple(option.name for option in field.options))
        case DiceField() | TextField():
            return column._replace(kind=field.kind)
        case ListField():
            parts = tuple((each.name, each.kind) for each in field.columns)
            names = tuple(row.name for row in field.rows)
            return column._replace(kind="list", names=names, parts=parts, example=partial(_example_rows, field))
    return column


def _get(field: ValueField, sheet: "CustomSheet") -> int | str | Rows | None:
    values = Values(sheet)
    match field:
        case NumberField() | BoxesField():
            return values.of(Symbol("field", field.id))
        case MeterField() | FormulaField():
            return sheet.overrides.get(field.id)
        case ChoiceField():
            return field.options[option_index(field, sheet.picked.get(field.id))].name
        case TextField():
            return sheet.texts.get(field.id, "")
        case DiceField():
            return sheet_edits.dice_text(values, field)
        case ListField():
            return {row: _cells(values, field, row) for row in values.rows(field)}


def _cells(values: Values, field: ListField, row: str) -> dict[str, int | str]:
    def shown(column: Column) -> int | str:
        read = values.cell if column.kind == "number" else partial(sheet_edits.cell_text, values)
        return read(field, row, column)

    return {column.name: shown(column) for column in field.columns}


def _fixed_maximum(field: MeterField, sheet: "CustomSheet") -> int | None:
    """A number in place of a formula would stop the maximum from following the rest of a copied row."""
    return int(field.maximum) if field.maximum.isdecimal() and int(field.maximum) else None


def _example_rows(field: ListField, sheet: "CustomSheet") -> Rows:
    values = Values(sheet)
    return {row: _cells(values, field, row) for row in [*values.rows(field)[:3], _("Another")]}


def _put(field: ValueField, sheet: "CustomSheet", value: Any) -> "CustomSheet":
    if isinstance(field, ListField):
        return _with_rows(field, sheet, value)
    if isinstance(field, ChoiceField):
        # An edit tries ids first, and one option's name may be another's id, as with -1 and 1.
        value = next((option.id for option in field.options if option.name == value), value)
    return _edited(sheet, field, None, value, "maximum" if isinstance(field, MeterField) else None)


def _with_rows(field: ListField, sheet: "CustomSheet", rows: Rows) -> "CustomSheet":
    """The starting rows stay, as they do when a row is added on the page."""
    ids, starting = {column.name: column.id for column in field.columns}, {row.name for row in field.rows}
    for row, cells in rows.items():
        if row not in starting:
            sheet = _edited(sheet, field, row, {}, None)
        for name, cell in cells.items():
            sheet = _edited(sheet, field, row, cell, ids[name])
    return sheet


def _edited(sheet: "CustomSheet", field: ValueField, key: str | None, value: Any, part: str | None) -> "CustomSheet":
    """Unlike `Sheet.edited`, this leaves the limits of the whole sheet to be checked once, after the last cell."""
    return sheet.model_copy(update=sheet_edits.changes(Values(sheet), field.id, key, value, part))


def _set(name: str, sheet: "CustomSheet", value: object) -> "CustomSheet":
    return sheet.model_copy(update={name: value})
