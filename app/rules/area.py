"""Areas of effect: the circles, cones and lines that an attack can cover."""

import re
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from app.i18n import _
from app.rules.ids import Id
from app.rules.reference import Units, in_units

AreaShape = Literal["circle", "cone", "line"]
MIN_SIZE, MAX_SIZE = 0.1, 100_000
_Size = Annotated[
    float,
    Field(
        ge=MIN_SIZE,
        le=MAX_SIZE,
        allow_inf_nan=False,
        title=_("The area’s size"),
        description="A circle's radius, or the length of a cone or a line, in the campaign's unit.",
    ),
]
_Pixel = Annotated[float, Field(ge=-100_000, le=100_000, allow_inf_nan=False, title=_("The area’s place"))]
_Degrees = Annotated[float, Field(ge=-360, le=360, allow_inf_nan=False, title=_("The area’s direction"))]


class Extent(NamedTuple):
    """An area's shape and size, wherever it lies."""

    shape: AreaShape
    size: float

    def in_words(self, units: Units) -> str:
        size = in_units(self.size, units)
        if self.shape == "circle":
            return _("circle, radius {size}", size=size)
        return _("cone, {size}", size=size) if self.shape == "cone" else _("line, {size}", size=size)

    def view(self, units: Units) -> dict[str, object]:
        """For a game's templates."""
        return {"shape": self.shape, "size": self.size, "text": self.in_words(units)}

    def covers(self, other: "Extent") -> bool:
        return self.shape == other.shape and self.size >= other.size


WeaponArea = Annotated[
    Literal["none", "circle", "cone", "line"] | None, Field(description="Null is a circle for a grenade.")
]
WeaponAreaSize = Annotated[
    int | None, Field(title=_("The area’s size"), ge=1, le=MAX_SIZE, description="Null is a grenade's.")
]
_GRENADE = re.compile(r"grenades?$|granaten?$|^granadas?\b", re.IGNORECASE)
_GRENADE_RADIUS: dict[Units, int] = {"feet": 16, "metres": 5}


def is_grenade(name: str) -> bool:
    return bool(_GRENADE.search(name))


def weapon_extent(name: str, area: WeaponArea, size: WeaponAreaSize, units: Units) -> Extent | None:
    """The area that a weapon covers, if it has one."""
    shape = area or ("circle" if is_grenade(name) else "none")
    return None if shape == "none" else Extent(shape, size or _GRENADE_RADIUS[units])


class Aim(BaseModel):
    """An area on a scene. `x` and `y` are its origin: a circle's centre, or where a cone or a line begins."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    scene: Id = Field(title=_("The area’s scene"))
    shape: AreaShape = Field(title=_("The area’s shape"))
    size: _Size
    x: _Pixel
    y: _Pixel
    angle: _Degrees = Field(0, description="Where a cone or a line points, in degrees clockwise from the right.")
    snap: bool = Field(False, description="Move the origin to the centre of its cell.")

    @property
    def extent(self) -> Extent:
        return Extent(self.shape, self.size)
