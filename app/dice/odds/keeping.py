"""The distribution of a total from which some dice are dropped."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import icepool  # type: ignore[import-untyped]

from app.dice.arithmetic import Exact
from app.dice.odds.work import Die, Work, outcome_cost, size_of, weight_size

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
        return work.map(dice[0].highest(len(dice)) if ranks[0] else dice[0].lowest(len(dice)), score)
    cost = outcome_cost(*alike)
    _pay_for_splits(alike, min(ranks.stop, len(dice) - ranks.start), size, cost, work)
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
