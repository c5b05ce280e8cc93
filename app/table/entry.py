"""One line of the log."""

from dataclasses import dataclass
from typing import Any, Literal

from app.rules import Card

Kind = Literal["chat", "whisper", "roll", "notice", "night", "scene", "handout"]
"""A `night` begins a game night, and a `scene` or a `handout` was shown. The text of each is its title."""
Audience = Literal["public", "gm", "blind", "private"]
"""`gm` is the GMs and the author, `blind` the GMs alone, and `private` the author and the recipient."""
Flag = Literal["undone", "amended"]
Told = dict[str, Any]


def told(card: Card, secret: Literal["gm", "author"] | None = None, cover: Card | None = None) -> Told:
    """A card with who may read it (the GMs, or its author as well), and what the rest get, if anything."""
    return {"card": card.as_json(), "secret": secret, "cover": cover and cover.as_json()}


@dataclass(frozen=True, slots=True)
class Entry:
    id: str
    position: int
    at: int
    kind: Kind
    audience: Audience
    author_id: str | None
    author: str | None
    text: str
    cards: tuple[Told, ...] = ()
    character: str | None = None
    recipient_id: str | None = None
    """The seats that a whisper is for, separated by spaces."""
    recipient: str | None = None
    revealed: bool = False
    amended: bool = False
    undone: bool = False
    in_pause: bool = False
    deed: dict[str, Any] | None = None
    """What amending it takes: the command, its dice, the table before it, and the fields that it changed."""
    sequel: dict[str, Any] | None = None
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
