"""Dice that fall as they did before."""

from collections.abc import Iterable, Sequence

from app.table.action import Action
from app.table.records import Faces


class Reel:
    """Shows the old faces of each kind of die in order, and rolls fresh ones when they run out."""

    def __init__(self, action: Action, faces: Iterable[Sequence[int]] = ()) -> None:
        self._action = action
        self._unused = [(sides, value) for sides, value in faces]
        self.used: list[tuple[int, int]] = []

    def __call__(self, sides: int) -> int:
        face = next((face for face in self._unused if face[0] == sides), None)
        if face:
            self._unused.remove(face)
            self._action.rolled = True
        self.used.append(face or (sides, self._action.roll(sides)))
        return self.used[-1][1]

    @property
    def faces(self) -> Faces:
        """Those not needed this time are kept for the next."""
        return (*self.used, *self._unused)
