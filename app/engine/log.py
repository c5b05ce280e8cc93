"""One entry of the log, as it is stored.

What people typed is stored as text. What the server says is stored as an event's key and parameters, and is put into
words when the entry is shown.
"""

import sys
from collections.abc import Collection
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, Generic, Literal, NotRequired, TypeVar

from pydantic import AfterValidator, Field, PlainValidator
from pydantic_core import to_json
from typing_extensions import TypedDict

from app.dice.limits import MAX_NUMBER
from app.engine.colours import Colour
from app.engine.model import Seat
from app.engine.records import Key, Listed, Name, Option, Ref, record
from app.i18n import Event, StoredText, _, dump, load
from app.rules import Card, Tone
from app.rules.card import Milestone

if TYPE_CHECKING:
    from app.engine.references import NewIds

T = TypeVar("T")
Kind = Literal["chat", "whisper", "roll", "notice", "night", "scene", "handout"]
"""`night` begins a game night; `scene` and `handout` record that one was shown. Their text is a title."""
Audience = Literal["public", "gm", "blind", "private", "witnesses"]
"""`gm` is the GMs and the author, `blind` the GMs alone, and `private` the author and the recipients. `witnesses` is
for what only part of a split party saw: the GMs, the author and the recipients."""
Flag = Literal["undone", "amended"]
Style = Literal["speech", "emote", "narration", "ooc"]

VERBATIM = Event("verbatim", "{text}")
"""A sentence that was stored in English, before there were events. Its parameter `tag` is the key it would have now."""

_YEAR_2200 = 7_258_118_400
_MAX_LENGTH, _MAX_NESTING = 200_000, 40


def _checked_text(stored: object) -> object:
    """Validates an imported text, which is a string or an event."""
    _check_events(stored, depth=0)
    if not isinstance(text := load(stored), str) or len(text) > _MAX_LENGTH:
        raise ValueError(_("Expected a text of at most {limit:,} characters", limit=_MAX_LENGTH))
    return stored


def _check_events(stored: object, depth: int) -> None:
    """Every event must load, and be about as long in words as in the file. The innermost are checked first."""
    if depth > _MAX_NESTING:
        raise ValueError(_("An event is nested too deeply"))
    inner = stored.get("params") if isinstance(stored, dict) else stored
    if isinstance(inner, dict | list):
        for value in inner.values() if isinstance(inner, dict) else inner:
            _check_events(value, depth + 1)
    if isinstance(stored, dict) and len(load(stored)) > 1_000 + 10 * len(to_json(stored)):
        raise ValueError(_("An event would be far longer in words than it is in the file"))


_Number = Annotated[int, Field(ge=-MAX_NUMBER, le=MAX_NUMBER)]
_PlainText = Annotated[str, Field(max_length=_MAX_LENGTH)]


class FaceFields(TypedDict):
    value: _Number
    sides: Annotated[int, Field(ge=1, le=MAX_NUMBER)]
    kept: bool


class PieceFields(TypedDict, Generic[T]):
    text: T
    faces: Annotated[list[FaceFields], Field(fail_fast=True)]


class CardFields(TypedDict, Generic[T]):
    """A card whose texts have the type `T`: events where it is stored, and words where it is shown."""

    title: T
    pieces: Annotated[list[PieceFields[T]], Field(fail_fast=True)]
    total: _Number | None
    verdict: T
    tone: Tone
    target: T
    reasons: Annotated[list[T], Field(fail_fast=True)]
    open: bool
    milestone: NotRequired[Milestone]
    is_test: NotRequired[bool]
    repeat: NotRequired[_Number]
    links: NotRequired[Annotated[list[Annotated[str, Field(max_length=1_000)]], Field(max_length=100, fail_fast=True)]]
    """Names that lead somewhere, as `[[a name]]` does in a page."""
    working: NotRequired[_PlainText]
    """The pieces on one line. Every view has it, but only old entries store it."""
    place: NotRequired[_Number]
    """For a roll inside a message: the index in its text of the `[[` that asked for it."""


StoredEvent = Annotated[dict[str, Any], AfterValidator(_checked_text)]
StoredCard = CardFields[Annotated[StoredText, PlainValidator(_checked_text)]]


class LoggedCard(TypedDict):
    card: StoredCard
    secret: Literal["gm", "author"] | None
    """Set if only the GMs may read the card, or only the GMs and the entry's author."""
    cover: StoredCard | None
    """What everyone else gets in place of a secret card."""
    witnesses: NotRequired[Annotated[list[Key], Field(max_length=10_000, fail_fast=True)]]
    """If set, only these seats get the cover."""
    typed: NotRequired[_PlainText]
    """The roll as it was typed, if the card's pieces are not enough to make it again. No view has it."""


class SpeakerFace(TypedDict):
    """A speaker's face as it was."""

    npc: bool
    ally: bool
    icon: Key | None
    colour: Colour | None


class Voice(TypedDict):
    """How a message was said. The speaker's name is the entry's `character`."""

    style: Style
    portrait: NotRequired[Key]
    """The id of a record that keeps the speaker's portrait as it was."""
    face: NotRequired[SpeakerFace]
    known_to: NotRequired[Annotated[list[Key], Field(max_length=10_000, fail_fast=True)]]
    """If set, only the GMs and these seats get the speaker's name, portrait and face."""


