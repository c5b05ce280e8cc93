"""Rolls an expression, term by term, and records every face."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import pairwise

from app.dice.arithmetic import COMPARISONS, EXTREMES, OPERATORS, ROUNDINGS, Exact, in_range, round_half_up
from app.dice.command import Command
from app.dice.limits import DEFAULT_LIMITS, DiceError, DiceLimits, too_big
from app.dice.names import Names
from app.dice.parser import Expression, parse, parse_notation
from app.dice.result import Face, Piece, Roll, Test
from app.dice.tree import (
    Brackets,
    Call,
    Chain,
    Comparison,
    Group,
    Labelled,
    Layout,
    Named,
    Negative,
    Node,
    Number,
    Pool,
    Selection,
    kept_ranks,
    layout_of,
)
from app.i18n import _, ngettext

# Given a number of sides, returns 1 to that number.
Dice = Callable[[int], int]


def dropped_positions(values: Sequence[Exact], kept: range) -> set[int]:
    """Which values are outside the ranks that are kept. Of two equal values, the later ranks higher."""
    ranked = sorted(range(len(values)), key=values.__getitem__)
    return {*ranked[: kept.start], *ranked[kept.stop :]}


class Throw:
    def __init__(self, dice: Dice, limits: DiceLimits) -> None:
        self._dice = dice
        self._max_extra_dice = limits.max_extra_dice
        self._extra_dice = 0
        self.faces: list[Face] = []
        # Where in `faces` each dice term ends.
        self.term_ends: list[int] = []

    def terms(self) -> Iterator[tuple[Face, ...]]:
        """The faces of each dice term."""
        return (tuple(self.faces[start:stop]) for start, stop in pairwise((0, *self.term_ends)))

    def roll_pool(self, pool: Pool) -> Exact:
        values: list[int] = []
        edges = [len(self.faces)]
        for _die in range(pool.size):
            self._roll_die(pool, values, edges)
        self.term_ends.append(len(self.faces))
        return sum(map(pool.score, self.select(values, edges, pool.selections)))

    def select(self, values: Sequence[Exact], edges: list[int], selections: tuple[Selection, ...]) -> list[Exact]:
        """The values that are kept. The faces of the others are marked: `edges[n]` is where value n's faces start."""
        if not selections:
            return list(values)
        dropped = dropped_positions(values, kept_ranks(selections, len(values)))
        for position in dropped:
            span = slice(edges[position], edges[position + 1])
            self.faces[span] = [Face(value, sides, False) for value, sides, _kept in self.faces[span]]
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


class _FirstFacesThrow(Throw):
    """Also notes where in `faces` each die has its first face after rerolls."""

    def __init__(self, dice: Dice, limits: DiceLimits) -> None:
        super().__init__(dice, limits)
        self.firsts: list[int] = []

    def _roll_die(self, pool: Pool, values: list[int], edges: list[int]) -> None:
        start = len(self.faces)
        super()._roll_die(pool, values, edges)
        # Nothing is dropped until the whole term is rolled, so a face that is not kept was rerolled.
        self.firsts.append(next(index for index in range(start, len(self.faces)) if self.faces[index].kept))


def roll(text: str, dice: Dice, limits: DiceLimits = DEFAULT_LIMITS, names: Names | None = None) -> Roll:
    """Rolls `text` for one result, asking `dice` for each face from left to right. Raises `DiceError` to refuse it."""
    command, expression = parse(text, limits, names)
    if command.times not in (None, 1):
        raise DiceError(_("One result is needed here, so the roll cannot be repeated."))
    return _result(command, expression, Throw(dice, limits))


def roll_each(text: str, dice: Dice, limits: DiceLimits = DEFAULT_LIMITS, names: Names | None = None) -> list[Roll]:
    """Like `roll`, but `text` may be repeated, as in 6x 4d6kh3. The limits hold for all the results together."""
    command, expression = parse(text, limits, names)
    throw = Throw(dice, limits)
    return [_result(command, expression, throw) for _time in range(command.times or 1)]


def roll_notation(notation: str, dice: Dice) -> Roll:
    """Roll a filled-in `Formula`."""
    return _result(Command(notation, ""), parse_notation(notation), Throw(dice, DEFAULT_LIMITS))


def roll_with_first_faces(notation: str, dice: Dice) -> tuple[Roll, list[Face]]:
    """Like `roll_notation`. Also returns one face for each die that the roll starts with: its first after rerolls."""
    throw = _FirstFacesThrow(dice, DEFAULT_LIMITS)
    rolled = _result(Command(notation, ""), parse_notation(notation), throw)
    return rolled, [throw.faces[index] for index in throw.firsts]


def worked_out(notation: str) -> int:
    """The value of a filled-in `Formula` that must have no dice, rounded as a roll's total is."""
    if (value := fixed_value(parse_notation(notation).tree)) is None:
        raise DiceError(_("This must come to one number, so it cannot have dice."))
    return round_half_up(value)


def _result(command: Command, expression: Expression, throw: Throw) -> Roll:
    throw.faces, throw.term_ends, test = [], [], None
    if expression.test:
        left, comparison, right = expression.test
        value, target = _value(left, throw), _value(right, throw)
        total, terms = COMPARISONS[comparison](value, target), throw.terms()
        test = Test(_pieces(layout_of(left), terms), value, comparison, _pieces(layout_of(right), terms), target)
    else:
        total = round_half_up(_value(expression.tree, throw))
    return Roll(
        reading=expression.reading,
        comment=command.comment,
        total=total,
        success=bool(total) if test else None,
        visibility=command.visibility,
        pieces=_pieces(expression.layout, throw.terms()),
        test=test,
        has_names=expression.has_names,
        has_dice=bool(throw.term_ends),
    )


def fixed_value(node: Node) -> Exact | None:
    """The value of a part of a roll, or None if it has dice."""
    if any(isinstance(part, Pool) for part in layout_of(node)):
        return None
    return _value(node, Throw(lambda sides: sides, DEFAULT_LIMITS))


def _value(node: Node, throw: Throw) -> Exact:
    match node:
        case Pool():
            return in_range(throw.roll_pool(node))
        case Number(_, value) | Named(_, value):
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


def _pieces(layout: Layout, terms: Iterator[tuple[Face, ...]]) -> tuple[Piece, ...]:
    return tuple(Piece(part) if isinstance(part, str) else Piece(part.text, next(terms)) for part in layout)
