"""Conditions that name a roll's outcome: bands of its total, its test, or the faces of its dice."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from app.dice.arithmetic import round_half_up
from app.dice.result import Roll
from app.dice.roller import Dice, roll_notation

Among = Literal["kept", "rolled", "all"]
"""The dice that are looked at: those kept in the first dice term, all of that term's, or every die of the roll."""


class Condition(NamedTuple):
    """It is met if all its parts are. One with no parts is always met."""

    at_least: int | None = None
    at_most: int | None = None
    success: bool | None = None
    """For a test such as 1d100<=45: whether it must pass or fail."""
    alike: int = 0
    """At least this many dice show one face, whichever it is. A d100 counts as its two digits."""
    face: int | None = None
    times: int = 1
    """At least this many dice show `face`."""
    among: Among = "kept"


def sum_of(rolled: Roll) -> int:
    """The number that bands apply to: the total, or for a test its left side."""
    return round_half_up(rolled.test.value) if rolled.test else rolled.total


def roll_outcome(notation: str, conditions: Sequence[Condition], dice: Dice) -> tuple[Roll, int | None]:
    """Roll a filled-in `Formula`. Also returns the index of the first condition that is met."""
    rolled = roll_notation(notation, dice)
    met = (index for index, each in enumerate(conditions) if is_met(each, sum_of(rolled), rolled.success))
    return rolled, next(met, None)


def is_met(condition: Condition, total: int, success: bool | None) -> bool:
    return (
        (condition.at_least is None or total >= condition.at_least)
        and (condition.at_most is None or total <= condition.at_most)
        and condition.success in (None, success)
    )
