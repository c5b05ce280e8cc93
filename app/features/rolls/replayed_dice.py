"""Dice that fall as they did before."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from app.engine import Transaction
from app.features.rolls.model import Faces


class Throw(NamedTuple):
    sides: int
    value: int
    purpose: str | None = None
    """With none, it serves any purpose."""


class ReplayedDice:
    """Shows the old faces of each kind of die in order, and rolls fresh ones when they run out."""

    def __init__(self, tx: Transaction, faces: Iterable[Sequence[Any]] = ()) -> None:
        self._tx = tx
        self._unused = [Throw(*face) for face in faces]
        self._purpose = ""
        self.used: list[Throw] = []

    def __call__(self, sides: int) -> int:
        old = next((old for old in self._unused if old.sides == sides and old.purpose in (None, self._purpose)), None)
        if old:
            self._unused.remove(old)
            self._tx.rolled = True
        self.used.append(Throw(sides, old.value if old else self._tx.roll(sides), self._purpose))
        return self.used[-1].value

    @contextmanager
    def reserved_for(self, purpose: str) -> Iterator[None]:
        """Keep these dice apart, so that an amendment which needs one more die does not take someone's death roll."""
        outer, self._purpose = self._purpose, f"{self._purpose}/{purpose}"
        try:
            yield
        finally:
            self._purpose = outer

    @property
    def throws(self) -> tuple[Throw, ...]:
        """Those not needed this time are kept for the next."""
        return (*self.used, *self._unused)

    @property
    def faces(self) -> Faces:
        return tuple((throw.sides, throw.value) for throw in self.throws)
