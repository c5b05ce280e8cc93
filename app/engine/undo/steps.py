"""The actions that can be undone, filed so that a new one neither scans nor copies everybody else's."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from app.engine.records import Int64, Listed, listing, record


# Not exported: it holds old versions of secrets, and one from a file could write anything anywhere.
@record(table="acts", limit=sys.maxsize, exported=False, undo_name="Act")
class UndoStep(Listed):
    """One action that can be undone: the before and after of each field that it changed."""

    seat_id: str
    by_gm: bool
    label: str
    edits: tuple[dict[str, Any], ...]
    character: str | None
    public: bool
    rolled: bool
    ended_turn: bool
    undone_by: str | None = None
    undone_at: Int64 = 0


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class UndoHistory(Mapping[str, UndoStep]):
    """By id, in order of position, like the table's other mappings."""

    by_seat: dict[str, dict[str, UndoStep]] = field(default_factory=dict)
    undone: dict[str, UndoStep] = field(default_factory=dict)
    turns: dict[str, UndoStep] = field(default_factory=dict)
    """Those that ended a turn, and stand."""

    @classmethod
    def of(cls, acts: Iterable[UndoStep]) -> "UndoHistory":
        filed = cls()
        for act in acts:
            filed = filed.with_step(act, keep=True)
        return filed

    @property
    def last_turn(self) -> UndoStep | None:
        return next(reversed(self.turns.values()), None)

    def done_by(self, seat_id: str) -> dict[str, UndoStep]:
        return self.by_seat.get(seat_id, {})

    def undone_by(self, seat_id: str) -> list[UndoStep]:
        return [act for act in self.undone.values() if act.undone_by == seat_id]

    def with_step(self, act: UndoStep, keep: bool) -> "UndoHistory":
        return UndoHistory(
            self.by_seat | {act.seat_id: listing(self.by_seat.get(act.seat_id, {}), act, keep)},
            listing(self.undone, act, keep and act.undone_by is not None),
            listing(self.turns, act, keep and act.undone_by is None and act.ended_turn),
        )

    def get(self, key: str, default: Any = None) -> Any:
        for own in self.by_seat.values():
            if key in own:
                return own[key]
        return default

    def __getitem__(self, key: str) -> UndoStep:
        act: UndoStep | None = self.get(key)
        if act is None:
            raise KeyError(key)
        return act

    def __iter__(self) -> Iterator[str]:
        acts = (act for own in self.by_seat.values() for act in own.values())
        return (act.id for act in sorted(acts, key=lambda act: act.position))

    def __len__(self) -> int:
        return sum(map(len, self.by_seat.values()))

    def __repr__(self) -> str:
        return repr(dict(self))
