"""Dice that repeat earlier results, for an amended roll or a turn that is played again."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, Protocol

from app.features.rolls.model import Faces


class Throw(NamedTuple):
    sides: int
    value: int
    purpose: str | None = None
    """What the die was reserved for. With None, it can be used for anything."""


class DiceSource(Protocol):
    """What `ReplayedDice` needs of a transaction."""

    rolled: bool

    def roll(self, sides: int, /) -> int: ...


class ReplayedDice:
    """Returns the old results for each size of die in order, and rolls new ones when they run out."""

    def __init__(self, source: DiceSource, faces: Iterable[Sequence[Any]] = ()) -> None:
        self._source = source
        self._unused = [Throw(*face) for face in faces]
        self._purpose = ""
        self.used: list[Throw] = []

    def __call__(self, sides: int) -> int:
        old = next((old for old in self._unused if old.sides == sides and old.purpose in (None, self._purpose)), None)
        if old:
            self._unused.remove(old)
            self._source.rolled = True
        self.used.append(Throw(sides, old.value if old else self._source.roll(sides), self._purpose))
        return self.used[-1].value

    @contextmanager
    def reserved_for(self, purpose: str) -> Iterator[None]:
        """Keep the dice rolled here apart, so that an amendment with one more die does not take a death roll."""
        outer, self._purpose = self._purpose, f"{self._purpose}/{purpose}"
        try:
            yield
        finally:
            self._purpose = outer

    @property
    def throws(self) -> tuple[Throw, ...]:
        """The dice that were used, and then the old ones that were not, which a later replay may need."""
        return (*self.used, *self._unused)

    @property
    def faces(self) -> Faces:
        return tuple((throw.sides, throw.value) for throw in self.throws)
