"""A sheet as its templates show it: each section's fields with their values, and each button with its chances."""

from typing import Any

from app.dice import DiceError, parse_notation
from app.rules import Meter
from app.systems.custom import buttons
from app.systems.custom.buttons import Button
from app.systems.custom.definition import (
    BoxesField,
    ChoiceField,
    DiceField,
    FormulaField,
    ListField,
    MeterField,
    NumberField,
    RollButton,
    Section,
    TextField,
    ValueField,
)
from app.systems.custom.sheet_edits import cell_text, dice_text
from app.systems.custom.symbols import Symbol
from app.systems.custom.values import Values, option_index

Reading = dict[str, Any]
ButtonsByItem = dict[tuple[str, str], list[Reading]]
"""By a roll's `each` and a button's `item`."""


def meter(values: Values, field: MeterField) -> Meter:
    try:
        value, maximum = (int(values.of(Symbol(kind, field.id))) for kind in ("field", "maximum"))
    except DiceError:
        # The sheet shows what is wrong with the maximum. Until that is mended, the meter must not read as run out.
        value = maximum = 1
    return Meter(field.id, field.name, value, maximum, field.on_token, field.vital, bar=True)


def sections(values: Values) -> dict[str, Reading]:
    """By id, the sections that have anything on this sheet."""
    beside: ButtonsByItem = {}
    for button in buttons.on_sheet(values):
        beside.setdefault((button.roll.each or button.roll.id, button.item), []).append(button_reading(values, button))
    found = ((section, _fields(values, section, beside)) for section in values.rules.game.sections)
    return {section.id: {"name": section.name, "fields": fields} for section, fields in found if fields}


def _fields(values: Values, section: Section, beside: ButtonsByItem) -> list[Reading]:
    readings = []
    for field in section.fields:
        if field.id in values.sheet.shown and not (isinstance(field, RollButton) and field.each):
            own = beside.get((field.id, "") if isinstance(field, RollButton) else (section.id, field.id), [])
            content = {} if isinstance(field, RollButton) else _content(values, field, beside)
            readings.append(
                {"id": field.id, "name": field.name, "kind": field.kind, "hint": field.hint, "buttons": own} | content
            )
    return readings


def _content(values: Values, field: ValueField, beside: ButtonsByItem) -> Reading:
    sheet, symbol = values.sheet, Symbol("field", field.id)
    match field:
        case NumberField():
            return {"value": values.of(symbol), "minimum": field.minimum, "maximum": field.maximum}
        case BoxesField():
            return {"value": values.of(symbol), "count": field.count}
        case TextField():
            return {"value": sheet.texts.get(field.id, ""), "long": field.long}
        case DiceField():
            return {"value": dice_text(values, field)}
        case ChoiceField():
            picked = field.options[option_index(field, sheet.picked.get(field.id))]
            return {"value": picked.id, "options": [(option.id, option.name) for option in field.options]}
        case FormulaField():
            return {"formula": field.formula, **_overridable(values, field.id, "formula")}
        case MeterField():
            now = meter(values, field)
            shown = {"value": now.value, "maximum": now.maximum, "on_token": field.on_token}
            return shown | _overridable(values, field.id, "maximum")
        case ListField():
            columns = [{"id": column.id, "name": column.name, "kind": column.kind} for column in field.columns]
            return {"columns": columns, "rows": [_row(values, field, row, beside) for row in values.rows(field)]}


def _overridable(values: Values, field_id: str, key: str) -> Reading:
    """What the formula gives, or else the `problem` with it, and the sheet's `own` number in its place."""
    own = values.sheet.overrides.get(field_id)
    try:
        value = values.value(values.rules.bound(field_id, key))
    except DiceError as error:
        return {"own": own, "usual": None, "problem": error.detail}
    return {"own": own, "usual": value if isinstance(value, int) else parse_notation(value).reading, "problem": ""}


def _row(values: Values, field: ListField, row: str, beside: ButtonsByItem) -> Reading:
    cells = [
        values.cell(field, row, column) if column.kind == "number" else cell_text(values, field, row, column)
        for column in field.columns
    ]
    return {"name": row, "cells": cells, "buttons": beside.get((field.id, row), [])}


def button_reading(values: Values, button: Button) -> Reading:
    """The chances are those with every ask at its usual value."""
    roll, asks = button.roll, values.rules.asked_by[button.roll.id]
    chances = buttons.chances(values, button, {})
    return {
        "key": button.key,
        "title": button.title,
        "ask_ids": [ask.id for ask in asks],
        "spread": buttons.spread_in_words(chances),
        "roll": roll.id,
        "item": button.item,
        "name": roll.name,
        "item_name": button.item_name,
        "asks": bool(asks),
        "must_ask": any(ask.always for ask in asks),
        "spends": roll.spend and values.rules.fields[roll.spend].name,
        "damages": roll.damage and values.rules.fields[roll.damage].name,
        **chances._asdict(),
    }


def button_groups(values: Values) -> list[Reading]:
    """The buttons alone, by section, for the tracker."""
    groups = []
    for section in values.rules.game.sections:
        rolls = (field for field in section.fields if isinstance(field, RollButton))
        if found := [button_reading(values, button) for roll in rolls for button in buttons.of_roll(values, roll)]:
            groups.append({"name": section.name, "buttons": found})
    return groups
