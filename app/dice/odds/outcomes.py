"""The exact chance of each named outcome of a roll."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from app.dice.conditions import Condition, outcome_finder
from app.dice.limits import MAX_STEPS_FOR_A_ROLL, TooMuchForOdds
from app.dice.odds.expressions import spread_of, total_spread
from app.dice.odds.joint import roll_ways
from app.dice.odds.spread import UNBOUNDED
from app.dice.odds.ways import Ways, outcome_count, whole_weight
from app.dice.odds.work import TooMuchWork, Work
from app.dice.parser import parse_notation

_STEPS_FOR_A_CHARACTER = 200


class OutcomeOdds(NamedTuple):
    chances: tuple[Fraction, ...]
    """For each condition, the chance that it is the first to be met."""
    low: int | None
    high: int | None
    """The range of `sum_of` the roll. None where explosions leave it unbounded."""
    mean: Fraction
    steps: int
    """The work that this took, which is the same on every machine."""


def outcome_odds(notation: str, conditions: Sequence[Condition]) -> OutcomeOdds:
    """Takes a filled-in `Formula`. Raises `TooMuchForOdds` past the limit on work, and `DiceError` for a bad roll."""
    work, chances = Work(MAX_STEPS_FOR_A_ROLL), tuple[Fraction, ...]()
    try:
        work.spend(_STEPS_FOR_A_CHARACTER * len(notation))
        expression = parse_notation(notation)
        total = total_spread(expression.test.left if expression.test else expression.tree, work)
        if conditions:
            if expression.test:
                # The spread refuses a target that can divide by zero or be too big.
                spread_of(expression.test.right, work)
            chances = _chances(roll_ways(expression, conditions, work), conditions, work)
    except (TooMuchWork, RecursionError):
        raise TooMuchForOdds from None
    assert total.mean is not None, "a rounded total is whole"
    low, high = (None if abs(end) == UNBOUNDED else int(end) for end in (total.low, total.high))
    return OutcomeOdds(chances, low, high, total.mean, work.spent)


def _chances(ways: Ways, conditions: Sequence[Condition], work: Work) -> tuple[Fraction, ...]:
    work.spend((8 * len(ways) + outcome_count(ways)) * (3 + len(conditions)))
    weights = [0] * len(conditions)
    for shown, totals in ways.items():
        first_met = outcome_finder(conditions, shown)
        for (total, success), weight in totals.items():
            if (index := first_met(total, success)) is not None:
                weights[index] += weight
    whole = whole_weight(ways)
    return tuple(Fraction(weight, whole) for weight in weights)
