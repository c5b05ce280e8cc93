"""A character sheet: the only stored data that a rule system owns."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from app.dice import Translations
from app.i18n import _
from app.rules.choice import Choice
from app.rules.refusal import Refusal
from app.rules.roster import RosterColumn
from app.rules.terms import NO_TERMS, Terms
from app.rules.validation import refusal_for

_METER_VALUE = TypeAdapter[int](Annotated[int, Field(ge=-1_000_000, le=1_000_000)])
_HEALTH = (_("Down"), _("Badly hurt"), _("Hurt"), _("Unhurt"))


class Meter(NamedTuple):
    """Something that runs down in play, such as hit points."""

    id: str
    label: str
    value: int
    maximum: int
    on_token: bool = True
    """Whether it shows on tokens, in the tracker and at the top of the sheet."""
    vital: bool = True
    """Whether it counts towards the character's health."""
    bar: bool = False
    """Whether tokens give it a bar of its own, beside the ring that shows their health."""


def distinct(*lists: Iterable[str], terms: Terms = NO_TERMS) -> None:
    """For a sheet's validator: raise if a name occurs twice in the lists, whatever its case."""
    seen = set()
    for name in chain(*lists):
        if (folded := name.casefold()) in seen:
            raise ValueError(_("{name} is already on the sheet.", name=terms.label(name)))
        seen.add(folded)


