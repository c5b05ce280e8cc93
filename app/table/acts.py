"""The actions that can be undone, filed so that a new one neither scans nor copies everybody else's."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from app.table.listing import listing
from app.table.records import Act


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Acts(Mapping[str, Act]):
    """By id, in order of position, like the table's other mappings."""

    by_seat: dict[str, dict[str, Act]] = field(default_factory=dict)
    undone: dict[str, Act] = field(default_factory=dict)
    turns: dict[str, Act] = field(default_factory=dict)
    """Those that ended a turn, and stand."""

    @classmethod
    def of(cls, acts: Iterable[Act]) -> "Acts":
        filed = cls()
        for act in acts:
            filed = filed.holding(act, keep=True)
        return filed

    @property
    def last_turn(self) -> Act | None:
        return next(reversed(self.turns.values()), None)

    def done_by(self, seat_id: str) -> dict[str, Act]:
        return self.by_seat.get(seat_id, {})

    def undone_by(self, seat_id: str) -> list[Act]:
        return [act for act in self.undone.values() if act.undone_by == seat_id]

    def holding(self, act: Act, keep: bool) -> "Acts":
        return Acts(
            self.by_seat | {act.seat_id: listing(self.by_seat.get(act.seat_id, {}), act, keep)},
            listing(self.undone, act, keep and act.undone_by is not None),
            listing(self.turns, act, keep and act.undone_by is None and act.ended_turn),
        )

    def get(self, key: str, default: Any = None) -> Any:
        for own in self.by_seat.values():
            if key in own:
                return own[key]
        return default

    def __getitem__(self, key: str) -> Act:
        act: Act | None = self.get(key)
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
