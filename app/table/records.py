"""What a table is made of. Each is one row in the database."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from app.rules import Place, Sheet

Exposure = Literal["shown", "unmet", "hidden"]
"""Whether players know of a character. An unmet one is shown when it joins a fight; a hidden one is not."""


@dataclass(frozen=True, slots=True)
class Campaign:
    id: str
    name: str
    invite: str
    joining: bool
    house_rules: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Seat:
    id: str
    position: int
    name: str
    gm: bool
    token_hash: str

    @property
    def founder(self) -> bool:
        return self.position == 0


@dataclass(frozen=True, slots=True)
class Character:
    id: str
    position: int
    name: str
    sheet: Sheet
    npc: bool
    exposure: Exposure
    owner_id: str | None
    borrower_id: str | None = None
    away: bool = False

    @property
    def shown(self) -> bool:
        return self.exposure == "shown"

    def played_by(self, seat: Seat) -> bool:
        return seat.id in (self.owner_id, self.borrower_id)


@dataclass(frozen=True, slots=True)
class Encounter:
    """`members` are in the GM's order. `order[:turn]` have acted this round, and `order[turn]` is acting."""

    id: str
    members: tuple[str, ...]
    round: int = 1
    order: tuple[Place, ...] = ()
    turn: int = 0

    @property
    def active(self) -> str | None:
        return self.order[self.turn].character if self.turn < len(self.order) else None

    @property
    def waiting(self) -> list[str]:
        return [place.character for place in self.order[self.turn + 1 :]]


Record = Campaign | Seat | Character | Encounter
