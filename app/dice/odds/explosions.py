"""The odds of exploding dice. Each die shows any number of faces that explode, and then one that does not."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from operator import add
from typing import NamedTuple

import icepool  # type: ignore[import-untyped]

from app.dice.arithmetic import Exact
from app.dice.odds.spread import UNBOUNDED, Spread, mean_of, measured
from app.dice.odds.work import Die, Work, kept_total, size_of
from app.dice.tree import Pool, kept_ranks

# A distribution stops once all longer runs together are rarer than one in this many rolls.
CUT_OFF = 10**15


class SplitDie(NamedTuple):
    """A die's faces, split by whether they explode. The weights of both parts are on the same scale."""

    stays: Die
    explodes: Die

    @classmethod
    def of(cls, die: Die, exploding: range, work: Work) -> "SplitDie":
        work.store(len(die))
        stays = {face: weight for face, weight in die.items() if face not in exploding}
        explodes = {face: weight for face, weight in die.items() if face in exploding}
        return cls(icepool.Die(stays), icepool.Die(explodes))

    def map(self, change: Callable[[Exact], Exact], work: Work) -> "SplitDie":
        return SplitDie(work.map(self.stays, change), work.map(self.explodes, change))


def exploded_total(split: SplitDie, work: Work) -> Spread:
    """The sum of one die and all its explosions."""

    def die() -> Die:
        weights = _explosion_weights(split, 1, 0, work)
        runs = [split.stays]
        for _ in weights[1:]:
            runs.append(work.combine(runs[-1], split.explodes, add))
        return work.mixture(runs, weights)

    explosions = Fraction(split.explodes.denominator(), split.stays.denominator())
    mean = mean_of(split.stays) + explosions * mean_of(split.explodes)
    ends = [split.stays.min_outcome(), split.stays.max_outcome(), *_endless(split.explodes)]
    return Spread(min(ends), max(ends), cache(die), mean, cut_off=True)


def kept_from_growing_pool(pool: Pool, split: SplitDie, work: Work) -> Spread:
    # With more explosions than the selections can reach, no new lowest or highest total can turn up.
    reach = sum(selection.amount for selection in pool.selections) + 1
    weights = _explosion_weights(split, pool.size, reach, work)
    totals = []
    for explosions in range(len(weights)):
        dice = [split.stays] * pool.size + [split.explodes] * explosions
        totals.append(kept_total(dice, kept_ranks(pool.selections, len(dice)), pool.score, work))
    die = work.mixture(totals, weights)
    ends = [die.min_outcome(), die.max_outcome()]
    if not any(selection.kind.startswith("k") for selection in pool.selections):
        ends += _endless(work.map(split.explodes, pool.score))
    return measured(ends, lambda: die, whole=True, cut_off=True)


def _endless(scores: Die) -> list[int]:
    """The infinities, positive or negative, that a sum of endlessly many of these scores can reach."""
    return [UNBOUNDED if score > 0 else -UNBOUNDED for score in (scores.min_outcome(), scores.max_outcome()) if score]


def _explosion_weights(split: SplitDie, dice: int, at_least: int, work: Work) -> list[int]:
    """The relative chances of 0, 1, 2... explosions among so many dice: a negative binomial."""
    explodes = Fraction(split.explodes.denominator(), split.explodes.denominator() + split.stays.denominator())
    chances = [(1 - explodes) ** dice]
    rest = 1 - chances[0]
    while rest * CUT_OFF >= 1 or len(chances) <= at_least:
        work.spend(100 * size_of(rest.denominator) ** 2)
        chances.append(chances[-1] * explodes * Fraction(dice + len(chances) - 1, len(chances)))
        rest -= chances[-1]
    scale = explodes.denominator ** (dice + len(chances) - 1)
    return [int(chance * scale) for chance in chances]
