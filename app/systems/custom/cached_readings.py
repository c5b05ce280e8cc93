"""Sheets' readings, of which an edit works out again only those that depend on what it changed."""

from functools import lru_cache
from typing import TYPE_CHECKING

from app.rules import Meter
from app.systems.custom import readings
from app.systems.custom.inputs import Dependencies, Inputs
from app.systems.custom.readings import Reading
from app.systems.custom.values import MAX_STEPS, Values

if TYPE_CHECKING:
    from app.systems.custom.sheet import CustomSheet


class CachedReadings:
    """For the sheets of one definition, so the caches go when it does.

    Each result is worked out from its key alone, and so cannot be stale. Results are shared, so never modify one.
    """

    def __init__(self, sheet_class: type["CustomSheet"]) -> None:
        self._sheet_class, self._rules = sheet_class, (rules := sheet_class.rules)
        self._inputs = Dependencies(rules).inputs
        # A field's own id, and those of the rolls that can have buttons beside it.
        self._field_parts = {
            field.id: (field.id, *(r.id for each in (section.id, field.id) for r in rules.rolls_for.get(each, ())))
            for section, field in rules.game.placed()
        }
        self._section_parts = {
            key: tuple(dict.fromkeys(part for field in section.fields for part in self._field_parts[field.id]))
            for key, section in rules.sections.items()
        }
        self._meter_parts = tuple(field.id for field in rules.meters)
        self._section = lru_cache(maxsize=500)(self._read_section)
        self._field = lru_cache(maxsize=2_000)(self._read_field)
        self._meters = lru_cache(maxsize=500)(self._read_meters)

    def sections(self, sheet: "CustomSheet") -> dict[str, Reading]:
        """Gives what `readings.sections` does, though a sheet with too many large rolls may show more chances."""
        found, steps = {}, 0
        for key, parts in self._section_parts.items():
            section, taken = self._section(self._inputs(sheet, parts), key, steps < MAX_STEPS)
            steps += taken
            if section["fields"]:
                found[key] = section
        return found

    def meters(self, sheet: "CustomSheet") -> tuple[Meter, ...]:
        return self._meters(self._inputs(sheet, self._meter_parts))

    def _read_section(self, inputs: Inputs, section_id: str, with_chances: bool) -> tuple[Reading, int]:
        """With the steps that its chances took."""
        sheet, section = inputs.as_sheet(self._sheet_class), self._rules.sections[section_id]
        fields, steps = [], 0
        for field in readings.listed(sheet, section):
            own = self._inputs(sheet, self._field_parts[field.id])
            reading, taken = self._field(own, section_id, field.id, with_chances and steps < MAX_STEPS)
            fields.append(reading)
            steps += taken
        return {"name": section.name, "fields": fields}, steps

    def _read_field(self, inputs: Inputs, section_id: str, field_id: str, with_chances: bool) -> tuple[Reading, int]:
        values = Values(inputs.as_sheet(self._sheet_class), with_chances)
        field = self._rules.fields.get(field_id) or self._rules.rolls[field_id]
        return readings.field_reading(values, self._rules.sections[section_id], field), values.steps

    def _read_meters(self, inputs: Inputs) -> tuple[Meter, ...]:
        values = Values(sheet := inputs.as_sheet(self._sheet_class))
        return tuple(readings.meter(values, field) for field in self._rules.meters if field.id in sheet.shown)
