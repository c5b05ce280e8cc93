"""Conditions that name a roll's outcome: bands of its total, its test, or the faces of its dice.

The roller and the odds both take what a condition means from here.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from app.dice.arithmetic import round_half_up
from app.dice.parser import parse_notation
from app.dice.result import Face, Roll
from app.dice.roller import Dice, roll_with_first_faces
from app.dice.tree import Layout, Pool

Among = Literal["kept", "rolled", "all"]
"""The dice that are looked at: those kept in the first dice term, all of that term's, or every die of the roll."""


class Condition(NamedTuple):
    """It is met if all its parts are. One with no parts is always met.

    A die counts by the first face that it shows after rerolls, before any min or max. Explosions do not count.
    """

    at_least: int | None = None
    at_most: int | None = None
    success: bool | None = None
    """For a test such as 1d100<=45: whether it must pass or fail."""
    alike: int = 0
    """At least this many dice show one face, whichever it is. If the only die is a d100, its two digits count."""
    face: int | None = None
    times: int = 1
    """At least this many dice show `face`."""
    among: Among = "kept"


class Tally(NamedTuple):
    """What some dice show."""

    counts: tuple[tuple[int, int], ...] = ()
    """Each face, in order, with the number of dice that show it."""
    most_alike: int = 0
    double_digits: bool = False
    """Whether the only die is a d100 that shows 11, 22 and so on, or 100."""

    @classmethod
    def joined(cls, tallies: Iterable["Tally"]) -> "Tally":
        parts = [tally for tally in tallies if tally != NO_DICE]
        if len(parts) < 2:
            return parts[0] if parts else NO_DICE
        counts: dict[int, int] = {}
        for part in parts:
            for face, count in part.counts:
                counts[face] = counts.get(face, 0) + count
        return cls(tuple(sorted(counts.items())), max([part.most_alike for part in parts] + list(counts.values())))

    def meets(self, condition: Condition) -> bool:
        return (2 if self.double_digits else self.most_alike) >= condition.alike and (
            condition.face is None or dict(self.counts).get(condition.face, 0) >= condition.times
        )


NO_DICE = Tally()


class Shown(NamedTuple):
    """A tally for each choice of `Among`."""

    kept: Tally = NO_DICE
    rolled: Tally = NO_DICE
    all: Tally = NO_DICE

    @classmethod
    def by(cls, die: Face, in_first_term: bool) -> "Shown":
        tally = Tally(((die.value, 1),), 1, die.sides == 100 and die.value % 100 % 11 == 0)
        return cls(tally if in_first_term and die.kept else NO_DICE, tally if in_first_term else NO_DICE, tally)

    @classmethod
    def joined(cls, parts: Iterable["Shown"]) -> "Shown":
        return cls(*map(Tally.joined, zip(*parts, strict=True)))


def first_term_size(layout: Layout) -> int:
    """How many dice are in the first term that has any. A d66 is one term of two dice."""
    first = next((part for part in layout if isinstance(part, Pool) and part.size), None)
    return 0 if first is None else 2 if first.is_tens else first.size


def outcome_finder(conditions: Sequence[Condition], shown: Shown) -> Callable[[int, bool | None], int | None]:
    """For dice that show this: a function from `sum_of` a roll and its success to the first condition that is met."""
    possible = [
        (index, each.at_least, each.at_most, each.success)
        for index, each in enumerate(conditions)
        if getattr(shown, each.among).meets(each)
    ]

    def first_met(total: int, success: bool | None) -> int | None:
        for index, low, high, wanted in possible:
            if (low is None or total >= low) and (high is None or total <= high) and wanted in (None, success):
                return index
        return None

    return first_met


def sum_of(rolled: Roll) -> int:
    """The number that bands apply to: the total, or for a test its left side."""
    return round_half_up(rolled.test.value) if rolled.test else rolled.total


def roll_outcome(notation: str, conditions: Sequence[Condition], dice: Dice) -> tuple[Roll, int | None]:
    """Roll a filled-in `Formula`. Also returns the index of the first condition that is met."""
    rolled, faces = roll_with_first_faces(notation, dice)
    in_first_term = first_term_size(parse_notation(notation).layout)
    shown = Shown.joined(Shown.by(face, position < in_first_term) for position, face in enumerate(faces))
    return rolled, outcome_finder(conditions, shown)(sum_of(rolled), rolled.success)
