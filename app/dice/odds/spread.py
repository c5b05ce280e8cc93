"""A `Spread` is the range, mean and distribution of one part of a roll. The functions here combine spreads.

Parts roll separate dice, so the ends of a range, and most means, follow without any distribution.
"""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import icepool  # type: ignore[import-untyped]

from app.dice.arithmetic import COMPARISONS, EXTREMES, OPERATORS, Exact, Operation, in_range
from app.dice.limits import DiceError, TooMuchForOdds
from app.dice.odds.work import Die, TooMuchWork, Work
from app.i18n import _

# Stands for infinity, which as a float would not mix with exact numbers or survive rounding.
UNBOUNDED = 2**8192
_AS_GOOD_AS_UNBOUNDED = 2**4096


class Spread(NamedTuple):
    low: Exact
    high: Exact
    # The distribution. It is costly, so it is worked out on demand, and only once.
    die: Callable[[], Die]
    # None if the part may be a fraction: rounding the total will then need its distribution anyway.
    mean: Fraction | None
    mean_is_exact: bool = True
    # Whether `die` leaves out the longest runs of explosions.
    cut_off: bool = False


def constant(value: Exact) -> Spread:
    if in_range(value).denominator != 1:
        return Spread(value, value, lambda: icepool.Die([value]), None)
    whole = int(value)
    return Spread(whole, whole, lambda: icepool.Die([whole]), Fraction(whole))


def mean_of(die: Die) -> Fraction:
    return Fraction(sum(total * weight for total, weight in die.items()), die.denominator())


def ends_of(values: Iterable[Exact]) -> tuple[Exact, Exact]:
    ends = [_end(value) for value in values]
    return min(ends), max(ends)


def _end(value: Exact) -> Exact:
    if -_AS_GOOD_AS_UNBOUNDED < value < _AS_GOOD_AS_UNBOUNDED:
        return in_range(value)
    return UNBOUNDED if value > 0 else -UNBOUNDED


def measured(candidates: Iterable[Exact], die: Callable[[], Die], *, whole: bool, cut_off: bool) -> Spread:
    """A spread whose lowest and highest values are among `candidates`, and whose mean comes from its distribution."""
    low, high = ends_of(candidates)
    if low == high:
        return constant(low)
    die = cache(die)
    return Spread(low, high, die, mean_of(die()) if whole else None, not cut_off, cut_off)


def are_whole(*parts: Spread) -> bool:
    return all(part.mean is not None for part in parts)


def rounded(part: Spread, rounding: Callable[[Exact], int], work: Work) -> Spread:
    if are_whole(part):
        return part
    ends = (rounding(part.low), rounding(part.high))
    return measured(ends, lambda: work.map(part.die(), rounding), whole=True, cut_off=part.cut_off)


def calculated(left: Spread, operator: str, right: Spread, work: Work) -> Spread:
    operation = OPERATORS[operator]
    cut_off = left.cut_off or right.cut_off

    def die() -> Die:
        return work.combine(left.die(), right.die(), operation)

    if operator in ("/", "//"):
        ends = _corners(left, operation, _divisors(right))
        return measured(ends, die, whole=operator == "//", cut_off=cut_off)
    ends = _corners(left, operation, (right.low, right.high))
    if left.mean is None or right.mean is None:
        return measured(ends, die, whole=False, cut_off=cut_off)
    mean = Fraction(operation(left.mean, right.mean))
    return Spread(*ends_of(ends), cache(die), mean, left.mean_is_exact and right.mean_is_exact, cut_off)


def extreme(left: Spread, function: str, right: Spread, work: Work) -> Spread:
    return measured(
        _corners(left, EXTREMES[function], (right.low, right.high)),
        lambda: work.extreme(left.die(), right.die(), highest=function == "max"),
        whole=are_whole(left, right),
        cut_off=left.cut_off or right.cut_off,
    )


def compared(left: Spread, comparison: str, right: Spread, work: Work) -> Spread:
    test = COMPARISONS[comparison]
    cut_off = left.cut_off or right.cut_off
    die = cache(lambda: work.combine(left.die(), right.die(), test))
    ends = _corners(left, test, (right.low, right.high))
    if comparison == "=" and left.low <= right.high and right.low <= left.high:
        # Ends do not say whether two parts can meet, and a cut-off distribution cannot rule it out.
        if cut_off and 1 not in die():
            raise TooMuchWork
        ends += die().outcomes()
    return measured(ends, die, whole=True, cut_off=cut_off)


def _corners(left: Spread, operation: Operation, rights: Iterable[Exact]) -> list[Exact]:
    return [operation(end, right) for right in rights for end in (left.low, left.high)]


def _divisors(divisor: Spread) -> Iterable[Exact]:
    """The divisors that give the smallest and largest quotients."""
    spans_zero = divisor.low < 0 < divisor.high
    if divisor.cut_off and (spans_zero or UNBOUNDED in (-divisor.low, divisor.high)):
        raise TooMuchForOdds(_("Exact odds cannot be worked out for a division by exploding dice."))
    ends = [divisor.low, divisor.high]
    if spans_zero:
        values = divisor.die().outcomes()
        ends += max(value for value in values if value < 0), min(value for value in values if value >= 0)
    if 0 in ends:
        error = DiceError if divisor.low == divisor.high else TooMuchForOdds
        raise error(_("That roll can divide by zero, so it has no odds."))
    return ends
