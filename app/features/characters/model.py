"""A character, and who plays it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidationError

from app.engine import FileId, Limits, Listed, Name, Ref, Seat, Table, record
from app.engine.colours import PLAIN_COLOURS, Colour, free_colour
from app.engine.records import Key
from app.rules import Figure, Forbidden, Missing, Sheet, System, _, refusal_for
from app.rules.upgrading import upgraded

Exposure = Literal["shown", "unmet", "hidden"]
"""Whether players know of a character. An unmet one is shown once all have met it; a hidden one cannot be met."""
_Witness = Annotated[str, Ref(Seat, if_deleted="drop")]
CropPosition = Annotated[float, Field(ge=0, le=1, title=_("The crop’s position"))]
CropSize = Annotated[float, Field(ge=0.1, le=1, title=_("The crop’s size"))]


@dataclass(frozen=True, slots=True)
class Crop:
    """The whole picture that a portrait was cut from, and where. Only those who play the character get it."""

    picture: FileId
    x: CropPosition = 0.5
    """From 0 at the picture's left edge to 1 at its right edge."""
    y: CropPosition = 0.3
    """A face is usually above the middle."""
    size: CropSize = 1.0
    """As a share of the picture's shorter side."""


@record(
    table="characters",
    limit=lambda limits: limits.max_characters,
    too_many=lambda limit: _("A campaign has a limit of {limit:,} characters.", limit=limit),
)
class Character(Listed):
    # Otherwise a refused undo would tell a scout that someone else has met it too.
    merged_by_undo = ("met_by",)

    name: Name
    sheet: Sheet
    npc: bool
    exposure: Exposure
    owner_id: Annotated[str, Ref(Seat, foreign_key=True)] | None = None
    borrower_id: Annotated[str, Ref(Seat, foreign_key=True)] | None = None
    """A seat that plays it as well, for now."""
    away: bool = False
    ally: bool = False
    numbers_shown: bool = False
    portrait: FileId | None = None
    numbered: bool = False
    """Whether its name ends in a number that the server may change, as in Bandit 3."""
    met_by: Annotated[tuple[_Witness, ...], Field(max_length=10_000, fail_fast=True)] = ()
    """The seats that have met it. It counts only while the character is unmet, which `witnesses` allows for."""
    crop: Crop | None = None
    """None if only the portrait itself is kept."""
    icon: Key | None = None
    """The one that was picked for it. With None, it has any that its name suggests."""
    # Undo must recognise a hero who came back to find their colour taken, and got another.
    colour: Colour | None = field(default=None, compare=False)
    """It counts only while the character is a hero."""

    def with_unique_values(self, table: Table) -> Self:
        """A new hero gets a colour that no other has: their player's if they can, or else one that is no seat's."""
        characters = table.all(Character)
        was = characters.get(self.id)
        if self.npc or (was and not was.npc and self.colour is not None and was.colour == self.colour):
            return self
        taken = {other.colour for other in characters.values() if not other.npc and other.id != self.id}
        ranks = {seat.colour: -1 if seat.id == self.owner_id else 1 for seat in table.seats.values()}
        plain = sorted(range(PLAIN_COLOURS), key=lambda colour: ranks.get(colour, 0))
        return replace(self, colour=free_colour(taken, self.position, [self.colour, *plain]))

    @property
    def shown(self) -> bool:
        """Whether everyone knows of it."""
        return self.exposure == "shown"

    @property
    def witnesses(self) -> tuple[str, ...]:
        """In a split party, the ids of the seats that have met it while others have not."""
        return self.met_by if self.exposure == "unmet" else ()

    @property
    def is_met(self) -> bool:
        """Whether any player has met it."""
        return self.exposure == "shown" or bool(self.witnesses)

    def is_met_by(self, seat_id: str) -> bool:
        return self.exposure == "shown" or seat_id in self.witnesses

    @property
    def is_opponent(self) -> bool:
        return self.npc and not self.ally

    @property
    def in_play(self) -> bool:
        """Whether turns and passing time reach it."""
        return self.is_met and not self.away

    @property
    def is_able(self) -> bool:
        """Whether it takes turns. Hidden, absent and dead characters do not."""
        return self.in_play and self.sheet.takes_turns

    @property
    def in_peril(self) -> bool:
        """Whether passing time would roll for it."""
        return self.in_play and self.sheet.in_peril

    @property
    def minds_time(self) -> bool:
        return self.sheet.minds_time

    def played_by(self, seat: Seat) -> bool:
        return seat.id in (self.owner_id, self.borrower_id)

    def playable_by(self, seat: Seat) -> bool:
        return seat.gm or self.played_by(seat)

    def known_to(self, seat: Seat) -> bool:
        return self.is_met_by(seat.id) or self.playable_by(seat)

    def figure(self) -> Figure[Any]:
        attended = bool(self.owner_id or self.borrower_id) and not self.away
        return Figure(self.id, self.name, self.npc, attended, self.sheet, self.ally)


CharacterId = Annotated[str, Ref(Character)]
WeakCharacterId = Annotated[str, Ref(Character, if_deleted="drop")]
"""For a record that stays when its character is deleted, so that undo can bring both back."""


def witnesses_of(characters: Iterable[Character]) -> set[str] | None:
    """The ids of the seats that have met every one of these characters. None is everyone."""
    unshown = [set(character.witnesses) for character in characters if not character.shown]
    return set.intersection(*unshown) if unshown else None


def player_of(table: Table, character_id: str) -> Seat | None:
    """The seat that plays a character now: its borrower, or else its owner."""
    character = table.all(Character)[character_id]
    return table.seats.get(character.borrower_id or character.owner_id or "")


def read_sheet(system: System, fields: dict[str, Any], limits: Limits, version: int | None = None) -> Sheet:
    """A sheet from a file or a saved copy, checked against the same limits as one that is filled in on the page."""
    try:
        sheet = system.sheet.model_validate(upgraded(system, fields, version) if version else fields)
    except ValidationError as error:
        raise refusal_for(error.errors(), system.sheet) from error
    for name in sheet.story:
        limits.note(getattr(sheet, name))
    return sheet


def known(table: Table, actor: Seat, character_id: str) -> Character:
    """The character that a command names. One that is secret from the actor is reported as missing."""
    character = table.all(Character).get(character_id)
    if character and character.known_to(actor):
        return character
    raise Missing(_("There is no such character at this table."))


def playable(table: Table, actor: Seat, character_id: str) -> Character:
    """A character that the actor may act for."""
    character = known(table, actor, character_id)
    if not character.playable_by(actor):
        raise Forbidden(_("{name} is not your character.", name=character.name))
    return character
