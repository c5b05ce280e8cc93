"""Places and shapes, as commands and signals name them."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from app.features.maps.limits import MAX_WAYPOINTS
from app.rules import Id

FARTHEST = 100_000


def _tenths(value: float) -> float:
    return round(value, 1)


def _paired(numbers: list[float]) -> list[float]:
    if len(numbers) % 2:
        raise ValueError("Points are pairs of numbers: x, y, x, y and so on")
    return numbers


Pixel = Annotated[float, Field(ge=-FARTHEST, le=FARTHEST, allow_inf_nan=False), AfterValidator(_tenths)]
Radius = Annotated[float, Field(ge=1, le=FARTHEST, allow_inf_nan=False)]
Cell = Annotated[float, Field(ge=4, le=16_000, allow_inf_nan=False)]
Scale = Annotated[float, Field(ge=0.01, le=100_000, allow_inf_nan=False)]
Size = Annotated[float, Field(ge=0.5, le=20, allow_inf_nan=False)]
LightRadius = Annotated[float, Field(ge=0, le=100, allow_inf_nan=False)]
Width = Annotated[float, Field(ge=1, le=2_000, allow_inf_nan=False)]
Points = Annotated[list[Pixel], Field(max_length=1_000, fail_fast=True), AfterValidator(_paired)]
Trail = Annotated[list[Pixel], Field(max_length=120, fail_fast=True), AfterValidator(_paired)]
Waypoints = Annotated[list[Pixel], Field(max_length=2 * MAX_WAYPOINTS, fail_fast=True), AfterValidator(_paired)]
Ends = tuple[Pixel, Pixel, Pixel, Pixel]
Colour = Annotated[str, StringConstraints(pattern=r"^#[0-9a-fA-F]{6}$")]


class Step(BaseModel):
    """Where the centre of a character's token goes."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    character: Id
    x: Pixel
    y: Pixel
