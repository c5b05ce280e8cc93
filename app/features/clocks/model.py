"""The record of a progress clock."""

from typing import Annotated

from pydantic import Field

from app.engine import Listed, Name, record
from app.rules import Refusal, _

Segments = Annotated[int, Field(ge=2, le=24, title=_("The number of segments"))]


@record(
    table="progress_clocks",
    limit=50,
    too_many=lambda limit: _("A campaign can have at most {limit} clocks. Remove one first.", limit=limit),
    missing=_("There is no such clock."),
)
class ProgressClock(Listed):
    name: Name
    segments: Segments
    filled: Annotated[int, Field(ge=0)] = 0
    secret: bool = False

    def __post_init__(self) -> None:
        if self.filled > self.segments:
            raise Refusal(_("{name} has only {segments} segments.", name=self.name, segments=self.segments))
