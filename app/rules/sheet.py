"""A character sheet: the only stored data that a rule system owns."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from app.rules.choice import Choice
from app.rules.refusal import Refusal
from app.rules.validation import refusal_for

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
        if (folded := name.casefold()) in seen:
            raise ValueError(f"{name} is already on the sheet")
        seen.add(folded)


class Sheet(BaseModel, ABC):
    model_config = ConfigDict(frozen=True, extra="forbid")

    version: ClassVar[int]
    passing: ClassVar[tuple[str, ...]] = ()
    """The fields that play changes: wounds, conditions and the like."""
    harm: ClassVar[tuple[str, ...]] = ()
    """Those of them that follow from one another, as death from wounds. None is taken back if another has changed."""
    story: ClassVar[tuple[str, ...]] = ()
    """The fields of free text, which the page shows below the game's own template."""
    announced: ClassVar[tuple[str, ...]] = ()
    """The fields that the log tells the table of when a player changes them."""
    extra_stats: ClassVar[str | None] = None
    """The list that a campaign's own stats go on."""
    untrained: ClassVar[str | None] = None
    """The stat that is rolled, with no bonus, in place of one that the sheet lacks."""

    def model_post_init(self, context: Any, /) -> None:
        # Nothing asks which fields were given, and the set of them takes as much memory as the sheet.
        self.model_fields_set.clear()

    @property
    @abstractmethod
    def stats(self) -> Mapping[str, int]:
        """All that a check can be made on."""

    @abstractmethod
    def chance(self, stat: str, picks: Mapping[str, str], luck: bool = False) -> float | None:
        """The exact chance of a check, or None if the rules allow no such roll."""

    def choices(self) -> tuple[Choice, ...]:
        """What a player settles before a check."""
        return ()

    def readings(self, house_rules: Mapping[str, str]) -> dict[str, Any]:
        """What the sheet shows beside its fields, as JSON: chances, ratings, totals."""
        return {}

    def actions(self, house_rules: Mapping[str, str]) -> dict[str, Any]:
        """What the game's template needs to offer this character's moves, as JSON."""
        return {}

    def meters(self) -> tuple[Meter, ...]:
        return ()

    def with_meter(self, meter: Meter, value: int) -> Self:
        """The sheet with this meter as near to `value` as the rules allow."""
        return self

    def revived(self) -> Self:
        """The sheet alive again, if it was dead. Healing the dead asks first, and then does this."""
        return self

    def tags(self) -> list[str]:
        """What anyone could see of its state, such as Prone or Dead."""
        return []

    @property
    def takes_turns(self) -> bool:
        return True

    @property
    def in_peril(self) -> bool:
        """Whether it has rolls to make that the end of a fight does not stop."""
        return False

    @property
    def may_die(self) -> bool:
        """Whether passing time could kill it. While it could, only the GM moves the story clock."""
        return self.in_peril

    @property
    def minds_time(self) -> bool:
        return self.in_peril

    def exported(self, clock: int) -> Self:
        """For a character file: times on the story clock become the seconds that are left."""
        return self

    def imported(self, clock: int) -> Self:
        """The reverse of `exported`, on the clock of the campaign that it joins."""
        return self

    def fresh(self) -> Self:
        """A copy with none of what has happened to it in play."""
        fields = type(self).model_fields
        return self.model_copy(update={name: fields[name].get_default() for name in self.passing})

    def starting_value(self, field: str, key: str) -> object:
        """What a new key on one of the lists starts as."""
        return 0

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

    def stat(self, name: str) -> int:
        if name not in self.stats:
            raise Refusal(f"The sheet has nothing to roll called “{name}”.")
        return self.stats[name]

    def rollable(self, stat: str) -> str:
        """The stat itself if the sheet has it, or else the game's roll with no bonus."""
        return stat if stat in self.stats else self.untrained or stat

    def edited(self, field: str, key: str | None, value: object, part: str | None = None) -> Self:
        """Set a field, a meter, a key of a list, or a part of that key. `None` takes a key off its list."""
        meter = self.meter(field)
        try:
            if meter:
                return self._with_exactly(meter, _READING.validate_python(value))
            return self._keeping_points(self.model_validate(self._fields_with(field, key, value, part)))
        except ValidationError as error:
            raise refusal_for(error.errors(), type(self), meter.label if meter else "") from error

    def extended(self, field: str, key: str) -> Self:
        if isinstance(items := getattr(self, field, None), dict) and key in items:
            raise Refusal(f"{key} is already on the sheet.")
        return self.edited(field, key, self.starting_value(field, key))

    def checked(self) -> Self:
        """A move can push a number past what could be read back from the database."""
        try:
            self.model_validate(self.model_dump())
        except ValidationError as error:
            raise refusal_for(error.errors(), type(self)) from error
        return self

    def _keeping_points(self, edited: Self) -> Self:
        """A lowered maximum takes its meter down to it at most. A raised one gets nobody back on their feet."""
        for now in edited.meters():
            was = self.meter(now.id)
            if was and (now.maximum < was.maximum or (now.maximum > was.maximum and was.value <= 0)):
                value = min(was.value, now.maximum)
                # Set from below, since a game takes a fall for a wound, which would end being stable.
                edited = edited.with_meter(now._replace(value=value - 1), value)
        return edited

    def _with_exactly(self, meter: Meter, value: int) -> Self:
        sheet = self.with_meter(meter, value).checked()
        nearest = sheet.meter(meter.id)
        if nearest and nearest.value != value:
            raise Refusal(f"{meter.label} cannot go past {nearest.value}.")
        return sheet

    def _fields_with(self, field: str, key: str | None, value: object, part: str | None) -> dict[str, Any]:
        fields = self.model_dump()
        if field not in fields:
            raise Refusal(f"The sheet has no field “{field}”. It has: {', '.join(fields)}.")
        if isinstance(fields[field], dict) != (key is not None):
            raise Refusal(f"“{field}” {'needs a' if key is None else 'takes no'} key.")
        if key is None:
            fields[field] = value
        elif part is not None:
            if not isinstance(fields[field].get(key), dict):
                raise Refusal(f"The sheet has no {key} with parts to change.")
            fields[field][key][part] = value
        elif value is None:
            fields[field].pop(key, None)
        else:
            fields[field][key] = value
        return fields
