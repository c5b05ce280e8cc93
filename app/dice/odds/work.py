"""Operations on icepool's distributions. Each first deducts its estimated cost from a fixed budget of steps."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from operator import add, sub
from threading import Lock
from typing import Any, TypeAlias, TypeVar

import icepool  # type: ignore[import-untyped]

from app.dice.arithmetic import Exact, Operation

Die: TypeAlias = icepool.Die[Exact]
Result = TypeVar("Result")

# Steps, not seconds, so that a roll gets the same answer on every machine. A step adds two small weights.
_BUDGET = 6_000_000
_STEPS_TO_STORE_AN_OUTCOME = 12
_STEPS_FOR_A_FRACTION = 30
_MOST_OUTCOMES_REMEMBERED = 400


class TooMuchWork(Exception):
    pass


def size_of(number: int) -> int:
    """Roughly how many times longer than a small number this one takes to handle."""
    return 1 + number.bit_length() // 400


def weight_size(die: Die) -> int:
    return size_of(die.denominator())


def outcome_cost(*dice: Iterable[Exact]) -> int:
    """The steps that it takes to add, compare or hash the outcomes of these dice."""
    sizes = [total.denominator.bit_length() for die in dice for total in die if isinstance(total, Fraction)]
    return _STEPS_FOR_A_FRACTION * (1 + max(sizes) // 200) if sizes else 1


_POOLS_LOCK = Lock()


@contextmanager
def _using_pools() -> Iterator[None]:
    """icepool's pools fill a table of binomials that two threads can corrupt, and a cache that has no limit."""
    with _POOLS_LOCK:
        try:
            yield
        finally:
            icepool.Pool.clear_cache()


@lru_cache(maxsize=256)
def _memory_of(key: Hashable) -> dict[str, tuple[Any, int]]:
    """Where a result and its cost in steps are kept. Threads that race here write equal values."""
    return {}


