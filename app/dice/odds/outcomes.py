"""The exact chance of each named outcome of a roll."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from app.dice.conditions import Condition, is_met
from app.dice.limits import TooMuchForOdds
from app.dice.odds.expressions import total_spread
from app.dice.odds.spread import UNBOUNDED
from app.dice.odds.work import TooMuchWork, Work
from app.dice.parser import parse_notation


class OutcomeOdds(NamedTuple):
    chances: tuple[Fraction, ...]
    """For each condition, the chance that it is the first to be met."""
    low: int | None
    high: int | None
    """The range of `sum_of` the roll. None where explosions leave it unbounded."""
    mean: Fraction


def outcome_odds(notation: str, conditions: Sequence[Condition]) -> OutcomeOdds:
    """Takes a filled-in `Formula`. Raises `TooMuchForOdds` past the limit on work, and `DiceError` for a bad roll."""
    expression, work = parse_notation(notation), Work()
    chances = [Fraction(0)] * len(conditions)
    try:
        total = total_spread(expression.tree, work)
        for value, chance in work.chances(total.die()).items() if conditions else ():
            success = bool(value) if expression.test else None
            for index, condition in enumerate(conditions):
                if is_met(condition, value, success):
                    chances[index] += chance
                    break
    except (TooMuchWork, RecursionError):
        raise TooMuchForOdds from None
    assert total.mean is not None
    low, high = (None if abs(end) == UNBOUNDED else int(end) for end in (total.low, total.high))
    return OutcomeOdds(tuple(chances), low, high, total.mean)
