"""One line of the log."""

import sys
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field, GetPydanticSchema
from typing_extensions import TypedDict

from app.dice.limits import MAX_NUMBER
from app.engine.model import Seat
from app.engine.records import Key, Listed, Name, Option, Ref, record
from app.rules import Card, Tone

if TYPE_CHECKING:
    from app.engine.references import NewIds

Kind = Literal["chat", "whisper", "roll", "notice", "night", "scene", "handout"]
"""A `night` begins a game night, and a `scene` or a `handout` was shown. The text of each is its title."""
Audience = Literal["public", "gm", "blind", "private"]
"""`gm` is the GMs and the author, `blind` the GMs alone, and `private` the author and the recipient."""
Flag = Literal["undone", "amended"]
Told = dict[str, Any]
_YEAR_2200 = 7_258_118_400
_Number = Annotated[int, Field(ge=-MAX_NUMBER, le=MAX_NUMBER)]
_Words = Annotated[str, Field(max_length=200_000)]


class _Face(TypedDict):
    value: _Number
    sides: Annotated[int, Field(ge=1, le=MAX_NUMBER)]
    kept: bool


class _Piece(TypedDict):
    text: _Words
    faces: Annotated[list[_Face], Field(fail_fast=True)]


class _Card(TypedDict):
    title: _Words
    pieces: Annotated[list[_Piece], Field(fail_fast=True)]
    working: _Words
    total: _Number | None
    verdict: _Words
    tone: Tone
    target: _Words
    reasons: Annotated[list[_Words], Field(fail_fast=True)]
    open: bool


class _Told(TypedDict):
    card: _Card
    secret: Literal["gm", "author"] | None
    cover: _Card | None


_Cards = Annotated[tuple[_Told, ...], Field(max_length=10_000, fail_fast=True)]


class _Sequel(TypedDict):
    type: Key
    character: Key


def told(card: Card, secret: Literal["gm", "author"] | None = None, cover: Card | None = None) -> Told:
    """A card with who may read it (the GMs, or its author as well), and what the rest get, if anything."""
    return {"card": card.as_json(), "secret": secret, "cover": cover and cover.as_json()}


@record(table="entries", limit=sys.maxsize, undone=False)
class Entry(Listed):
    id: Annotated[str, Option.NOT_EXPORTED]
    at: Annotated[int, Field(ge=0, le=_YEAR_2200), Option.BIG_INTEGER]
    kind: Kind
    audience: Audience
    author_id: Key | None
    author: Name | None
    text: _Words
    cards: Annotated[tuple[Told, ...], GetPydanticSchema(lambda hint, make: make(_Cards))] = ()
    character: Name | None = None
    recipient_id: Annotated[str, Field(pattern=r"^[0-9A-Za-z_-]+( [0-9A-Za-z_-]+)*$", max_length=100_000)] | None = None
    """The seats that a whisper is for, separated by spaces."""
    recipient: _Words | None = None
    revealed: bool = False
    amended: bool = False
    undone: bool = False
    in_pause: bool = False
    deed: Annotated[dict[str, Any] | None, Option.NOT_EXPORTED] = None
    """What amending it takes: the command, its dice, the table before it, and the fields that it changed."""
    sequel: Annotated[dict[str, Any], GetPydanticSchema(lambda hint, make: make(_Sequel))] | None = None
    """The command that revealing it runs."""

    @property
    def superseded(self) -> bool:
        """Whether the roll stands again further down the log, amended or revealed."""
        return self.amended or (self.revealed and self.audience != "public")

    @property
    def stands(self) -> bool:
        return not self.undone and not self.superseded

    @property
    def recipient_ids(self) -> list[str]:
        return self.recipient_id.split() if self.recipient_id else []

    @property
    def is_erased(self) -> bool:
        return self.audience == "private" and self.author_id is None

    def erased(self) -> "Entry":
        """For nobody, and with nothing in it. Its place stays, since a reader may be paging from it."""
        return Entry(self.id, self.position, 0, "notice", "private", None, None, "")

    def with_new_ids(self, ids: "NewIds") -> "Entry":
        """For an export or an import. What a seat said stays after the seat is gone."""
        seat = partial(ids.of, Ref(Seat, if_deleted="keep"))
        character = self.sequel and ids.find("character", self.sequel["character"])
        return replace(
            self,
            author_id=self.author_id and seat(self.author_id),
            recipient_id=" ".join(map(seat, self.recipient_ids)) or None,
            sequel=self.sequel | {"character": character} if self.sequel and character else None,
        )
