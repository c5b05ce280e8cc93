"""A sheet as its templates show it: each section's fields with their values, and each button with its chances."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from app.dice import DiceError, parse_notation
from app.rules import Meter, slow_work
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
from app.systems.custom.symbols import Symbol, is_rollable
from app.systems.custom.values import Values, option_index

if TYPE_CHECKING:
    from app.systems.custom.sheet import CustomSheet

# Rows and buttons in one list.
_MANY_PARTS = 100

Reading = dict[str, Any]


def meter(values: Values, field: MeterField) -> Meter:
    try:
        value, maximum = (int(values.of(Symbol(kind, field.id))) for kind in ("field", "maximum"))
    except DiceError:
        # The sheet shows what is wrong with the maximum. Until that is mended, the meter must not read as run out.
        value = maximum = 1
    return Meter(field.id, field.name, value, maximum, field.on_token, field.vital, bar=True)


def sections(values: Values) -> dict[str, Reading]:
    """By id, the sections that have anything on this sheet."""
    found = {
        key: {
            "name": section.name,
            "fields": [field_reading(values, section, f) for f in listed(values.sheet, section)],
        }
        for key, section in values.rules.sections.items()
    }
    return {key: section for key, section in found.items() if section["fields"]}


def listed(sheet: "CustomSheet", section: Section) -> list[ValueField | RollButton]:
    """What has a place of its own in a section. A roll for each row or value has its buttons beside those."""
    return [f for f in section.fields if f.id in sheet.shown and not (isinstance(f, RollButton) and f.each)]


def field_reading(values: Values, section: Section, field: ValueField | RollButton) -> Reading:
    about = {"id": field.id, "name": field.name, "kind": field.kind, "hint": field.hint}
    if isinstance(field, RollButton):
        return about | {"buttons": [button_reading(values, Button(field))]}
    beside = _beside(values, section.id, field.id, field.name) if is_rollable(field) else []
    return about | {"buttons": beside} | _content(values, field)


def _beside(values: Values, each: str, item: str, item_name: str) -> list[Reading]:
    rolls = (roll for roll in values.rules.rolls_for.get(each, ()) if roll.id in values.sheet.shown)
    return [button_reading(values, Button(roll, item, item_name)) for roll in rolls]


def _content(values: Values, field: ValueField) -> Reading:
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
            if len(rows := values.rows(field)) * (1 + len(values.rules.rolls_for.get(field.id, ()))) > _MANY_PARTS:
                slow_work()
            return {"columns": columns, "rows": [_row(values, field, row) for row in rows]}


def _overridable(values: Values, field_id: str, key: str) -> Reading:
    """What the formula gives, or else the `problem` with it, and the sheet's `own` number in its place."""
    own = values.sheet.overrides.get(field_id)
    try:
        value = values.value(values.rules.bound(field_id, key))
    except DiceError as error:
        return {"own": own, "usual": None, "problem": error.detail}
    return {"own": own, "usual": value if isinstance(value, int) else parse_notation(value).reading, "problem": ""}


def _row(values: Values, field: ListField, row: str) -> Reading:
    cells = [
        values.cell(field, row, column) if column.kind == "number" else cell_text(values, field, row, column)
        for column in field.columns
    ]
    own = row in values.own_rows(field)
    return {"name": row, "cells": cells, "own": own, "buttons": _beside(values, field.id, row, row)}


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
        "spends": values.rules.fields[roll.spend].name if roll.spend and roll.spend in values.sheet.shown else None,
        "damages": roll.damage and values.rules.fields[roll.damage].name,
        **{key: value for key, value in chances._asdict().items() if key != "steps"},
    }


def button_groups(sections: Mapping[str, Reading]) -> list[Reading]:
    """The buttons of these sections alone, for the tracker."""
    groups = [
        {
            "name": section["name"],
            "buttons": [b for f in section["fields"] for at in (f, *f.get("rows", ())) for b in at["buttons"]],
        }
        for section in sections.values()
    ]
    return [group for group in groups if group["buttons"]]
