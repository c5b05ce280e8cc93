"""The ways that one dice term can fall, with what its dice show."""

from collections.abc import Callable, Container
from dataclasses import replace
from functools import cache
from math import comb
from operator import add
from typing import NamedTuple

from app.dice.conditions import Shown
from app.dice.limits import TooMuchForOdds
from app.dice.odds.expressions import exploded_die, pool_spread, rerolled_die
from app.dice.odds.ways import NOTHING, UNWATCHED, Totals, Watches, Ways, add_pairs, outcome_count, paired
from app.dice.odds.work import Work, size_of
from app.dice.result import Face
from app.dice.tree import Pool, kept_ranks
from app.i18n import _

_STEPS_TO_PLACE_DICE = 15
_STEPS_FOR_A_KIND = 100

Kind = dict[int, Totals]
"""Some of the ways that one die can fall: for each first face, the weight of each score."""


class Term(NamedTuple):
    pool: Pool
    watches: Watches
    """For a term after the first, only `all` is watched."""
    is_whole_first_term: bool
    has_all_dice: bool
    needs_total: bool
    """If not, every total is 0, which leaves far fewer ways."""


def term_ways(term: Term, work: Work) -> Ways:
    return work.remembered(term, lambda: _ways(term, work), outcome_count)


def _ways(term: Term, work: Work) -> Ways:
    pool = term.pool
    if pool.size == 0 or term.watches == Watches():
        return {NOTHING: dict(pool_spread(pool, work).die().items()) if term.needs_total else {0: 1}}
    if pool.grows and pool.selections and (term.needs_total or term.watches.kept != UNWATCHED):
        raise TooMuchForOdds(
            _(
                "The odds of faces cannot be worked out when dice explode into more dice and only some are kept. "
                "With !! in place of !, each explosion adds to its own die."
            )
        )
    return _placed(term, _kinds(term, work), work)


def _kinds(term: Term, work: Work) -> list[Kind]:
    """Split one die into the kinds that must be told apart: by value, lowest first, for a keep; by face for sets."""
    pool, kinds = term.pool, dict[int, Kind]()
    by_value = bool(pool.selections) and (term.needs_total or term.watches.kept != UNWATCHED)
    by_face = pool.size > 1 and any(watch.alike > 1 for watch in term.watches)
    for face, values in _values_by_face(pool, by_value or term.needs_total, work).items():
        for value, weight in values.items():
            scores = kinds.setdefault(value if by_value else face if by_face else 0, {}).setdefault(face, {})
            score = 0 if not term.needs_total else value if pool.grows else pool.score(value)
            scores[score] = scores.get(score, 0) + weight
    return [kinds[key] for key in sorted(kinds)]


def _values_by_face(pool: Pool, with_explosions: bool, work: Work) -> dict[int, Totals]:
    """One die's value, by its first face. Where explosions add dice, it is the score of the die and those it adds."""
    first = rerolled_die(pool, work)
    work.store(len(first))
    if not (pool.explodes and with_explosions):
        return {face: {pool.bound(face): weight} for face, weight in first.items()}
    rest = (pool_spread(replace(pool, size=1), work) if pool.grows else exploded_die(pool, work)).die()
    work.store(len(pool.explodes) * len(rest), size_of(rest.denominator()))

    def value(face: int, more: int) -> object:
        return pool.score(pool.bound(face)) + more if pool.grows else pool.bound(face + more)

    by_face: dict[int, Totals] = {}
    for face, weight in first.items():
        values = by_face[face] = {}
        for more, ways in rest.items() if face in pool.explodes else [(0, rest.denominator())]:
            total = value(face, more)
            values[total] = values.get(total, 0) + weight * ways
    return by_face


def _placed(term: Term, kinds: list[Kind], work: Work) -> Ways:
    """Take the kinds in turn, and follow each number of the remaining dice that can be of that kind."""
    size, ranks = term.pool.size, kept_ranks(term.pool.selections, term.pool.size)
    one_die = sum(weight for kind in kinds for scores in kind.values() for weight in scores.values())
    cost = 1 + (1 + size * one_die.bit_length() // 400) ** 2
    last_kind = {face: position for position, kind in enumerate(kinds) for face in kind}
    by_dice_placed: dict[int, Ways] = {0: {NOTHING: {0: 1}}}
    for position, kind in enumerate(kinds):
        work.spend(_STEPS_FOR_A_KIND + len(last_kind))
        throw = _thrower(term, kind, work)
        join = _joiner(term, {face for face, last in last_kind.items() if last > position}, work)
        before, by_dice_placed = by_dice_placed, {}
        for placed, so_far in before.items():
            for stop in range(size if kind is kinds[-1] else placed, size + 1):
                work.spend(_STEPS_TO_PLACE_DICE + size // 4)
                kept = len(range(max(placed, ranks.start), min(stop, ranks.stop)))
                orders, after = comb(size - placed, stop - placed), by_dice_placed.setdefault(stop, {})
                for added, scores in throw(kept, stop - placed - kept).items():
                    for shown, totals in so_far.items():
                        add_pairs(after.setdefault(join(shown, added), {}), totals, scores, add, orders, cost, work)
    return by_dice_placed[size]


def _thrower(term: Term, kind: Kind, work: Work) -> Callable[[int, int], Ways]:
    """A function that gives the ways of so many kept and so many dropped dice of one kind.

    The roller breaks a tie by position, which says nothing of a die's face. So among dice of one value, those that
    are kept and those that are dropped show their faces independently, with the same chances.
    """
    watches, sides = term.watches, len(term.pool.faces)

    @cache
    def one(kept: bool) -> Ways:
        ways: Ways = {}
        for face, scores in kind.items():
            shown = watches.joined([Shown.by(Face(face, sides, kept), in_first_term=True)], work)
            add_pairs(ways.setdefault(shown, {}), {0: 1}, scores, add if kept else lambda *_: 0, 1, 2, work)
        return ways

    runs: dict[bool, list[Ways]] = {kept: [{NOTHING: {0: 1}}] for kept in (True, False)}

    def several(kept: bool, count: int) -> Ways:
        run = runs[kept]
        while len(run) <= count:
            run.append(paired(run[-1], one(kept), add, watches, work) if len(run) > 1 else one(kept))
        return run[count]

    @cache
    def throw(kept: int, dropped: int) -> Ways:
        if kept and dropped:
            return paired(several(True, kept), several(False, dropped), add, watches, work)
        return several(bool(kept), kept or dropped)

    return throw


def _joiner(term: Term, faces: Container[int], work: Work) -> Callable[[Shown, Shown], Shown]:
    """A function that joins tallies, given the faces that the term's remaining dice can show."""
    in_first_term = faces if term.is_whole_first_term else None
    to_come = (in_first_term, in_first_term, faces if term.has_all_dice else None)
    return cache(lambda *parts: term.watches.joined(parts, work, to_come))
