"""The records that every table has: its campaign, its game's definition, its seats and their devices."""

import sys
from collections.abc import Mapping
from dataclasses import field, replace
from typing import TYPE_CHECKING, Annotated, Self

from pydantic import AfterValidator, Field, TypeAdapter

from app.engine.call_link import CallLink
from app.engine.colours import Colour, free_colour
from app.engine.records import Int64, Key, Listed, LongText, Name, Option, Record, record
from app.rules import StatName

if TYPE_CHECKING:
    from app.engine.references import NewIds
    from app.engine.table import Table

MAX_STATS = 200
TurnSeconds = Annotated[int, Field(ge=0, le=3600)]
_LINK = TypeAdapter[object](CallLink)


@record(table="campaigns")
class Campaign(Record):
    name: Name
    invite: Annotated[str, Option.NOT_EXPORTED, Option.UNIQUE]
    joining: bool = True
    """Whether the invite lets new players in."""
    house_rules: Mapping[Key, Key] = field(default_factory=dict)
    stats: Annotated[Mapping[StatName, bool], Field(max_length=MAX_STATS)] = field(default_factory=dict)
    """The campaign's own aptitudes or skills, and whether every hero gets each."""
    clock: Int64 = 0
    """Seconds of story time."""
    turn_seconds: TurnSeconds = 0
    call_link: Annotated[LongText, AfterValidator(lambda link: link and str(_LINK.validate_python(link)))] = ""
    archived: bool = False

    def new_id(self, ids: "NewIds") -> str:
        return ids.campaign


@record(table="game_definitions")
class GameDefinition(Record):
    """The text that defines this campaign's game, if its `System` has `from_definition`."""

    text: LongText


@record(table="seats", limit=lambda limits: limits.max_seats, undoable=False)
class Seat(Listed):
    name: Name
    gm: bool
    token_hash: Annotated[str, Option.NOT_EXPORTED, Option.UNIQUE]
    display: Annotated[bool, Option.NOT_EXPORTED] = False
    """A screen for a TV or a stream, which sees what is public and can do nothing."""
    passphrase_hash: Annotated[str | None, Option.NOT_EXPORTED] = None
    colour: Colour | None = None
    """A display has none."""
    language: Annotated[str | None, Option.NOT_EXPORTED] = None
    """The tag of the language that it picked. No view has it, since it could show who wrote something anonymous."""

    @property
    def founder(self) -> bool:
        return self.position == 1

    @property
    def is_player(self) -> bool:
        return not (self.gm or self.display)

    def with_unique_values(self, table: "Table") -> Self:
        if self.display or self.colour is not None:
            return self
        return replace(self, colour=free_colour({seat.colour for seat in table.seats.values()}, self.position))

    def exported_for(self, gm: "Seat") -> Self | None:
        return None if self.display else self


# The feature that adds devices limits them for each seat.
@record(table="devices", limit=sys.maxsize, undoable=False, exported=False)
class Device(Listed):
    """A further token for a seat, held by a browser that has come back to it."""

    seat_id: str
    token_hash: Annotated[str, Option.UNIQUE]
