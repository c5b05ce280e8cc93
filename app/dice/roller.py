"""Rolls an expression."""

from functools import reduce
from itertools import pairwise

from app.dice.arithmetic import COMPARISONS, EXTREMES, OPERATORS, ROUNDINGS, Exact, in_range, round_half_up
from app.dice.layout import Layout
from app.dice.limits import DEFAULT_LIMITS, DiceLimits
from app.dice.parser import parse
from app.dice.result import Piece, Roll
from app.dice.throw import Dice, Throw
from app.dice.tree import Brackets, Call, Chain, Comparison, Group, Labelled, Negative, Node, Number, Pool, unwrapped


def roll(text: str, dice: Dice, limits: DiceLimits = DEFAULT_LIMITS) -> Roll:
    """Rolls `text`, asking `dice` for each face from left to right. Raises `DiceError` to refuse it."""
    command, expression = parse(text, limits)
    throw = Throw(dice, limits)
    total = round_half_up(_value(expression.tree, throw))
    return Roll(
        reading=expression.reading,
        comment=command.comment,
        total=total,
        success=bool(total) if isinstance(unwrapped(expression.tree), Comparison) else None,
        visibility=command.visibility,
        pieces=_pieces(expression.layout, throw),
    )


def _value(node: Node, throw: Throw) -> Exact:
    match node:
        case Pool():
            return in_range(throw.roll_pool(node))
        case Number(_, value):
            return in_range(value)
        case Chain(first, steps):
            value = _value(first, throw)
            for operator, operand in steps:
                value = in_range(OPERATORS[operator](value, _value(operand, throw)))
            return value
        case Brackets(inner) | Labelled(inner, _):
            return _value(inner, throw)
        case Negative(inner):
            return -_value(inner, throw)
        case Comparison(left, comparison, right):
            return COMPARISONS[comparison](_value(left, throw), _value(right, throw))
        case Call(function, arguments):
            values = [_value(argument, throw) for argument in arguments]
            return ROUNDINGS[function](values[0]) if function in ROUNDINGS else reduce(EXTREMES[function], values)
        case Group():
            return in_range(_group_value(node, throw))


def _group_value(group: Group, throw: Throw) -> Exact:
    values, edges = [], [len(throw.faces)]
    for member in group.members:
        values.append(_value(member, throw))
        edges.append(len(throw.faces))
    return sum(throw.select(values, edges, group.selections))


def _pieces(layout: Layout, throw: Throw) -> tuple[Piece, ...]:
    terms = (tuple(throw.faces[start:stop]) for start, stop in pairwise((0, *throw.term_ends)))
    return tuple(Piece(part) if isinstance(part, str) else Piece(part.text, next(terms)) for part in layout)