class Sheet(BaseModel, ABC):
    model_config = ConfigDict(frozen=True, extra="forbid")

    version: ClassVar[int]
    passing: ClassVar[tuple[str, ...]] = ()
    """The fields that play changes: wounds, conditions and the like."""
    harm: ClassVar[tuple[str, ...]] = ()
    """The `passing` fields that depend on each other, such as wounds and death. Undo restores all of them or none."""
    story: ClassVar[tuple[str, ...]] = ()
    """The fields of free text, which the page shows below the game's own template."""
    announced: ClassVar[tuple[str, ...]] = ()
    """The fields that are logged when a player edits them."""
    extra_stats: ClassVar[str | None] = None
    """The field to which a campaign's own stats are added."""
    untrained: ClassVar[str | None] = None
    """The stat that is rolled, with no bonus, in place of one that the sheet lacks."""
    sections_in_readings: ClassVar[bool] = False
    """Whether the `sections` of its readings lay the sheet out, as in a game that the campaign defines."""
    game_terms: ClassVar[Terms] = NO_TERMS
    """The stored names that the game itself defines, which each reader sees in their own language."""

    @classmethod
    def upgrade(cls, fields: dict[str, Any], version: int) -> dict[str, Any]:
        """The JSON of a sheet that was stored at an older `version`, as the next version has it."""
        return fields

    @property
    @abstractmethod
    def stats(self) -> Mapping[str, int]:
        """The value of everything that a check can be made on, by name."""

    @abstractmethod
    def chance(self, stat: str, picks: Mapping[str, str], luck: bool = False) -> float | None:
        """The exact chance of a check, or None if the rules allow no such roll."""

    def outcomes(self, stat: str, picks: Mapping[str, str]) -> list[str]:
        """For a check that one chance does not describe: each outcome with its chance, in words."""
        return []

    def terms(self, stat: str, choices: Sequence[Choice], picks: Mapping[str, str]) -> list[str]:
        """For the prompt of an asked-for check: what the GM picked among `choices`, and any cost, in words."""
        return [choice.in_words(picks[choice.id]) for choice in choices if picks[choice.id] != choice.default]

    def named_values(self) -> Mapping[str, int | str]:
        """What a roll can name after @: numbers, or dice notation. A meter goes by its label or its id."""
        values: dict[str, int | str] = dict(self.stats)
        for meter in self.meters():
            for name in (str(meter.label), meter.id):
                values.setdefault(name, meter.value)
        return values

    def as_opponent(self) -> Self:
        """The sheet as a non-player character gets it, where the game gives those a shorter one."""
        return self

    def as_hero(self) -> Self:
        """The reverse of `as_opponent`, for a character who is given to the players."""
        return self

    @classmethod
    def is_prose(cls, path: Sequence[str]) -> bool:
        """Whether these keys lead to free text, which is saved as it is typed."""
        return len(path) == 1 and path[0] in cls.story

    def choices(self) -> tuple[Choice, ...]:
        """The choices that a player makes before a check."""
        return ()

    def readings(self, house_rules: Mapping[str, str]) -> dict[str, Any]:
        """Derived values for the sheet's template, as JSON: chances, ratings, totals."""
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
        """Labels for the states that anyone can see, such as Prone or Dead."""
        return []

    @property
    def is_dead(self) -> bool:
        return False

    @property
    def is_blank(self) -> bool:
        """Whether it has still to be filled in. It then opens on the Stats tab, if the game has one."""
        return self == type(self)()

    @property
    def depleted(self) -> bool:
        """Whether any vital meter is at 0 or less."""
        return self.health_level() == 0

    @property
    def takes_turns(self) -> bool:
        return True

    @property
    def in_peril(self) -> bool:
        """Whether the character must go on rolling, as against death, even after a fight ends."""
        return False

    @property
    def may_die(self) -> bool:
        """Whether passing time could kill the character. If so, only the GM moves the story clock."""
        return self.in_peril

    @property
    def minds_time(self) -> bool:
        """Whether `Referee.time_passes` must be called for the character when the story clock moves."""
        return self.in_peril

    def exported(self, clock: int) -> Self:
        """The sheet as a character file holds it: each time on the story clock becomes the seconds left."""
        return self

    def imported(self, clock: int) -> Self:
        """The reverse of `exported`, on the clock of the campaign that it joins."""
        return self

    def require_typeable(self) -> None:
        """Refuse a sheet from a file that has a value which the model allows and an edit would not."""

    def unplaced(self) -> list[str]:
        """The names of the values that the sheet holds and its game has no field for."""
        return []

    @classmethod
    def roster_columns(cls) -> Sequence[RosterColumn] | None:
        """With None, they are worked out from the model's fields."""
        return None

    def printed(self, house_rules: Mapping[str, str]) -> dict[str, Any]:
        """The `readings` for the game's print.html."""
        return self.readings(house_rules)

    def fresh(self) -> Self:
        """A copy with the `passing` fields back at their defaults."""
        fields = type(self).model_fields
        return self.model_copy(update={name: fields[name].get_default() for name in self.passing})

    def starting_value(self, field: str, key: str) -> object:
        """The value that `key` starts with when it is added to the list in `field`."""
        return 0

    def health_share(self) -> float:
        """How full the lowest vital meter is."""
        return min((meter.value / meter.maximum for meter in self.meters() if meter.vital), default=1)

    def health_level(self) -> int:
        """By the lowest vital meter: 0 if it is empty, 1 if it is at most half full, 2 if it is not full, else 3."""
        worst = self.health_share()
        return 0 if worst <= 0 else 1 if worst <= 0.5 else 2 if worst < 1 else 3

    def health(self) -> str:
        """The meters in a word, for viewers who may not see the numbers."""
        return _HEALTH[self.health_level()]

    def meter(self, meter_id: str) -> Meter | None:
        return next((meter for meter in self.meters() if meter.id == meter_id), None)

    def value_translations(self) -> Translations:
        """The names of `named_values` in other languages, which a roll can use too."""
        return self.game_terms

    def stat(self, name: str) -> int:
        if (value := self.stats.get(name)) is None:
            raise Refusal(_("The sheet has nothing to roll called “{name}”.", name=self.game_terms.label(name)))
        return value

    def rollable(self, stat: str) -> str:
        """The stat itself if the sheet has it, or else the game's roll with no bonus."""
        return stat if stat in self.stats else self.untrained or stat

    def edited(self, field: str, key: str | None, value: object, part: str | None = None) -> Self:
        """Set a field, a meter, a key of a list, or a part of that key. `None` takes a key off its list."""
        meter = None if part else self.meter(field)
        try:
            if meter:
                return self._with_exactly(meter, _METER_VALUE.validate_python(value))
            return self._keeping_points(self.model_validate(self.fields_with(field, key, value, part)))
        except ValidationError as error:
            raise refusal_for(error.errors(), type(self), meter.label if meter else "") from error

    def extended(self, field: str, key: str) -> Self:
        """The sheet with a new key on the list in `field`."""
        if isinstance(items := getattr(self, field, None), dict) and key in items:
            raise Refusal(_("{name} is already on the sheet.", name=self.game_terms.label(key)))
        return self.edited(field, key, self.starting_value(field, key))

    def checked(self) -> Self:
        """Validate the sheet again. A move can push a number past the bounds that loading it would check."""
        try:
            self.model_validate(self.model_dump())
        except ValidationError as error:
            raise refusal_for(error.errors(), type(self)) from error
        return self

    def _keeping_points(self, edited: Self) -> Self:
        """Keep each meter's value when an edit lowers its maximum, or raises it while the meter is empty."""
        before = {meter.id: meter for meter in self.meters()}
        for now in edited.meters():
            was = before.get(now.id)
            if was and (now.maximum < was.maximum or (now.maximum > was.maximum and was.value <= 0)):
                value = min(was.value, now.maximum)
                # Present the change as healing. A game would treat a drop as a wound, which ends being stable.
                edited = edited.with_meter(now._replace(value=value - 1), value)
        return edited

    def _with_exactly(self, meter: Meter, value: int) -> Self:
        sheet = self.with_meter(meter, value).checked()
        nearest = sheet.meter(meter.id)
        if nearest and nearest.value != value:
            raise Refusal(_("{meter} cannot go past {value}.", meter=meter.label, value=nearest.value))
        return sheet

    def fields_with(self, field: str, key: str | None, value: object, part: str | None) -> dict[str, Any]:
        """The sheet's fields after an edit, for `edited` to validate."""
        fields = self.model_dump()
        if field not in fields:
            names = ", ".join(fields)
            raise Refusal(_("The sheet has no field “{field}”. It has: {fields}.", field=field, fields=names))
        is_list = isinstance(fields[field], dict)
        if is_list and key is None:
            raise Refusal(_("“{field}” needs a key.", field=field))
        if not is_list and key is not None:
            raise Refusal(_("“{field}” takes no key.", field=field))
        if key is None:
            fields[field] = value
        elif part is not None:
            if not isinstance(fields[field].get(key), dict):
                raise Refusal(_("The sheet has no {key} with parts to change.", key=key))
            fields[field][key][part] = value
        elif value is None:
            fields[field].pop(key, None)
        else:
            fields[field][key] = value
        return fields


@lru_cache(maxsize=64)
def prose_fields(sheet: type[Sheet]) -> set[str]:
    """The fields that hold free text, which can be long."""
    return {name for name in sheet.model_fields if sheet.is_prose([name])}
