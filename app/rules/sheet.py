"""A character sheet: the only stored data that a rule system owns."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from app.dice import Dice
from app.rules.card import Card
from app.rules.choice import Choice
from app.rules.refusal import Refusal, explain

_READING = TypeAdapter[int](Annotated[int, Field(ge=-1_000_000, le=1_000_000)])


class Meter(NamedTuple):
    """Something that runs down in play, such as hit points."""

    id: str
    label: str
    value: int
    maximum: int


def distinct(*lists: Iterable[str]) -> None:
    """A check names its stat, so no two on a sheet may share a name."""
    seen = set()
    for name in chain(*lists):
        if name.casefold() in seen:
            raise ValueError(f"{name} is already on the sheet")
        seen.add(name.casefold())


class Sheet(BaseModel, ABC):
    model_config = ConfigDict(frozen=True, extra="forbid")

    version: ClassVar[int]
    check_choices: ClassVar[tuple[Choice, ...]]

    @abstractmethod
    def meters(self) -> tuple[Meter, ...]: ...

    @abstractmethod
    def with_meter(self, meter: Meter, value: int) -> Self:
        """The sheet with this meter as near to `value` as the rules allow."""

    @abstractmethod
    def check(self, stat: str, picks: Mapping[str, str], dice: Dice) -> Card:
        """Roll the game's check on one stat, with a pick for each of `check_choices`."""

    @abstractmethod
    def readings(self) -> dict[str, Any]:
        """What the sheet shows beside its fields, as JSON: chances, ratings, totals."""

    def health(self) -> str:
        """The meters in a word, for those who may not see the numbers."""
        worst = min((meter.value / meter.maximum for meter in self.meters()), default=1)
        if worst <= 0:
            return "Down"
        if worst <= 0.5:
            return "Badly hurt"
        return "Hurt" if worst < 1 else "Unhurt"

    def meter(self, meter_id: str) -> Meter | None:
        return next((meter for meter in self.meters() if meter.id == meter_id), None)

    def edited(self, field: str, key: str | None, value: object) -> Self:
        """Set one field, one meter or one key of a list. `None` takes a key off its list."""
        try:
            if meter := self.meter(field):
                return self._with_exactly(meter, _READING.validate_python(value))
            return self.model_validate(self._fields_with(field, key, value))
        except ValidationError as error:
            raise Refusal(explain(error.errors())) from error

    def _with_exactly(self, meter: Meter, value: int) -> Self:
        sheet = self.with_meter(meter, value)
        nearest = sheet.meter(meter.id)
        if nearest and nearest.value != value:
            raise Refusal(f"{meter.label} cannot go past {nearest.value}.")
        return sheet

    def _fields_with(self, field: str, key: str | None, value: object) -> dict[str, Any]:
        fields = self.model_dump()
        if field not in fields:
            raise Refusal(f"The sheet has no field “{field}”. It has: {', '.join(fields)}.")
        if isinstance(fields[field], dict) != (key is not None):
            raise Refusal(f"“{field}” {'needs a' if key is None else 'takes no'} key.")
        if key is None:
            fields[field] = value
        elif value is None:
            fields[field].pop(key, None)
        else:
            fields[field][key] = value
        return fields
