"""The sheet of a game that a campaign defines.

It holds only what was typed or happened, under the fields' ids. Nothing is taken off it when the game changes.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, StringConstraints, model_validator

from app.dice import DiceError, Translations
from app.rules import Choice, Meter, Prose, Refusal, RosterColumn, Sheet, _
from app.systems.custom import buttons, printing, readings, roster, sheet_edits, transfer
from app.systems.custom.asks import answers_in_words, ask_readings
from app.systems.custom.cached_readings import CachedReadings
from app.systems.custom.definition import MAX_NUMBER, ListField, MeterField, Number
from app.systems.custom.health import HEALTH, HealthNames
from app.systems.custom.rules import Rules
from app.systems.custom.symbols import Symbol
from app.systems.custom.values import Subject, Values

MAX_VALUES, MAX_ROWS_IN_ALL, MAX_TEXT, MAX_TEXT_IN_ALL = 2_000, 400, 10_000, 100_000

_Key = Annotated[str, StringConstraints(pattern=r"^[a-z0-9_]{1,50}$")]
_Count = Annotated[int, Field(ge=0, le=2 * MAX_NUMBER)]
_Short = Annotated[Prose, Field(max_length=2_000)]
_Row = Annotated[dict[_Key, Annotated[Number, Field(strict=True)] | _Short], Field(max_length=100)]
_BOUNDED = Field(max_length=MAX_VALUES)


class CustomSheet(Sheet):
    """Each definition has a subclass of its own, from `sheet_for`."""

    version = 1
    passing = ("lost", "ticked")
    story = ("notes",)
    sections_in_readings = True
    rules: ClassVar[Rules]
    cached: ClassVar[CachedReadings]

    opponent: bool = False
    full: bool = False
    """Whether an opponent has the heroes' sheet."""
    numbers: Annotated[dict[_Key, Number], _BOUNDED] = {}
    overrides: Annotated[dict[_Key, Number], _BOUNDED] = {}
    """Numbers in place of a formula's value, or of a meter's maximum."""
    lost: Annotated[dict[_Key, _Count], _BOUNDED] = {}
    """How far each meter is below its maximum."""
    ticked: Annotated[dict[_Key, _Count], _BOUNDED] = {}
    picked: Annotated[dict[_Key, _Key], _BOUNDED] = {}
    texts: Annotated[dict[_Key, Annotated[Prose, Field(max_length=MAX_TEXT)]], _BOUNDED] = {}
    dice: Annotated[dict[_Key, _Short], _BOUNDED] = {}
    """Formulas, which name values by their `Symbol.key`. So do those in `rows`."""
    rows: Annotated[dict[_Key, dict[sheet_edits.RowName, _Row | None]], _BOUNDED] = {}
    """By list, row and column. None is a starting row that was taken off."""
    notes: Prose = ""

    @model_validator(mode="after")
    def _within_limits(self) -> Self:
        rows = [row or {} for own in self.rows.values() for row in own.values()]
        if len(rows) > MAX_ROWS_IN_ALL:
            raise ValueError(_("A sheet’s lists can have at most {limit} rows in all.", limit=MAX_ROWS_IN_ALL))
        cells = (cell for row in rows for cell in row.values() if isinstance(cell, str))
        if sum(map(len, (*self.texts.values(), *self.dice.values(), *cells))) > MAX_TEXT_IN_ALL:
            raise ValueError(_("A sheet’s fields can hold at most {limit:,} characters in all.", limit=MAX_TEXT_IN_ALL))
        return self

    @property
    def is_short(self) -> bool:
        return self.opponent and not self.full

    @property
    def is_blank(self) -> bool:
        """An opponent is ready to play with the game's usual values."""
        typed = (self.numbers, self.overrides, self.picked, self.texts, self.dice, self.rows)
        return not (self.opponent or any(typed))

    @property
    def shown(self) -> frozenset[str]:
        """The ids of the fields and rolls that are on this sheet. The others have their values all the same."""
        return self.rules.on_sheet[self.is_short]

    def as_opponent(self) -> Self:
        """A hero's sheet stays the full one if the short one would hide any of its values."""
        full = self.full or (not self.opponent and transfer.has_a_heros_values(Values(self)))
        return self.model_copy(update={"opponent": True, "full": full})

    def as_hero(self) -> Self:
        return self.model_copy(update={"opponent": False, "full": False})

    @classmethod
    def is_prose(cls, path: Sequence[str]) -> bool:
        return path[:1] == ["texts"] or super().is_prose(path)

    @property
    def stats(self) -> Mapping[str, int]:
        """The roll buttons. They have no one value each."""
        return dict.fromkeys(buttons.by_label(Values(self)), 0)

    def chance(self, stat: str, picks: Mapping[str, str], luck: bool = False) -> float | None:
        values = Values(self)
        button = None if luck else buttons.by_label(values).get(stat)
        return None if button is None else buttons.chances(values, button, picks).success

    def outcomes(self, stat: str, picks: Mapping[str, str]) -> list[str]:
        values = Values(self)
        if (button := buttons.by_label(values).get(stat)) is None:
            return []
        return buttons.chances_in_words(buttons.chances(values, button, picks))

    def terms(self, stat: str, choices: Sequence[Choice], picks: Mapping[str, str]) -> list[str]:
        if (button := buttons.by_label(Values(self)).get(stat)) is None:
            return []
        answers, spent = list(answers_in_words(self.rules, button.roll.id, picks)), button.roll.spend
        if spent and spent in self.shown:
            answers.append(_("spends {name}", name=self.rules.fields[spent].name))
        return answers

    def value_translations(self) -> Translations:
        return HealthNames(any(field.name is HEALTH for field in self.rules.fields.values()))

    def named_values(self) -> Mapping[str, int | str]:
        """The fields, and each row of a list, which stands for its first number or dice."""
        values, named = Values(self), dict[str, int | str]()
        for name, symbol in self.rules.sheet_scope.by_name.items():
            with suppress(DiceError):
                named[name] = values.of(symbol)
        for field in (field for field in self.rules.fields.values() if isinstance(field, ListField)):
            column = next((column for column in field.columns if column.kind != "text"), None)
            for row in values.rows(field):
                with suppress(DiceError):
                    if column and row not in named:
                        named[row] = values.of(Symbol("column", field.id, column.id), Subject(row))
        return named

    def readings(self, house_rules: Mapping[str, str]) -> dict[str, Any]:
        return {"sections": self.cached.sections(self)}

    def actions(self, house_rules: Mapping[str, str]) -> dict[str, Any]:
        return {"groups": readings.button_groups(self.cached.sections(self)), "asks": ask_readings(self.rules)}

    def meters(self) -> tuple[Meter, ...]:
        return self.cached.meters(self)

    def with_meter(self, meter: Meter, value: int) -> Self:
        lowest = self.rules.field(meter.id, MeterField).minimum
        lost = meter.maximum - min(max(value, lowest), meter.maximum)
        others = {key: points for key, points in self.lost.items() if key != meter.id}
        return self.model_copy(update={"lost": others | {meter.id: lost} if lost else others})

    def tags(self) -> list[str]:
        return [_("Down")] if self.lost and self.depleted else []

    @property
    def takes_turns(self) -> bool:
        """A hero who is down keeps their turn, since many games have them roll on it."""
        return not (self.opponent and self.lost and self.depleted)

    def exported(self, clock: int) -> Self:
        """A sheet that would pass its limits with the usual values written out goes without them."""
        with suppress(Refusal):
            return self.model_copy(update=transfer.with_usual_values(Values(self))).checked()
        return self

    def imported(self, clock: int) -> Self:
        return self.model_copy(update=transfer.without_usual_values(Values(self)))

    def require_typeable(self) -> None:
        transfer.require_typeable(Values(self))

    def unplaced(self) -> list[str]:
        return transfer.unplaced(Values(self))

    @classmethod
    def roster_columns(cls) -> Sequence[RosterColumn]:
        return list(roster.columns(cls.rules))

    def printed(self, house_rules: Mapping[str, str]) -> dict[str, Any]:
        return printing.on_paper(Values(self))

    def fields_with(self, field: str, key: str | None, value: object, part: str | None) -> dict[str, Any]:
        if field in ("notes", "full"):
            return super().fields_with(field, key, value, part)
        return self.model_dump() | sheet_edits.changes(Values(self), field, key, value, part)

    def extended(self, field: str, key: str) -> Self:
        return self.edited(field, key, {})


def sheet_for(rules: Rules) -> type[CustomSheet]:
    """The class of one definition's sheets."""
    sheet: type[CustomSheet] = type(CustomSheet.__name__, (CustomSheet,), {"rules": rules, "__module__": __name__})
    sheet.cached = CachedReadings(sheet)
    return sheet
