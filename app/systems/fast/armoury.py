"""Carried things as weapons, armour and shields."""

from collections.abc import Mapping

from app.rules import Equipment, Stats, _, join
from app.rules.arms import WeaponsAndArmour, by_word
from app.systems.fast.arms import ARMOUR, COMMON_WEAPONS, DAMAGE, WEIGHTS, Weapon
from app.systems.fast.distances import BANDS
from app.systems.fast.sheet import FastSheet
from app.systems.fast.terms import TERMS

SHIELD = "Shield"
_SHIELD_STATS: Stats = {"shield": True}
_LISTED: dict[str, Stats] = {name: vars(weapon) for name, weapon in COMMON_WEAPONS.items()}
_WORDS = {
    "Dagger": "knife, knives, dirk, stiletto, dart, shuriken, sling",
    "Sword": "longsword, shortsword, broadsword, blade, sabre, saber, scimitar, rapier, cutlass, katana, machete, axe, "
    "ax, battleaxe, handaxe, hatchet, mace, club, cudgel, flail, morningstar, warhammer, war hammer, spear, "
    "quarterstaff",
    "Polearm": "halberd, pike, glaive, lance, greatsword, great sword, claymore, two-handed sword, greataxe, maul",
    "Bow": "longbow, shortbow, crossbow",
    "Pistol": "revolver, handgun, flintlock",
    "Shotgun": "blunderbuss, musket",
    "Assault rifle": "rifle, carbine, machine gun, submachine gun",
    "Beam weapon": "blaster, laser pistol, laser rifle, ray gun",
    SHIELD: "buckler",
}


class FastArmoury(WeaponsAndArmour[FastSheet]):
    fields = ("weapons", "armour", "shield")
    weapon, weights, grades, rolled_with = Weapon, WEIGHTS, ARMOUR, "aptitude"
    terms, unqualified = TERMS, ("Rock",)

    def __init__(self) -> None:
        super().__init__(_LISTED | {SHIELD: _SHIELD_STATS}, by_word(_WORDS))

    def summary(self, weapon: Weapon) -> str:
        return join(", ", (DAMAGE[weapon.weight], BANDS[weapon.band].label))

    def read(self, name: str, stats: Stats) -> Equipment:
        return Equipment(SHIELD, "shield", _("Shield −1")) if stats == _SHIELD_STATS else super().read(name, stats)

    def equipped(self, sheet: FastSheet) -> dict[str, Stats]:
        return super().equipped(sheet) | ({SHIELD: _SHIELD_STATS} if sheet.shield else {})

    def is_innate(self, sheet: FastSheet, name: str) -> bool:
        weapon = sheet.weapons.get(name)
        is_power = weapon is not None and (weapon.aptitude == "Magic" or weapon.aptitude in sheet.powers)
        return super().is_innate(sheet, name) or (
            is_power and (name in sheet.powers or not self.recognise(name, "", {}))
        )

    def equip(self, sheet: FastSheet, name: str, stats: Stats, house_rules: Mapping[str, str]) -> FastSheet:
        if stats == _SHIELD_STATS:
            return sheet.edited("shield", None, True)
        return super().equip(sheet, name, stats, house_rules)

    def unequip(self, sheet: FastSheet, name: str, stats: Stats) -> FastSheet:
        return sheet.edited("shield", None, False) if stats == _SHIELD_STATS else super().unequip(sheet, name, stats)
