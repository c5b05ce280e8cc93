"""The numbers of the task roll, which saving throws, attacks and initiative use too."""

from fractions import Fraction

from app.dice import Dice, Face
from app.rules import Choice, OddsQuery, _

TARGET = 8
MODIFIERS = {"easy": 2, "normal": 0, "hard": -2, "extreme": -4}
KIND = Choice("kind", _("Kind of roll"), {"task": _("Task"), "save": _("Saving throw")}, "task")
_MINIMUMS = {"none": _("Anyone")} | {str(bonus): _("+{bonus} or better", bonus=bonus) for bonus in range(1, 11)}
MINIMUM = Choice("minimum", _("Restricted to"), _MINIMUMS, "none")

# How many of the 36 rolls of 2d6 come to 2 or more, to 3 or more, and so on up to 13.
_AT_LEAST = (36, 35, 33, 30, 26, 21, 15, 10, 6, 3, 1, 0)


def successes(modifier: int) -> int:
    """How many of the 36 rolls of 2d6 succeed with this modifier."""
    return _AT_LEAST[min(max(TARGET - modifier, 2), 13) - 2]


def chance(modifier: int, tries: int = 1) -> float:
    """The chance that at least one of `tries` rolls succeeds."""
    rolls: int = 36**tries
    failures: int = (36 - successes(modifier)) ** tries
    return (rolls - failures) / rolls


class TaskOdds(OddsQuery):
    modifier: int = 0

    def success(self) -> Fraction:
        return Fraction(successes(self.modifier), 36)


def d6(count: int, dice: Dice) -> list[Face]:
    return [Face(dice(6), 6) for _ in range(count)]
