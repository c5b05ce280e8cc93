"""The numbers of the task roll, which saving throws, attacks and initiative use too."""

from fractions import Fraction
from functools import lru_cache

from app.dice import Dice, Face
from app.rules import Choice, OddsQuery

TARGET = 8
MODIFIERS = {"easy": 2, "normal": 0, "hard": -2, "extreme": -4}
DIFFICULTY = Choice("difficulty", "Difficulty", {name: name.title() for name in MODIFIERS}, "normal", sways=True)
KIND = Choice("kind", "Kind of roll", {"task": "Task", "save": "Saving throw"}, "task")
MINIMUM = Choice(
    "minimum", "Restricted to", {"none": "Anyone"} | {str(n): f"+{n} or better" for n in range(1, 11)}, "none"
)


@lru_cache(maxsize=256)
def chance(modifier: int) -> Fraction:
    faces = range(1, 7)
    return Fraction(sum(first + second + modifier >= TARGET for first in faces for second in faces), 36)


class TaskOdds(OddsQuery):
    modifier: int = 0

    def success(self) -> Fraction:
        return chance(self.modifier)


def d6(count: int, dice: Dice) -> list[Face]:
    return [Face(dice(6), 6) for _ in range(count)]
