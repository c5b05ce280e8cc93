"""Undo steps, and the history that holds them."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from app.engine.records import Int64, Listed, listing, record

Edit = dict[str, Any]
"""A change to one value. `kind`, `id` and `path` say which; `before` or `after` is absent where there was none.

An edit of the kind `Entry` sets a flag in the log. One that the start of a turn caused has `begins`: whose turn it is.
"""


# Not exported: it holds old versions of secrets, and one from a file could write anything anywhere.
@record(table="acts", limit=sys.maxsize, exported=False, undo_name="Act")
class UndoStep(Listed):
    """One action that can be undone: the before and after of each field that it changed."""

    seat_id: str
    by_gm: bool
    label: str
    """In English. `history.label` shows it only if `command` is unknown, as in steps that older versions stored."""
    edits: tuple[Edit, ...]
    character: str | None
    public: bool
    """Whether players may read in the log that it was undone."""
    rolled: bool
    ended_turn: bool
    undone_by: str | None = None
    undone_at: Int64 = 0
    """A position, which orders the steps that can be redone."""
    command: str = ""
    subject_name: str = ""


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class UndoHistory(Mapping[str, UndoStep]):
    """The steps by id, in order of position. They are kept by seat, so that adding one copies only that seat's."""

    by_seat: dict[str, dict[str, UndoStep]] = field(default_factory=dict)
    undone: dict[str, UndoStep] = field(default_factory=dict)
    turns: dict[str, UndoStep] = field(default_factory=dict)
    """The steps that ended a turn and are not undone."""

    @classmethod
    def of(cls, steps: Iterable[UndoStep]) -> "UndoHistory":
        history = cls()
        for step in steps:
            history = history.with_step(step, keep=True)
        return history

    @property
    def last_turn(self) -> UndoStep | None:
        return next(reversed(self.turns.values()), None)

    def authored_by(self, seat_id: str) -> dict[str, UndoStep]:
        return self.by_seat.get(seat_id, {})

    def undone_by(self, seat_id: str) -> list[UndoStep]:
        return [step for step in self.undone.values() if step.undone_by == seat_id]

    def with_step(self, step: UndoStep, keep: bool) -> "UndoHistory":
        return UndoHistory(
            self.by_seat | {step.seat_id: listing(self.authored_by(step.seat_id), step, keep)},
            listing(self.undone, step, keep and step.undone_by is not None),
            listing(self.turns, step, keep and step.undone_by is None and step.ended_turn),
        )

    def __getitem__(self, key: str) -> UndoStep:
        for own in self.by_seat.values():
            if key in own:
                return own[key]
        raise KeyError(key)

    def __iter__(self) -> Iterator[str]:
        steps = (step for own in self.by_seat.values() for step in own.values())
        return (step.id for step in sorted(steps, key=lambda step: step.position))

    def __len__(self) -> int:
        return sum(map(len, self.by_seat.values()))

    def __repr__(self) -> str:
        return repr(dict(self))
