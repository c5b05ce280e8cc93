"""The odds of an expression: the same walk of the tree as the roller's, with spreads in place of numbers."""

from fractions import Fraction
from functools import cache, reduce

from app.dice.arithmetic import ROUNDINGS, round_half_up
from app.dice.odds.explosions import SplitDie, exploded_total, kept_from_growing_pool
from app.dice.odds.spread import Spread, are_whole, calculated, compared, constant, ends_of, extreme, measured, rounded
from app.dice.odds.work import Die, Work, kept_total
from app.dice.tree import (
    Brackets,
    Call,
    Chain,
    Comparison,
    Group,
    Labelled,
    Named,
    Negative,
    Node,
    Number,
    Pool,
    kept_ranks,
)


def total_spread(tree: Node, work: Work) -> Spread:
    return rounded(spread_of(tree, work), round_half_up, work)


def spread_of(node: Node, work: Work) -> Spread:
    match node:
        case Pool():
            return pool_spread(node, work)
        case Number(_, value) | Named(_, value):
            return constant(value)
        case Chain(first, steps):
            spread = spread_of(first, work)
            for operator, operand in steps:
                spread = calculated(spread, operator, spread_of(operand, work), work)
            return spread
        case Brackets(inner) | Labelled(inner, _):
            return spread_of(inner, work)
        case Negative(inner):
            return calculated(constant(0), "-", spread_of(inner, work), work)
        case Comparison(left, comparison, right):
            return compared(spread_of(left, work), comparison, spread_of(right, work), work)
        case Call(function, arguments):
            return called(function, [spread_of(argument, work) for argument in arguments], work)
        case Group(members, selections):
            return kept_members(
                [spread_of(member, work) for member in members], kept_ranks(selections, len(members)), work
            )


def called(function: str, arguments: list[Spread], work: Work) -> Spread:
    if function in ROUNDINGS:
        return rounded(arguments[0], ROUNDINGS[function], work)
    return reduce(lambda left, right: extreme(left, function, right, work), arguments)


def kept_members(members: list[Spread], ranks: range, work: Work) -> Spread:
    if len(ranks) == len(members):
        return reduce(lambda left, right: calculated(left, "+", right, work), members)
    if len(ranks) == 1 and ranks[0] in (0, len(members) - 1):
        return called("max" if ranks[0] else "min", members, work)
    lows, highs = sorted(member.low for member in members), sorted(member.high for member in members)
    return measured(
        (sum(lows[rank] for rank in ranks), sum(highs[rank] for rank in ranks)),
        lambda: kept_total([member.die() for member in members], ranks, lambda total: total, work),
        whole=are_whole(*members),
        cut_off=any(member.cut_off for member in members),
    )


def pool_spread(pool: Pool, work: Work) -> Spread:
    if pool.size == 0:
        return constant(0)
    if pool.grows:
        split = SplitDie.of(rerolled_die(pool, work), pool.explodes, work)
        split = split.map(lambda face: pool.bound(int(face)), work)
        if pool.selections:
            return kept_from_growing_pool(pool, split, work)
        return _repeated(exploded_total(split.map(pool.score, work), work), pool.size, work)
    one = _bounded(exploded_die(pool, work), pool, work)
    score = compared(one, pool.counts.comparison, constant(pool.counts.number), work) if pool.counts else one
    ranks = kept_ranks(pool.selections, pool.size)
    if len(ranks) == pool.size:
        return _repeated(score, pool.size, work)
    return measured(
        (len(ranks) * score.low, len(ranks) * score.high),
        lambda: work.remembered(pool, lambda: kept_total([one.die()] * pool.size, ranks, pool.score, work), len),
        whole=True,
        cut_off=one.cut_off,
    )


def rerolled_die(pool: Pool, work: Work) -> Die:
    """One die after its rerolls."""
    if not pool.reroll_once:
        return work.weighted(pool.faces, lambda face: int(face not in pool.rerolls))
    sides, rerolled = len(pool.faces), len(pool.rerolls)
    return work.weighted(pool.faces, lambda face: rerolled + (0 if face in pool.rerolls else sides))


def exploded_die(pool: Pool, work: Work) -> Spread:
    """One die with its rerolls and the sum of its explosions, before any min or max."""
    if not pool.rerolls and not pool.explodes:
        low, high = pool.faces[0], pool.faces[-1]
        return Spread(low, high, cache(lambda: rerolled_die(pool, work)), Fraction(low + high, 2))
    die = rerolled_die(pool, work)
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
