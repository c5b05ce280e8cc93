"""The types of the places and shapes that commands and signals take."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from app.features.maps.limits import MAX_WAYPOINTS
from app.i18n import _
from app.rules import Id

FARTHEST = 100_000


def _tenths(value: float) -> float:
    return round(value, 1)


def _paired(numbers: list[float]) -> list[float]:
    if len(numbers) % 2:
        raise ValueError(_("Points are pairs of numbers: x, y, x, y and so on."))
    return numbers


Pixel = Annotated[float, Field(ge=-FARTHEST, le=FARTHEST, allow_inf_nan=False), AfterValidator(_tenths)]
Radius = Annotated[float, Field(ge=1, le=FARTHEST, allow_inf_nan=False)]
CellSize = Annotated[float, Field(ge=4, le=16_000, allow_inf_nan=False)]
Width = Annotated[float, Field(ge=1, le=2_000, allow_inf_nan=False)]
Points = Annotated[list[Pixel], Field(max_length=1_000, fail_fast=True), AfterValidator(_paired)]
Trail = Annotated[list[Pixel], Field(max_length=120, fail_fast=True), AfterValidator(_paired)]
Waypoints = Annotated[list[Pixel], Field(max_length=2 * MAX_WAYPOINTS, fail_fast=True), AfterValidator(_paired)]
Ends = tuple[Pixel, Pixel, Pixel, Pixel]


class Destination(BaseModel):
    """Where the centre of a character's token goes."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    character: Id
    x: Pixel
    y: Pixel
