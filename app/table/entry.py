"""One line of the log."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypedDict

from app.rules import Card

Kind = Literal["chat", "whisper", "roll", "notice"]
Audience = Literal["public", "gm", "blind", "private"]
"""`gm` is the GMs and the author, `blind` the GMs alone, and `private` the author and the recipient."""


class Words(TypedDict):
    text: str
    cards: list[dict[str, Any]]


def words(text: str, cards: Sequence[Card] = ()) -> Words:
    return {"text": text, "cards": [card.as_json() for card in cards]}


@dataclass(frozen=True, slots=True)
class Entry:
    id: str
    position: int
    at: int
    kind: Kind
    audience: Audience
    author_id: str | None
    author: str | None
    words: Words
    cover: Words | None = None
    """What a public entry tells those who may not see its numbers."""
    character: str | None = None
    recipient_id: str | None = None
    recipient: str | None = None
    revealed: bool = False
