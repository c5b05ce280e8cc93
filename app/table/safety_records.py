"""What the safety tools store."""

from dataclasses import dataclass
from typing import Literal

Colour = Literal["green", "yellow", "red"]
Remark = tuple[str, str]
"""An anonymous line, veil, star or wish: its kind and its text."""
Topic = Literal["check_in", "stars", "removal", "boundaries"]


@dataclass(frozen=True, slots=True)
class Announcement:
    """News from a safety tool, which stays at the top of each screen until that person has seen it."""

    id: str
    topic: Topic
    text: str
    expires: int
    colour: Colour | None = None


@dataclass(frozen=True, slots=True)
class CheckIn:
    id: str
    closes: int
    colour: Colour | None = None
    """The most cautious so far."""


@dataclass(frozen=True, slots=True)
class Safety:
    """All in one row, with every list sorted, so that not even the database keeps an order of arrival."""

    id: str
    boundaries: tuple[Remark, ...] = ()
    held: tuple[Remark, ...] = ()
    batch_due: int | None = None
    check_in: CheckIn | None = None
    stars: tuple[Remark, ...] | None = None
    announcements: tuple[Announcement, ...] = ()
    """Newest first."""
    resumed_at: int | None = None
    """When the last pause ended. Talk from before then belongs to an earlier pause."""
