"""Weapons and armour."""

from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict

from app.rules import Extent, StatName, Units
from app.rules.area import WeaponArea, WeaponAreaSize, weapon_extent
from app.systems.fast.distances import Band

Weight = Literal["light", "medium", "heavy"]
Armour = Literal["none", "light", "medium", "heavy"]

WEIGHTS: tuple[Weight, ...] = get_args(Weight)
DAMAGE = {"light": "1d6/2", "medium": "1d6", "heavy": "2d6"}
ARMOUR = {"none": 0, "light": 2, "medium": 4, "heavy": 6}
FISTS = "Fists"


class Weapon(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    weight: Weight = "medium"
    band: Band = "melee"
    aptitude: StatName = "Combat"
    area: WeaponArea = None
    size: WeaponAreaSize = None

    def extent(self, name: str, units: Units) -> Extent | None:
        return weapon_extent(name, self.area, self.size, units)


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


def attack_with(power: str) -> Weapon:
    """The attack that a power is given."""
    return Weapon(band="throwing", aptitude=power)


def paired(first: Weight, second: Weight) -> Weight:
    """The weight that two weapons count as: one step above the lighter, and never below the heavier."""
    lighter, heavier = sorted((WEIGHTS.index(first), WEIGHTS.index(second)))
    return WEIGHTS[min(max(lighter + 1, heavier), len(WEIGHTS) - 1)]
