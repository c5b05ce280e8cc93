"""The odds of an expression: the same walk of the tree as the roller's, with spreads in place of numbers."""

from functools import reduce

from app.dice.arithmetic import ROUNDINGS, round_half_up
from app.dice.odds.keeping import kept_total
from app.dice.odds.pools import pool_spread
from app.dice.odds.spread import Spread, are_whole, calculated, compared, constant, extreme, measured, rounded
from app.dice.odds.work import Work
from app.dice.tree import Brackets, Call, Chain, Comparison, Group, Labelled, Negative, Node, Number, Pool, kept_ranks


def total_spread(tree: Node, work: Work) -> Spread:
    return rounded(_spread(tree, work), round_half_up, work)


def _spread(node: Node, work: Work) -> Spread:
    match node:
        case Pool():
            return pool_spread(node, work)
        case Number(_, value):
            return constant(value)
        case Chain(first, steps):
            spread = _spread(first, work)
            for operator, operand in steps:
                spread = calculated(spread, operator, _spread(operand, work), work)
            return spread
        case Brackets(inner) | Labelled(inner, _):
            return _spread(inner, work)
        case Negative(inner):
            return calculated(constant(0), "-", _spread(inner, work), work)
        case Comparison(left, comparison, right):
            return compared(_spread(left, work), comparison, _spread(right, work), work)
        case Call(function, arguments):
            return _called(function, [_spread(argument, work) for argument in arguments], work)
        case Group(members, selections):
            return _kept([_spread(member, work) for member in members], kept_ranks(selections, len(members)), work)


def _called(function: str, arguments: list[Spread], work: Work) -> Spread:
    if function in ROUNDINGS:
        return rounded(arguments[0], ROUNDINGS[function], work)
    return reduce(lambda left, right: extreme(left, function, right, work), arguments)


def _kept(members: list[Spread], ranks: range, work: Work) -> Spread:
    if len(ranks) == len(members):
        return reduce(lambda left, right: calculated(left, "+", right, work), members)
    if len(ranks) == 1 and ranks[0] in (0, len(members) - 1):
        return _called("max" if ranks[0] else "min", members, work)
    lows, highs = sorted(member.low for member in members), sorted(member.high for member in members)
    return measured(
        (sum(lows[rank] for rank in ranks), sum(highs[rank] for rank in ranks)),
        lambda: kept_total([member.die() for member in members], ranks, lambda total: total, work),
        whole=are_whole(*members),
        cut_off=any(member.cut_off for member in members),
    )
