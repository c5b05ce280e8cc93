"""The ways that a part of a roll can fall, by what its dice show and by its total.

These are plain dictionaries, because a roll has many small ones and icepool takes longer to build a die than to use it.
"""

from collections.abc import Callable, Container, Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

from app.dice.arithmetic import Exact
from app.dice.conditions import NO_DICE, Among, Condition, Shown, Tally
from app.dice.odds.work import Work, outcome_cost, size_of

Totals: TypeAlias = dict[Any, int]
"""The weight of each total."""
Ways: TypeAlias = dict[Shown, Totals]
"""All its weights are on one scale."""
Combine: TypeAlias = Callable[[Exact, Exact], Any]

NOTHING = Shown()
_STEPS_TO_JOIN_TALLIES = 110
_STEPS_TO_START_PAIRING = 12


class Watch(NamedTuple):
    """What the conditions ask of one choice of `Among`. Forgetting the rest keeps the number of tallies small."""

    alike: int = 0
    """The largest set that is asked for."""
    faces: tuple[tuple[int, int], ...] = ()
    """Each face that is asked for, with the most times."""

    @classmethod
    def of(cls, conditions: Sequence[Condition], among: Among) -> "Watch":
        asking = [each for each in conditions if each.among == among]
        faces = dict(sorted((each.face, each.times) for each in asking if each.face is not None and each.times > 0))
        return cls(max([0, *(each.alike for each in asking)]), tuple(faces.items()))

    def trimmed(self, tally: Tally, to_come: Container[int] | None) -> Tally:
        """`to_come` holds the faces that more dice may yet show, or is None if they may show any."""
        if tally == NO_DICE or self == UNWATCHED:
            return NO_DICE
        asked, counts = dict(self.faces), []
        for face, count in tally.counts:
            if tally.most_alike < self.alike and (to_come is None or face in to_come):
                counts.append((face, count))
            elif face in asked:
                counts.append((face, min(count, asked[face])))
        return Tally(tuple(counts), min(tally.most_alike, self.alike), tally.double_digits and self.alike > 1)


UNWATCHED = Watch()


class Watches(NamedTuple):
    kept: Watch = UNWATCHED
    rolled: Watch = UNWATCHED
    all: Watch = UNWATCHED

    @classmethod
    def of(cls, conditions: Sequence[Condition]) -> "Watches":
        asking = [each for each in conditions if each.alike or each.face is not None]
        return cls(Watch.of(asking, "kept"), Watch.of(asking, "rolled"), Watch.of(asking, "all"))

    def joined(
        self, parts: Sequence[Shown], work: Work, to_come: Iterable[Container[int] | None] = (None, None, None)
    ) -> Shown:
        """What these parts show together, as far as it is watched."""
        watched = [watch for watch in self if watch != UNWATCHED]
        faces = sum(len(tally.counts) for part in parts for tally in part)
        work.spend(_STEPS_TO_JOIN_TALLIES * len(watched) + 8 * (faces + len(parts)))
        return Shown(*map(Watch.trimmed, self, Shown.joined(parts), to_come))


def paired(left: Ways, right: Ways, operation: Combine, watches: Watches, work: Work) -> Ways:
    """The ways of two parts that roll separate dice."""
    # A trial shows whether the operation makes fractions; no divisor here is zero.
    sample = operation(*(next(iter(next(iter(side.values())))) for side in (left, right)))
    cost = outcome_cost(*left.values(), *right.values(), [sample]) + _weight_size(left) * _weight_size(right)
    work.spend(outcome_count(left) + outcome_count(right))
    ways: Ways = {}
    for one, lefts in left.items():
        for other, rights in right.items():
            shown = other if one == NOTHING else one if other == NOTHING else watches.joined((one, other), work)
            add_pairs(ways.setdefault(shown, {}), lefts, rights, operation, 1, cost, work)
    return ways


def add_pairs(into: Totals, left: Totals, right: Totals, operation: Combine, times: int, cost: int, work: Work) -> None:
    """Add the result of each pair of totals, at `cost` steps a pair and with its weight multiplied by `times`."""
    work.spend(_STEPS_TO_START_PAIRING + (len(left) + 1) * len(right) * cost)
    for other, other_weight in right.items():
        scale = other_weight * times
        for one, weight in left.items():
            total = operation(one, other)
            into[total] = into.get(total, 0) + weight * scale


def outcome_count(ways: Ways) -> int:
    return sum(map(len, ways.values()))


def whole_weight(ways: Ways) -> int:
    return sum(sum(totals.values()) for totals in ways.values())


def _weight_size(ways: Ways) -> int:
    return size_of(whole_weight(ways))