class Work:
    def __init__(self, budget: int = _BUDGET) -> None:
        self._budget = self._steps_left = budget

    @property
    def spent(self) -> int:
        return self._budget - self._steps_left

    def remembered(self, key: Hashable, compute: Callable[[], Result], outcomes: Callable[[Result], int]) -> Result:
        """A result that is shared between rolls if it is small, and so must not be changed.

        It is charged in full each time, so that whether a roll is refused does not depend on earlier rolls.
        """
        memory, before = _memory_of(key), self._steps_left
        result: Result
        if memory:
            result, steps = memory["result"]
            self.spend(steps)
            return result
        result = compute()
        if outcomes(result) <= _MOST_OUTCOMES_REMEMBERED:
            memory["result"] = result, before - self._steps_left
        return result

    def spend(self, steps: int) -> None:
        self._steps_left -= steps
        if self._steps_left < 0:
            raise TooMuchWork

    def store(self, outcomes: int, cost: int = 1) -> None:
        self.spend(outcomes * (_STEPS_TO_STORE_AN_OUTCOME + 4 * cost))

    def weighted(self, faces: range, weight: Callable[[int], int]) -> Die:
        self.store(len(faces))
        return icepool.Die({face: weight(face) for face in faces})

    def map(self, die: Die, change: Callable[[Exact], Exact]) -> Die:
        self.store(len(die), outcome_cost(die))
        return die.unary_operator(change)

    def combine(self, left: Die, right: Die, operation: Operation) -> Die:
        # A trial shows whether the operation makes fractions; no divisor here is zero.
        sample = icepool.Die([operation(left.max_outcome(), right.max_outcome())])
        cost = outcome_cost(left, right, sample)
        pairs = len(left) * len(right)
        self.spend(pairs * (cost + weight_size(left) * weight_size(right) - 1))
        spans = sum(die.max_outcome() - die.min_outcome() for die in (left, right))
        self.store(min(pairs, int(spans) + 1) if operation in (add, sub) and cost == 1 else pairs, cost)
        return left.binary_operator(right, operation)

    def extreme(self, left: Die, right: Die, highest: bool) -> Die:
        cost = outcome_cost(left, right) + weight_size(left) * weight_size(right)
        self.store(4 * (len(left) + len(right)), cost)
        with _using_pools():
            return icepool.highest(left, right) if highest else icepool.lowest(left, right)

    def mixture(self, dice: Sequence[Die], weights: Sequence[int]) -> Die:
        self.store(sum(map(len, dice)), (max(map(weight_size, dice)) + size_of(max(weights))) ** 2)
        return icepool.Die(dice, times=weights)

    def repeat(self, die: Die, times: int) -> Die:
        """The sum of so many of these dice, whose outcomes are whole."""
        if times == 1:
            return die
        if len(set(die.quantities())) == 1 and die.max_outcome() - die.min_outcome() == len(die) - 1:
            return self._repeat_even(int(die.min_outcome()), len(die), times)
        total = die
        for _ in range(times - 1):
            total = self.combine(total, die, add)
        return total

    def _repeat_even(self, lowest: int, sides: int, times: int) -> Die:
        # With equal faces each sum is a sliding window, which is `sides` times faster than icepool's method.
        self.spend(times * times * sides // 2 * (1 + times * sides.bit_length() // 2000))
        self.store(times * sides)
        weights = [1]
        for _ in range(times):
            running = list(accumulate(weights + [0] * (sides - 1)))
            weights = list(map(sub, running, [0] * sides + running))
        return icepool.Die(dict(enumerate(weights, start=lowest * times)))

    def chances(self, die: Die) -> dict[int, Fraction]:
        self.store(len(die), 3 * weight_size(die) ** 2)
        denominator = die.denominator()
        return {int(total): Fraction(weight, denominator) for total, weight in die.items()}


_STEPS_TO_SPLIT_A_POOL = 60


class _KeptTotal(icepool.MultisetEvaluator[Exact, Exact]):  # type: ignore[misc]
    """Sums a pool in icepool, and charges the budget at each step, since the number of steps is hard to predict."""

    def __init__(self, score: Callable[[Exact], Exact], work: Work, cost: int) -> None:
        self._score, self._work, self._cost = score, work, cost

    def initial_state(self, *_: Any, **__: Any) -> Exact:
        return 0

    def next_state(self, state: Any, order: icepool.Order, outcome: Exact, /, *counts: int) -> Exact:
        self._work.spend(self._cost)
        total: Exact = state + self._score(outcome) * counts[0]
        return total


def kept_total(dice: Sequence[Die], ranks: range, score: Callable[[Exact], Exact], work: Work) -> Die:
    """The summed scores of the dice at `ranks`, counted from the lowest."""
    if not ranks:
        return icepool.Die([0])
    work.store(len(dice))
    alike = Counter(dice)
    size = size_of(math.prod(die.denominator() ** count for die, count in alike.items()))
    if len(alike) == 1 and len(ranks) == 1 and ranks[0] in (0, len(dice) - 1):
        work.store(2 * len(dice[0]), size**2)
        with _using_pools():
            return work.map(dice[0].highest(len(dice)) if ranks[0] else dice[0].lowest(len(dice)), score)
    cost = outcome_cost(*alike)
    _pay_for_splits(alike, min(ranks.stop, len(dice) - ranks.start), size, cost, work)
    with _using_pools():
        pool = icepool.Pool(alike)[ranks.start : ranks.stop]
        total: Die = _KeptTotal(score, work, 2 + cost + size**2).evaluate(pool)
    work.store(len(total), cost)
    return total


def _pay_for_splits(alike: Counter[Die], reach: int, size: int, cost: int, work: Work) -> None:
    """Charge the budget in advance for icepool's own work on a pool.

    It takes the outcomes in turn, splits each pool by how many of each kind of die show the outcome, and stops
    following a pool once `reach` dice have shown.
    """
    outcomes = {outcome for die in alike for outcome in die}
    varied = {die: count for die, count in alike.items() if len(die) > 1}
    pools = min(math.prod(count + 1 for count in varied.values()), math.comb(reach + len(varied), reach))
    steps = _STEPS_TO_SPLIT_A_POOL + 10 * len(alike) + size**2
    steps += (alike.total() + len(outcomes) * len(alike) * cost) // 4
    for die, count in varied.items():
        work.store(len(die) ** 2 // 8, cost * weight_size(die))
        work.spend(len(set(die.quantities())) * count**2 * size)
    for outcome in outcomes:
        work.spend(steps * pools * math.prod(count + 1 for die, count in varied.items() if outcome in die))
