"""A sheet's readings, of which an edit works out again only those that depend on what it changed.

The results are shared between sheets, so never modify one.
"""

from functools import lru_cache
from typing import TYPE_CHECKING

from app.rules import Meter
from app.systems.custom import readings
from app.systems.custom.excerpts import Excerpt, excerpt
from app.systems.custom.readings import Reading
from app.systems.custom.rules import Rules
from app.systems.custom.values import MAX_STEPS, Values

if TYPE_CHECKING:
    from app.systems.custom.sheet import CustomSheet


def sections(sheet: "CustomSheet") -> dict[str, Reading]:
    """Gives what `readings.sections` does, though on a sheet with too many large rolls it may show more chances."""
    found, steps = {}, 0
    for key, parts in _parts_by_section(sheet.rules).items():
        section, taken = _section(excerpt(sheet, parts), key, steps < MAX_STEPS)
        steps += taken
        if section["fields"]:
            found[key] = section
    return found


def meters(sheet: "CustomSheet") -> tuple[Meter, ...]:
    return _meters(excerpt(sheet, tuple([field.id for field in sheet.rules.meters])))


@lru_cache(maxsize=4_000)
def _section(inputs: Excerpt, section_id: str, with_chances: bool) -> tuple[Reading, int]:
    """With the steps that its chances took."""
    sheet, fields, steps = inputs.sheet(), [], 0
    section, parts = sheet.rules.sections[section_id], _parts_by_field(sheet.rules)
    for field in readings.listed(sheet, section):
        reading, taken = _field(
            excerpt(sheet, parts[field.id]), section_id, field.id, with_chances and steps < MAX_STEPS
        )
        fields.append(reading)
        steps += taken
    return {"name": section.name, "fields": fields}, steps


@lru_cache(maxsize=10_000)
def _field(inputs: Excerpt, section_id: str, field_id: str, with_chances: bool) -> tuple[Reading, int]:
    values = Values(inputs.sheet(), with_chances)
    field = values.rules.fields.get(field_id) or values.rules.rolls[field_id]
    return readings.field_reading(values, values.rules.sections[section_id], field), values.steps


@lru_cache(maxsize=4_000)
def _meters(inputs: Excerpt) -> tuple[Meter, ...]:
    values = Values(sheet := inputs.sheet())
    return tuple(readings.meter(values, field) for field in sheet.rules.meters if field.id in sheet.shown)


@lru_cache(maxsize=64)
def _parts_by_field(rules: Rules) -> dict[str, tuple[str, ...]]:
    """Each field's own id, and those of the rolls that can have buttons beside it."""
    return {
        field.id: (field.id, *(roll.id for each in (section.id, field.id) for roll in rules.rolls_for.get(each, ())))
        for section, field in rules.game.placed()
    }


@lru_cache(maxsize=64)
def _parts_by_section(rules: Rules) -> dict[str, tuple[str, ...]]:
    by_field = _parts_by_field(rules)
    return {
        key: tuple(dict.fromkeys(part for field in section.fields for part in by_field[field.id]))
        for key, section in rules.sections.items()
    }
