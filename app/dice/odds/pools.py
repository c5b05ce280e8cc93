"""The odds of one dice term."""

from fractions import Fraction
from functools import cache

from app.dice.odds.explosions import SplitDie, exploded_total, kept_from_growing_pool
from app.dice.odds.keeping import kept_total
from app.dice.odds.spread import Spread, compared, constant, ends_of, extreme, measured
from app.dice.odds.work import Die, Work
from app.dice.tree import Pool, kept_ranks


def pool_spread(pool: Pool, work: Work) -> Spread:
    if pool.size == 0:
        return constant(0)
    if pool.grows:
        split = SplitDie.of(_rerolled_die(pool, work), pool.explodes, work)
        split = split.map(lambda face: pool.bound(int(face)), work)
        if pool.selections:
            return kept_from_growing_pool(pool, split, work)
        return _repeated(exploded_total(split.map(pool.score, work), work), pool.size, work)
    one = _bounded(_one_die(pool, work), pool, work)
    score = compared(one, pool.counts.comparison, constant(pool.counts.number), work) if pool.counts else one
    ranks = kept_ranks(pool.selections, pool.size)
    if len(ranks) == pool.size:
        return _repeated(score, pool.size, work)
    return measured(
        (len(ranks) * score.low, len(ranks) * score.high),
        lambda: kept_total([one.die()] * pool.size, ranks, pool.score, work),
        whole=True,
        cut_off=one.cut_off,
    )


def _rerolled_die(pool: Pool, work: Work) -> Die:
    """One die after its rerolls."""
    if not pool.reroll_once:
        return work.weighted(pool.faces, lambda face: int(face not in pool.rerolls))
    sides, rerolled = len(pool.faces), len(pool.rerolls)
    return work.weighted(pool.faces, lambda face: rerolled + (0 if face in pool.rerolls else sides))


def _one_die(pool: Pool, work: Work) -> Spread:
    if not pool.rerolls and not pool.explodes:
        low, high = pool.faces[0], pool.faces[-1]
        return Spread(low, high, cache(lambda: _rerolled_die(pool, work)), Fraction(low + high, 2))
    die = _rerolled_die(pool, work)
    if pool.explodes:
        return exploded_total(SplitDie.of(die, pool.explodes, work), work)
    return measured((die.min_outcome(), die.max_outcome()), lambda: die, whole=True, cut_off=False)


def _bounded(one: Spread, pool: Pool, work: Work) -> Spread:
    if pool.at_least is not None:
        one = extreme(one, "max", constant(pool.at_least), work)
    if pool.at_most is not None:
        one = extreme(one, "min", constant(pool.at_most), work)
    return one


def _repeated(one: Spread, times: int, work: Work) -> Spread:
    low, high = ends_of((one.low * times, one.high * times))
    mean = None if one.mean is None else one.mean * times
    return one._replace(low=low, high=high, mean=mean, die=cache(lambda: work.repeat(one.die(), times)))
