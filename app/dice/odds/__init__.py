"""The exact odds of a roll. They can take about a second to work out, so keep them off an event loop."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from app.dice.limits import DEFAULT_LIMITS, DiceLimits, TooMuchForOdds
from app.dice.names import Names
from app.dice.odds.expressions import total_spread
from app.dice.odds.spread import UNBOUNDED, Spread
from app.dice.odds.work import TooMuchWork, Work
from app.dice.parser import parse


@dataclass(frozen=True)
class Odds:
    reading: str
    # None when explosions leave that side unbounded.
    min: int | None
    max: int | None
    mean: Fraction
    # False when the mean comes from chances that are not exact.
    mean_is_exact: bool
    # The chance of each total, in order. None when there are too many to work out.
    chances: Mapping[int, Fraction] | None
    # False when endless explosions were cut off.
    chances_are_exact: bool


def odds(text: str, limits: DiceLimits = DEFAULT_LIMITS, names: Names | None = None) -> Odds:
    """For a repeated roll, the odds of each result."""
    _command, expression = parse(text, limits, names)
    work = Work()
    try:
        total = total_spread(expression.tree, work)
    except (TooMuchWork, RecursionError):
        raise TooMuchForOdds from None
    assert total.mean is not None, "a rounded total is whole"
    return Odds(
        reading=expression.reading,
        min=None if total.low == -UNBOUNDED else int(total.low),
        max=None if total.high == UNBOUNDED else int(total.high),
        mean=total.mean,
        mean_is_exact=total.mean_is_exact,
        chances=_chances(total, work),
        chances_are_exact=not total.cut_off,
    )


def _chances(total: Spread, work: Work) -> dict[int, Fraction] | None:
    try:
        return work.chances(total.die())
    except (TooMuchWork, RecursionError):
        return None
