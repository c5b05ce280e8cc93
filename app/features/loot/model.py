"""Things, what holds them, and the GM's containers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from app.engine import Key, Listed, Name, Ref, Seat, record
from app.engine.references import NewIds
from app.features.characters.model import CharacterId
from app.features.folders.model import Picture
from app.features.props.model import Prop
from app.rules import _

MAX_CONTAINERS, MAX_THINGS, MAX_COUNT, MAX_NOTE = 500, 200, 10**12, 500

Count = Annotated[int, Field(ge=1, le=MAX_COUNT, title=_("The quantity"))]
Note = Annotated[str, Field(max_length=MAX_NOTE, title=_("A note")), AfterValidator(lambda note: _one_line(note))]


def _one_line(text: str) -> str:
    return " ".join(text.replace("\0", "").split())


@dataclass(frozen=True, slots=True)
class Thing:
    """A stack of like items, or a sum in one currency."""

    name: Name
    count: Count = 1
    note: Note = ""
    money: bool = False
    stats: Annotated[Mapping[Key, bool | int | str | None], Field(max_length=20)] | None = None
    """What it does on a sheet. Only the game's `Armoury` reads them."""
    preferred: bool = False
    """Whether it is the one in use, if a sheet cannot tell it from another, as with two armours of one grade."""
    picture: Picture | None = None


Things = Annotated[Mapping[Key, Thing], Field(max_length=MAX_THINGS)]


@record(
    table="containers",
    limit=MAX_CONTAINERS,
    missing=_("That is not at this table, or is not open to you."),
    too_many=lambda limit: _("A campaign can have at most {limit:,} containers.", limit=limit),
)
class Container(Listed):
    name: Name
    access: Literal["secret", "party", "seats"] = "secret"
    seats: Annotated[tuple[Annotated[str, Ref(Seat, if_deleted="drop")], ...], Field(max_length=10_000)] = ()
    """The players to whom it is open, if it is not open to the whole party."""
    prop: Annotated[str, Ref(Prop, if_deleted="drop")] | None = None

    @property
    def readers(self) -> frozenset[str] | None:
        """The ids of the players to whom it is open. None is everyone."""
        return None if self.access == "party" else frozenset(self.seats if self.access == "seats" else ())


@record(table="holdings", limit=lambda limits: limits.max_characters + MAX_CONTAINERS + 1)
class Holding(Listed):
    """What a character or a container holds. With neither, it is the party's stash."""

    character: CharacterId | None = None
    container: Annotated[str, Ref(Container)] | None = None
    things: Things = field(default_factory=dict)
    equipment: Things = field(default_factory=dict)
    """The things that have stats. They are apart so that undo can tie them, and nothing else, to the sheet."""

    @staticmethod
    def key(owner_id: str) -> str:
        """The stash's owner is the campaign."""
        return f"held-{owner_id}"

    def new_id(self, ids: NewIds) -> str:
        return self.key(self.character or self.container or ids.campaign)
