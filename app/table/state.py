"""Everything about one table but its log."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from app.rules import System
from app.table.acts import Acts
from app.table.journal.records import Beat, Handout, Page
from app.table.listing import listing
from app.table.maps.records import Drawing, Fittings, Paint, Scene, Showing, Sight, Token, Walls
from app.table.records import (
    Act,
    Ask,
    Campaign,
    Character,
    Encounter,
    Lineup,
    Listed,
    Memory,
    Note,
    Record,
    Safety,
    Seat,
    Task,
)

# Where the table keeps each kind of record, in the order in which they can refer to each other.
HOMES: dict[type, str] = {
    Campaign: "campaign",
    Seat: "seats",
    Character: "characters",
    Encounter: "encounter",
    Memory: "memory",
    Safety: "safety",
    Ask: "asks",
    Task: "tasks",
    Lineup: "lineups",
    Note: "notes",
    Page: "pages",
    Beat: "beats",
    Handout: "handout",
    Scene: "scenes",
    Showing: "showing",
    Token: "tokens",
    Drawing: "drawings",
    Walls: "walls",
    Fittings: "fittings",
    Paint: "paints",
    Sight: "sights",
    Act: "acts",
}


@dataclass(frozen=True)
class Table:
    """Each mapping is by id, in order of position."""

    system: System
    campaign: Campaign
    seats: Mapping[str, Seat] = field(default_factory=dict)
    characters: Mapping[str, Character] = field(default_factory=dict)
    encounter: Encounter | None = None
    memory: Memory | None = None
    safety: Safety | None = None
    asks: Mapping[str, Ask] = field(default_factory=dict)
    tasks: Mapping[str, Task] = field(default_factory=dict)
    lineups: Mapping[str, Lineup] = field(default_factory=dict)
    notes: Mapping[str, Note] = field(default_factory=dict)
    pages: Mapping[str, Page] = field(default_factory=dict)
    beats: Mapping[str, Beat] = field(default_factory=dict)
    handout: Handout | None = None
    scenes: Mapping[str, Scene] = field(default_factory=dict)
    showing: Showing | None = None
    tokens: Mapping[str, Token] = field(default_factory=dict)
    drawings: Mapping[str, Drawing] = field(default_factory=dict)
    walls: Mapping[str, Walls] = field(default_factory=dict)
    fittings: Mapping[str, Fittings] = field(default_factory=dict)
    paints: Mapping[str, Paint] = field(default_factory=dict)
    sights: Mapping[str, Sight] = field(default_factory=dict)
    acts: Acts = field(default_factory=Acts)
    pause: str | None = None
    pause_notes: tuple[str, ...] = ()
    last_position: int = 0
    """One count orders the log and every list."""
    here: frozenset[str] = frozenset()
    """The seats shown as present. Never stored."""
    unattended: bool = False
    """Whether the pause has gone long with no sign of a GM. Never stored."""

    def __post_init__(self) -> None:
        # Whatever loads a table gives every list as a plain mapping.
        if type(self.acts) is not Acts:
            vars(self)["acts"] = Acts.of(self.acts.values())

    def but(self, **fields: Any) -> "Table":
        """`dataclasses.replace` at a tenth of the cost, since one action makes many tables."""
        table = object.__new__(Table)
        object.__setattr__(table, "__dict__", vars(self) | fields)
        return table

    @property
    def shown_scene(self) -> Scene | None:
        return self.scenes.get(self.showing.scene) if self.showing else None

    def shows(self, scene_id: str) -> bool:
        return self.showing is not None and self.showing.scene == scene_id

    def find(self, kind: type, record_id: str) -> Record | None:
        home = getattr(self, HOMES[kind])
        record: Record | None = home.get(record_id) if type(home) in (dict, Acts) else home
        return record if record and record.id == record_id else None

    def holding(self, record: Record, keep: bool = True) -> "Table":
        """The table with this record, or without it."""
        if isinstance(record, Act):
            return self.but(acts=self.acts.holding(record, keep))
        home = HOMES[type(record)]
        if isinstance(record, Listed):
            return self.but(**{home: listing(getattr(self, home), record, keep)})
        return self.but(**{home: record if keep else None})
