"""A Percentile character."""

import math
from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from app.dice import Dice
from app.rules import Card, Meter, Prose, Refusal, Sheet, StatName, chances, distinct
from app.systems.percentile.checks import DIFFICULTY, EDGE, Check, Die, chance
from app.systems.percentile.stats import ABILITIES, modifier, rating

ARMOUR = {"none": 0, "light": 5, "medium": 10, "heavy": 15, "superheavy": 30}
Pool = Literal["body", "mind", "spirit"]
POOLS: dict[Pool, tuple[str, str]] = {
    "body": ("Constitution", "Size"),
    "mind": ("Intelligence", "Wisdom"),
    "spirit": ("Power", "Charisma"),
}
Stat = Annotated[int, Field(ge=0, le=9999)]


class PercentileSheet(Sheet):
    version = 1
    check_choices = (DIFFICULTY, EDGE)

    level: int = Field(1, ge=-1, le=999)
    die: Die = "d100"
    abilities: dict[str, Stat] = dict.fromkeys(ABILITIES, 50)
    skills: dict[StatName, Stat] = Field({}, max_length=100)
    # Wounds are kept, and not what is left, so that a pool follows its abilities while a hero is being made.
    wounds: dict[Pool, Annotated[int, Field(ge=0, le=1_000_000)]] = dict.fromkeys(POOLS, 0)
    maximums: dict[Pool, Annotated[int, Field(ge=1, le=1_000_000)]] = {}
    armour: Literal["none", "light", "medium", "heavy", "superheavy"] = "none"
    description: Prose = ""
    gear: Prose = ""
    notes: Prose = ""

    @model_validator(mode="after")
    def _names_are_sound(self) -> Self:
        if self.abilities.keys() != ABILITIES.keys():
            raise ValueError(f"Each of the abilities takes a number. They are {', '.join(ABILITIES)}")
        distinct(self.abilities, self.skills)
        return self

    @property
    def stats(self) -> dict[str, int]:
        return self.abilities | self.skills

    def suggested(self, pool: Pool) -> int:
        return max(1, math.ceil(sum(self.abilities[name] for name in POOLS[pool]) / 10))

    def meters(self) -> tuple[Meter, ...]:
        return tuple(self._pool(pool) for pool in POOLS)

    def _pool(self, pool: Pool) -> Meter:
        maximum = self.maximums.get(pool) or self.suggested(pool)
        return Meter(pool, pool.title(), max(0, maximum - self.wounds.get(pool, 0)), maximum)

    def with_meter(self, meter: Meter, value: int) -> Self:
        if value == meter.value:
            return self
        return self.edited("wounds", meter.id, min(meter.maximum, max(0, meter.maximum - value)))

    def check(self, stat: str, picks: Mapping[str, str], dice: Dice) -> Card:
        value = self.stats.get(stat)
        if value is None:
            raise Refusal(f"The sheet has no ability or skill called “{stat}”.")
        return Check(value, self.die, picks["difficulty"], picks["edge"]).roll(stat, dice)

    def readings(self) -> dict[str, Any]:
        stats = self.stats.items()
        return {
            "chances": {name: chances(self.check_choices, partial(chance, n, self.die)) for name, n in stats},
            "modifiers": {name: modifier(value) for name, value in stats},
            "ratings": {name: rating(value) for name, value in stats},
            "hints": ABILITIES,
            "suggested": {pool: self.suggested(pool) for pool in POOLS},
            "armours": ARMOUR,
        }
