"""The ways that a whole roll can fall: the same walk of the tree as the roller's, keeping what the dice show."""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import product
from math import prod
from operator import add, sub

import icepool  # type: ignore[import-untyped]

from app.dice.arithmetic import COMPARISONS, OPERATORS, Exact, round_half_up
from app.dice.conditions import NO_DICE, Condition, Shown, first_term_size
from app.dice.odds.expressions import called, kept_members
from app.dice.odds.spread import Spread
from app.dice.odds.terms import Term, term_ways
from app.dice.odds.ways import NOTHING, UNWATCHED, Combine, Totals, Watches, Ways, paired
from app.dice.odds.work import Work, outcome_cost, size_of
from app.dice.parser import Expression
from app.dice.roller import dropped_positions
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

_STEPS_TO_USE_A_SPREAD = 1500


def roll_ways(expression: Expression, conditions: Sequence[Condition], work: Work) -> Ways:
    """Each total is a pair: `sum_of` the roll and its success. Whatever no condition asks about may be left out."""
    walk = _Walk(expression, conditions, work)
    if not walk.needs_total:
        terms = (walk.ways(part) for part in expression.layout if isinstance(part, Pool))
        return walk.paired(reduce(walk.paired, terms, _fixed(0)), _fixed(0), lambda *_: (0, None))
    if not expression.test:
        return walk.paired(walk.ways(expression.tree), _fixed(0), lambda total, _: (round_half_up(total), None))
    left, comparison, right = expression.test
    passes = COMPARISONS[comparison]

    def tested(value: Exact, target: Exact) -> tuple[int, bool]:
        return round_half_up(value), bool(passes(value, target))

    return walk.paired(walk.ways(left), walk.ways(right), tested)


def _fixed(value: Exact) -> Ways:
    return {NOTHING: {value: 1}}


class _Walk:
    """Visits the dice terms in the order in which they are rolled, once each."""

    def __init__(self, expression: Expression, conditions: Sequence[Condition], work: Work) -> None:
        self._work, self._watches = work, Watches.of(conditions)
        self._all_dice, self._first_term = expression.size, first_term_size(expression.layout)
        self._dice_visited = 0
        # A group keeps or drops its members' dice by their totals.
        self.needs_total = (self._watches.kept != UNWATCHED and "{" in expression.reading) or any(
            (each.at_least, each.at_most, each.success) != (None, None, None) for each in conditions
        )

    def paired(self, left: Ways, right: Ways, operation: Combine = add) -> Ways:
        return paired(left, right, operation, self._watches, self._work)

    def ways(self, node: Node) -> Ways:
        match node:
            case Pool():
                return self._term(node)
            case Number(_, value) | Named(_, value):
                return _fixed(value)
            case Chain(first, steps):
                ways = self.ways(first)
                for operator, operand in steps:
                    ways = self.paired(ways, self.ways(operand), OPERATORS[operator])
                return ways
            case Brackets(inner) | Labelled(inner, _):
                return self.ways(inner)
            case Negative(inner):
                return self.paired(_fixed(0), self.ways(inner), sub)
            case Comparison(left, comparison, right):
                return self.paired(self.ways(left), self.ways(right), COMPARISONS[comparison])
            case Call(function, arguments):
                return self._of_members(arguments, lambda spreads: called(function, spreads, self._work))
            case Group(members, selections):
                ranks = kept_ranks(selections, len(members))
                if len(ranks) == len(members):
                    return reduce(self.paired, map(self.ways, members))
                return self._of_members(members, lambda spreads: kept_members(spreads, ranks, self._work), ranks)

    def _term(self, pool: Pool) -> Ways:
        watches = self._watches if self._dice_visited < self._first_term else Watches(all=self._watches.all)
        self._dice_visited += pool.size
        term = Term(pool, watches, pool.size == self._first_term, pool.size == self._all_dice, self.needs_total)
        return term_ways(term, self._work)

    def _of_members(
        self, members: Sequence[Node], spread: Callable[[list[Spread]], Spread], ranks: range | None = None
    ) -> Ways:
        """A function, or a group that keeps `ranks`. It is worked out for each mix of what its members show."""
        ways: Ways = {}
        for mix in product(*[self.ways(member).items() for member in members]):
            parts, totals = zip(*mix, strict=True)
            shown = self._watches.joined(parts, self._work)
            if ranks is None or shown.kept == NO_DICE:
                self._add_spread(ways.setdefault(shown, {}), totals, spread)
            else:
                first_term = next(position for position, part in enumerate(parts) if part.kept != NO_DICE)
                self._add_kept_or_dropped(ways, shown, totals, ranks, first_term)
        return ways

    def _add_spread(self, into: Totals, members: Sequence[Totals], spread: Callable[[list[Spread]], Spread]) -> None:
        def as_spread(totals: Totals) -> Spread:
            self._work.spend(_STEPS_TO_USE_A_SPREAD)
            self._work.store(len(totals), outcome_cost(totals))
            return Spread(min(totals), max(totals), lambda: icepool.Die(totals), None)

        die = spread([as_spread(totals) for totals in members]).die()
        # A spread with one value has lost its weights.
        scale = prod(sum(totals.values()) for totals in members) // die.denominator()
        for total, weight in die.items():
            into[total] = into.get(total, 0) + weight * scale

    def _add_kept_or_dropped(
        self, ways: Ways, shown: Shown, members: Sequence[Totals], ranks: range, first_term: int
    ) -> None:
        """Go through every mix of totals, to see whether the member with the first dice term is dropped."""
        weight_size = size_of(prod(sum(totals.values()) for totals in members))
        self._work.spend(prod(map(len, members)) * (16 + len(members) * (2 * outcome_cost(*members) + weight_size**2)))
        if_dropped = shown._replace(kept=NO_DICE)
        for mix in product(*(totals.items() for totals in members)):
            values, weights = zip(*mix, strict=True)
            dropped = dropped_positions(values, ranks)
            into = ways.setdefault(if_dropped if first_term in dropped else shown, {})
            total = sum(value for position, value in enumerate(values) if position not in dropped)
            into[total] = into.get(total, 0) + prod(weights)
