"""How much a scene can hold, and the bounded types of the places and shapes that commands and signals take."""

from collections.abc import Sized
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from app.rules import Id, Refusal, _

MAX_SCENES = 200
MAX_TOKENS, MAX_TOKENS_IN_ALL = 500, 5_000
MAX_PARTY_TOKENS, MAX_MOVED_BY_A_PLAYER = 50, 10
MAX_WALLS, MAX_WALLS_IN_ALL = 10_000, 100_000
MANY_WALLS = 100
"""With more on a scene, work on its walls leaves the event loop."""
MAX_DOORS, MAX_LIGHTS = 1_000, 500
MAX_GM_DRAWINGS, MAX_PLAYER_DRAWINGS = 300, 100
MAX_LABEL = 200
MAX_PAINTED_CORNERS, MAX_EXPLORED_CORNERS = 4_000, 100_000
MAX_EXPLORED_SECTORS = 500_000
MAX_CROSSINGS = 300
"""How often one stroke of paint can cross itself."""
MAX_WAYPOINTS = 20
MAX_CELLS_SEARCHED = 3_000
"""How many cells the search for one move's path can try."""
MAX_SHADOWS = 2_000
"""How many edges of shadows the view of one token or one light can have."""
FARTHEST = 100_000


def _at_most(limit: int, refusal: str) -> BeforeValidator:
    def check(items: object) -> object:
        if isinstance(items, Sized) and len(items) > limit:
            raise Refusal(refusal)
        return items

    return BeforeValidator(check)


WALL_COUNT = _at_most(MAX_WALLS, _("A scene can have at most {limit:,} walls.", limit=MAX_WALLS))
DOOR_COUNT = _at_most(MAX_DOORS, _("A scene can have at most {limit:,} doors.", limit=MAX_DOORS))
LIGHT_COUNT = _at_most(MAX_LIGHTS, _("A scene can have at most {limit:,} lights.", limit=MAX_LIGHTS))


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
