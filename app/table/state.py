"""Everything about one table but its log."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from app.rules import System
from app.table.records import Campaign, Character, Encounter, Record, Seat

R = TypeVar("R")


@dataclass(frozen=True, slots=True)
class Table:
    """Seats and characters are held in order of position."""

    system: System
    campaign: Campaign
    seats: Mapping[str, Seat] = field(default_factory=dict)
    characters: Mapping[str, Character] = field(default_factory=dict)
    encounter: Encounter | None = None
    pause: str | None = None
    log_length: int = 0
    here: frozenset[str] = frozenset()
    """The seats shown as present. Never stored."""

    def find(self, record: Record) -> Record | None:
        """The version of this record that the table holds."""
        match record:
            case Campaign():
                return self.campaign
            case Seat():
                return self.seats.get(record.id)
            case Character():
                return self.characters.get(record.id)
            case Encounter():
                return self.encounter

    def holding(self, record: Record, keep: bool = True) -> "Table":
        """The table with this record, or without it."""
        match record:
            case Campaign():
                return replace(self, campaign=record)
            case Seat():
                return replace(self, seats=_holding(self.seats, record.id, record if keep else None))
            case Character():
                characters = _holding(self.characters, record.id, record if keep else None)
                return replace(self, characters=characters)
            case Encounter():
                return replace(self, encounter=record if keep else None)


def _holding(records: Mapping[str, R], key: str, record: R | None) -> dict[str, R]:
    copy = dict(records)
    if record is None:
        del copy[key]
    else:
        copy[key] = record
    return copy


def next_position(records: Mapping[str, Seat] | Mapping[str, Character]) -> int:
    return max((record.position for record in records.values()), default=-1) + 1
