"""What the safety tools store."""

from dataclasses import dataclass
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field

from app.engine import Int64, Record, Seat, record
from app.engine.records import LongText, Option
from app.engine.references import NewIds
from app.i18n import StoredText
from app.rules import read_name

MAX_REMARKS, MAX_REMARK_LENGTH = 200, 500

Colour = Literal["green", "yellow", "red"]
Remark = tuple[str, str]
"""An anonymous line, veil, star or wish: its kind and its text."""
_Boundary = tuple[
    Annotated[str, Field(pattern="^(line|veil)$")],
    Annotated[LongText, Field(max_length=MAX_REMARK_LENGTH), AfterValidator(read_name)],
]

Topic = Literal["check_in", "stars", "removal", "boundaries"]


@dataclass(frozen=True, slots=True)
class Announcement:
    """News from a safety tool, which stays at the top of each screen until that person has seen it."""

    id: str
    topic: Topic
    text: StoredText
    expires: int
    colour: Colour | None = None


@dataclass(frozen=True, slots=True)
class CheckIn:
    id: str
    closes: int
    colour: Colour | None = None
    """The most cautious so far."""


@record(table="safety", undoable=False)
class Safety(Record):
    """All in one row, with every list sorted, so that not even the database keeps an order of arrival."""

    boundaries: Annotated[tuple[_Boundary, ...], Field(max_length=2 * MAX_REMARKS, fail_fast=True)] = ()
    held: Annotated[tuple[Remark, ...], Option.NOT_EXPORTED] = ()
    batch_due: Annotated[Int64 | None, Option.NOT_EXPORTED] = None
    check_in: Annotated[CheckIn | None, Option.NOT_EXPORTED] = None
    stars: Annotated[tuple[Remark, ...] | None, Option.NOT_EXPORTED] = None
    announcements: Annotated[tuple[Announcement, ...], Option.NOT_EXPORTED] = ()
    """Newest first."""
    resumed_at: Annotated[Int64 | None, Option.NOT_EXPORTED] = None
    """When the last pause ended. Talk from before then belongs to an earlier pause."""

    @staticmethod
    def key(campaign_id: str) -> str:
        return f"safety-{campaign_id}"

    def new_id(self, ids: NewIds) -> str:
        return self.key(ids.campaign)

    def exported_for(self, gm: Seat) -> Self | None:
        """A record with no boundaries would tell the GM that some are waiting for their batch."""
        return self if self.boundaries else None
