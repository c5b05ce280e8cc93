"""Weapons and armour."""

import re
from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict, Field

from app.rules import Extent, StatName, Units, _
from app.systems.fast.distances import Band

Weight = Literal["light", "medium", "heavy"]
Armour = Literal["none", "light", "medium", "heavy"]

WEIGHTS: tuple[Weight, ...] = get_args(Weight)
DAMAGE = {"light": "1d6/2", "medium": "1d6", "heavy": "2d6"}
ARMOUR = {"none": 0, "light": 2, "medium": 4, "heavy": 6}
FISTS = "Fists"
_GRENADE = re.compile(r"grenades?$", re.IGNORECASE)
GRENADE_RADIUS: dict[Units, int] = {"feet": 16, "metres": 5}


class Weapon(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    weight: Weight = "medium"
    band: Band = "melee"
    aptitude: StatName = "Combat"
    area: Literal["none", "circle", "cone", "line"] | None = Field(None, description="Null is a circle for a grenade.")
    size: int | None = Field(None, title=_("The area’s size"), ge=1, le=100_000, description="Null is a grenade's.")

    def extent(self, name: str, units: Units) -> Extent | None:
        """The area that the weapon covers, if it has one."""
        shape = self.area or ("circle" if _GRENADE.search(name) else "none")
        return None if shape == "none" else Extent(shape, self.size or GRENADE_RADIUS[units])


COMMON_WEAPONS = {
    "Dagger": Weapon(weight="light", band="throwing"),
    "Rock": Weapon(weight="light", band="throwing"),
    "Grenade": Weapon(weight="heavy", band="throwing"),
    "Sword": Weapon(),
    "Polearm": Weapon(weight="heavy"),
    "Bow": Weapon(band="short"),
    "Pistol": Weapon(band="short"),
    "Shotgun": Weapon(weight="heavy", band="short"),
    "Assault rifle": Weapon(weight="heavy", band="long"),
    "Beam weapon": Weapon(band="long"),
    "Cannon": Weapon(weight="heavy", band="distant"),
}


def paired(first: Weight, second: Weight) -> Weight:
    """The weight that two weapons count as: one step above the lighter, and never below the heavier."""
    lighter, heavier = sorted((WEIGHTS.index(first), WEIGHTS.index(second)))
    return WEIGHTS[min(max(lighter + 1, heavier), len(WEIGHTS) - 1)]