class RevealMove(TypedDict):
    type: Key
    character: Key


def logged_card(
    card: Card,
    secret: Literal["gm", "author"] | None = None,
    cover: Card | None = None,
    witnesses: Collection[str] = (),
) -> LoggedCard:
    logged: LoggedCard = {"card": _stored_card(card), "secret": secret, "cover": _stored_card(cover) if cover else None}
    if witnesses:
        logged["witnesses"] = list(witnesses)
    return logged


def _stored_card(card: Card) -> StoredCard:
    stored: StoredCard = {
        "title": dump(card.title),
        "pieces": [
            {"text": dump(text), "faces": [{"value": f.value, "sides": f.sides, "kept": f.kept} for f in faces]}
            for text, faces in card.pieces
        ],
        "total": card.total,
        "verdict": dump(card.verdict),
        "tone": card.tone,
        "target": dump(card.target),
        "reasons": [dump(reason) for reason in card.reasons],
        "open": card.open,
    }
    if card.milestone:
        stored["milestone"] = card.milestone
    if card.is_test:
        stored["is_test"] = True
    if card.repeat:
        stored["repeat"] = card.repeat
    return stored


def in_words(stored: StoredText) -> str:
    """An event that no longer fits its message shows as its key, since one entry must not break the whole log."""
    if isinstance(stored, str):
        return stored
    try:
        text: str = load(stored)
    except ValueError:
        return str(stored.get("key"))
    return text


@record(table="entries", limit=sys.maxsize, undoable=False)
class Entry(Listed):
    id: Annotated[str, Option.NOT_EXPORTED]
    at: Annotated[int, Field(ge=0, le=_YEAR_2200), Option.BIG_INTEGER]
    kind: Kind
    audience: Audience
    author_id: Key | None
    author: Name | None
    text: _PlainText
    """Empty if there is an `event`. To read either, use `headline`."""
    event: StoredEvent | None = None
    cards: Annotated[tuple[LoggedCard, ...], Field(max_length=10_000, fail_fast=True)] = ()
    character: Name | None = None
    recipient_id: Annotated[str, Field(pattern=r"^[0-9A-Za-z_-]+( [0-9A-Za-z_-]+)*$", max_length=100_000)] | None = None
    """The seats that a whisper is for, or the witnesses, separated by spaces."""
    recipient: _PlainText | None = None
    revealed: bool = False
    amended: bool = False
    undone: bool = False
    in_pause: bool = False
    replay: Annotated[dict[str, Any] | None, Option.NOT_EXPORTED] = None
    """What is needed to amend a roll: its command, its dice, the table before it, and the fields that it changed."""
    on_reveal: RevealMove | None = None
    """The move that is played when this secret roll is revealed."""
    voice: Voice | None = None
    """None for a message that its author simply said."""
    colour: Colour | None = None
    """Its author's."""

    @property
    def headline(self) -> str:
        return in_words(self.event or self.text)

    @property
    def superseded(self) -> bool:
        """Whether an amended or revealed copy of this roll comes later in the log."""
        return self.amended or (self.revealed and self.audience != "public")

    @property
    def stands(self) -> bool:
        """Whether the entry still counts: it is neither undone nor superseded."""
        return not self.undone and not self.superseded

    @property
    def recipient_ids(self) -> list[str]:
        return self.recipient_id.split() if self.recipient_id else []

    @property
    def has_secrets(self) -> bool:
        """Whether some of those who may read the entry get less of it than others."""
        return any(card["secret"] for card in self.cards) or "known_to" in (self.voice or ())

    @property
    def is_erased(self) -> bool:
        return self.audience == "private" and self.author_id is None

    def erased(self) -> "Entry":
        """An empty entry that nobody may see. It keeps the id and position, since a reader may be paging from it."""
        return Entry(self.id, self.position, 0, "notice", "private", None, None, "")

    def with_new_ids(self, ids: "NewIds") -> "Entry":
        """The entry with the ids of an export or an import. It keeps its author's even if that seat is gone."""
        seat = partial(ids.new_id_for, Ref(Seat, if_deleted="keep"))
        move = self.on_reveal
        character = ids.find("character", move["character"]) if move else None
        cards = list(self.cards)
        for at, card in enumerate(cards):
            if "witnesses" in card:
                cards[at] = {**card, "witnesses": list(map(seat, card["witnesses"]))}
        voice = self.voice and self.voice.copy()
        if voice and "known_to" in voice:
            voice["known_to"] = list(map(seat, voice["known_to"]))
        if voice and (portrait := ids.find("speakerportrait", voice.pop("portrait", ""))):
            voice["portrait"] = portrait
        return replace(
            self,
            voice=voice,
            cards=tuple(cards),
            author_id=self.author_id and seat(self.author_id),
            recipient_id=" ".join(map(seat, self.recipient_ids)) or None,
            on_reveal={**move, "character": character} if move and character else None,
        )
