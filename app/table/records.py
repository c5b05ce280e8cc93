"""What a table is made of. Each is one row in the database."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from app.dice import Visibility
from app.rules import Figure, Place, Sheet
from app.rules import Task as Task
from app.table.journal.records import Beat, Handout, Page
from app.table.maps.records import OnScene, Scene, Showing
from app.table.safety_records import Safety as Safety

Exposure = Literal["shown", "unmet", "hidden"]
"""Whether players know of a character. An unmet one is shown when it joins a fight; a hidden one is not."""
Faces = tuple[tuple[int, int], ...]
"""Dice as they fell: sides and value."""


@dataclass(frozen=True, slots=True)
class Campaign:
    id: str
    name: str
    invite: str
    joining: bool = True
    house_rules: Mapping[str, str] = field(default_factory=dict)
    stats: Mapping[str, bool] = field(default_factory=dict)
    """The campaign's own aptitudes or skills, and whether every hero gets each."""
    clock: int = 0
    turn_seconds: int = 0
    call_link: str = ""
    """Where the group talks."""
    archived: bool = False


@dataclass(frozen=True, slots=True)
class Seat:
    id: str
    position: int
    name: str
    gm: bool
    token_hash: str
    display: bool = False
    """A screen for a TV or a stream, which sees what is public and can do nothing."""

    @property
    def founder(self) -> bool:
        return self.position == 1


@dataclass(frozen=True)
class Character:
    id: str
    position: int
    name: str
    sheet: Sheet
    npc: bool
    exposure: Exposure
    owner_id: str | None = None
    borrower_id: str | None = None
    away: bool = False
    ally: bool = False
    numbers_shown: bool = False
    portrait: str | None = None
    numbered: bool = False
    """One of a batch, whose number the table may change."""
    memo: dict[object, Any] = field(default_factory=dict, init=False, compare=False, repr=False)
    """Views of this very version, kept because a fight shows the same characters over and over."""

    @property
    def shown(self) -> bool:
        return self.exposure == "shown"

    @property
    def is_opponent(self) -> bool:
        return self.npc and not self.ally

    @property
    def in_play(self) -> bool:
        """Whether turns and passing time reach it."""
        return self.shown and not self.away

    @cached_property
    def is_able(self) -> bool:
        """Whether it takes turns. The hidden, the absent and the dead do not."""
        return self.in_play and self.sheet.takes_turns

    @cached_property
    def in_peril(self) -> bool:
        """Whether passing time would roll for it."""
        return self.in_play and self.sheet.in_peril

    @cached_property
    def minds_time(self) -> bool:
        return self.sheet.minds_time

    def played_by(self, seat: Seat) -> bool:
        return seat.id in (self.owner_id, self.borrower_id)

    def playable_by(self, seat: Seat) -> bool:
        return seat.gm or self.played_by(seat)

    def known_to(self, seat: Seat) -> bool:
        return self.shown or self.playable_by(seat)

    def figure(self) -> Figure[Any]:
        attended = bool(self.owner_id or self.borrower_id) and not self.away
        return Figure(self.id, self.name, self.npc, attended, self.sheet)


@dataclass(frozen=True, slots=True)
class Spent:
    """What a combatant has used of this round's turn."""

    action: bool = False
    half_moves: int = 0
    walked: float = 0.0
    """How many of those halves are gone on the map. The rest are paid for, and can still be dragged."""


@dataclass(frozen=True, slots=True)
class Mark:
    """A free-form condition. It ends at an `edge` of the `anchor`'s turn in `round`, or else with that round."""

    position: int
    character: str
    label: str
    round: int | None = None
    anchor: str | None = None
    edge: Literal["start", "end"] = "start"


@dataclass(frozen=True, slots=True)
class Encounter:
    """`members` are in the GM's order. `order[:turn]` have acted this round, and `order[turn]` is acting."""

    id: str
    members: tuple[str, ...]
    round: int = 1
    order: tuple[Place, ...] = ()
    turn: int = 0
    unrolled: tuple[str, ...] = ()
    """Those whose initiative the round is waiting for."""
    surprised: tuple[str, ...] = ()
    spent: Mapping[str, Spent] = field(default_factory=dict)
    """For each whose turn has begun this round."""
    marks: Mapping[str, Mark] = field(default_factory=dict)
    spent_ahead: Mapping[int, Mapping[str, Spent]] = field(default_factory=dict)
    """By round, for the turns that the GM has gone back over. Each goes on from there when it comes again."""
    memo: dict[object, Any] = field(default_factory=dict, init=False, compare=False, repr=False)
    """Parts of its views, which every viewer would otherwise work out again."""

    @property
    def active(self) -> str | None:
        return self.order[self.turn].character if self.turn < len(self.order) and not self.unrolled else None

    @property
    def waiting(self) -> list[str]:
        return [place.character for place in self.order[self.turn + 1 :]]


@dataclass(frozen=True, slots=True)
class Memory:
    """What undo must not take back from a fight: the dice of its turns, and when the present one began."""

    id: str
    encounter: str
    rolls: Mapping[str, Faces] = field(default_factory=dict)
    started: int = 0


@dataclass(frozen=True, slots=True)
class Ask:
    """A check that a character has been asked for."""

    id: str
    position: int
    character: str
    stat: str
    picks: Mapping[str, str]
    reason: str = ""
    purpose: str = ""
    visibility: Visibility = "public"


@dataclass(frozen=True, slots=True)
class SavedOpponent:
    """An opponent as it was when an encounter was saved."""

    name: str
    sheet: Mapping[str, Any]
    exposure: Exposure
    numbered: bool = False
    portrait: str | None = None


@dataclass(frozen=True, slots=True)
class Lineup:
    """A saved encounter."""

    id: str
    position: int
    name: str
    members: tuple[str, ...]
    opponents: Mapping[str, SavedOpponent] = field(default_factory=dict)
    """By character id. They outlive the characters."""
    fought: bool = False
    """Whether any of its opponents has been in a fight since it was saved."""


@dataclass(frozen=True, slots=True)
class Note:
    """The GMs' private note on a character. It outlives the character, which undo may bring back."""

    id: str
    position: int
    text: str

    @staticmethod
    def key(character_id: str) -> str:
        return f"note-{character_id}"


@dataclass(frozen=True, slots=True)
class Act:
    """One action that can be undone: the before and after of each field that it changed."""

    id: str
    position: int
    seat_id: str
    by_gm: bool
    label: str
    edits: tuple[dict[str, Any], ...]
    character: str | None
    public: bool
    rolled: bool
    ended_turn: bool
    undone_by: str | None = None
    undone_at: int = 0


Listed = Seat | Character | Ask | Task | Lineup | Note | Page | Beat | Scene | OnScene | Act
Record = Campaign | Encounter | Memory | Safety | Handout | Showing | Listed
