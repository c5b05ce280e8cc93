"""Rolls an expression, term by term, and records every face."""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import pairwise

from app.dice.arithmetic import COMPARISONS, EXTREMES, OPERATORS, ROUNDINGS, Exact, in_range, round_half_up
from app.dice.limits import DEFAULT_LIMITS, DiceLimits, too_big
from app.dice.parser import parse
from app.dice.result import Face, Piece, Roll
from app.dice.tree import (
    Brackets,
    Call,
    Chain,
    Comparison,
    Group,
    Labelled,
    Layout,
    Negative,
    Node,
    Number,
    Pool,
    Selection,
    kept_ranks,
    unwrapped,
)
from app.i18n import ngettext

# Given a number of sides, returns 1 to that number.
Dice = Callable[[int], int]


class Throw:
    def __init__(self, dice: Dice, limits: DiceLimits) -> None:
        self._dice = dice
        self._max_extra_dice = limits.max_extra_dice
        self._extra_dice = 0
        self.faces: list[Face] = []
        # Where in `faces` each dice term ends.
        self.term_ends: list[int] = []

    def roll_pool(self, pool: Pool) -> Exact:
        values: list[int] = []
        edges = [len(self.faces)]
        for _ in range(pool.size):
            self._roll_die(pool, values, edges)
        self.term_ends.append(len(self.faces))
        return sum(map(pool.score, self.select(values, edges, pool.selections)))

    def select(self, values: Sequence[Exact], edges: list[int], selections: tuple[Selection, ...]) -> list[Exact]:
        """The values that are kept. The faces of the others are marked: `edges[n]` is where value n's faces start."""
        if not selections:
            return list(values)
        ranked, kept = sorted(range(len(values)), key=values.__getitem__), kept_ranks(selections, len(values))
        dropped = {*ranked[: kept.start], *ranked[kept.stop :]}
        for position in dropped:
            span = slice(edges[position], edges[position + 1])
            self.faces[span] = [Face(value, sides, False) for value, sides, _ in self.faces[span]]
        return [value for position, value in enumerate(values) if position not in dropped]

    def _roll_die(self, pool: Pool, values: list[int], edges: list[int]) -> None:
        value = face = self._rerolled_face(pool)
        while face in pool.explodes:
            if not pool.compounds:
                values.append(pool.bound(value))
                edges.append(len(self.faces))
                value = 0
            self._count_extra_die()
            face = self._rerolled_face(pool)
            value += face
        values.append(pool.bound(value))
        edges.append(len(self.faces))

    def _rerolled_face(self, pool: Pool) -> int:
        sides, offset = len(pool.faces), pool.faces.start - 1
        face = self._dice(sides) + offset
        while face in pool.rerolls:
            self.faces.append(Face(face, sides, False))
            self._count_extra_die()
            face = self._dice(sides) + offset
            if pool.reroll_once:
                break
        self.faces.append(Face(face, sides))
        return face

    def _count_extra_die(self) -> None:
        self._extra_dice += 1
        if self._extra_dice > self._max_extra_dice:
            raise too_big(
                ngettext(
                    "{count:,} extra die from explosions and rerolls",
                    "{count:,} extra dice from explosions and rerolls",
                    self._max_extra_dice,
                )
            )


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
