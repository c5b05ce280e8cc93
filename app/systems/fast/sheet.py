"""A Fast RPG character."""

import math
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from app.dice import Dice
from app.rules import Card, Meter, Prose, Refusal, Sheet, StatName, chances, distinct
from app.systems.fast.aptitudes import APTITUDES, HARDY, QUICK
from app.systems.fast.tasks import DIFFICULTY, MODIFIERS, chance, task

ARMOUR = {"none": 0, "light": 2, "medium": 4, "heavy": 6}
Bonus = Annotated[int, Field(ge=-99, le=999)]
Bonuses = Annotated[dict[StatName, Bonus], Field(max_length=50)]


class FastSheet(Sheet):
    version = 1
    check_choices = (DIFFICULTY,)

    level: int = Field(5, ge=0, le=9999)
    aptitudes: dict[str, Bonus] = dict.fromkeys(APTITUDES, 0)
    custom: Bonuses = {}
    powers: Bonuses = {}
    # Wounds are kept, and not what is left, so that a new point in an aptitude brings its hit points along.
    wounds: int = Field(0, ge=0, le=2_000_000)
    max_hp: int | None = Field(None, ge=1, le=1_000_000)
    armour: Literal["none", "light", "medium", "heavy"] = "none"
    shield: bool = False
    initiative: StatName | None = None
    description: Prose = ""
    gear: Prose = ""
    notes: Prose = ""

    @model_validator(mode="after")
    def _names_are_sound(self) -> Self:
        if self.aptitudes.keys() != APTITUDES.keys():
            raise ValueError(f"Each of the common aptitudes takes a number. They are {', '.join(APTITUDES)}")
        distinct(self.aptitudes, self.custom, self.powers)
        if self.initiative is not None and self.initiative not in self.bonuses:
            raise ValueError(f"Initiative would use {self.initiative}, so that must be on the sheet")
        return self

    @property
    def bonuses(self) -> dict[str, int]:
        return self.aptitudes | self.custom | self.powers

    @property
    def formula_hp(self) -> int:
        return max(1, 2 * (self._aptitude_points + sum(self.aptitudes[name] for name in HARDY)))

    @property
    def points_spent(self) -> int:
        return self._aptitude_points + math.ceil(sum(self.powers.values()) / 2)

    @property
    def _aptitude_points(self) -> int:
        return sum(self.aptitudes.values()) + sum(self.custom.values())

    @property
    def initiative_aptitude(self) -> str:
        return self.initiative or max(QUICK, key=self.aptitudes.__getitem__)

    def meters(self) -> tuple[Meter, ...]:
        maximum = self.max_hp or self.formula_hp
        return (Meter("hp", "Hit points", maximum - self.wounds, maximum),)

    def with_meter(self, meter: Meter, value: int) -> Self:
        return self.edited("wounds", None, max(0, meter.maximum - value))

    def check(self, stat: str, picks: Mapping[str, str], dice: Dice) -> Card:
        bonus = self.bonuses.get(stat)
        if bonus is None:
            raise Refusal(f"The sheet has no aptitude or power called “{stat}”.")
        return task(stat, bonus, picks["difficulty"], dice)

    def readings(self) -> dict[str, Any]:
        return {
            "chances": {name: self._chances(bonus) for name, bonus in self.bonuses.items()},
            "hints": APTITUDES,
            "formula_hp": self.formula_hp,
            "points_spent": self.points_spent,
            "armours": ARMOUR,
            "protection": ARMOUR[self.armour] + self.shield,
            "initiative_aptitude": self.initiative_aptitude,
        }

    def _chances(self, bonus: int) -> dict[str, float]:
        return chances(self.check_choices, lambda difficulty: chance(bonus + MODIFIERS[difficulty]))
