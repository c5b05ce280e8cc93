"""Carried things as weapons and armour."""

import re
from collections.abc import Mapping

from app.rules import Stats, _, units_of
from app.rules.arms import WeaponsAndArmour, by_word
from app.systems.percentile.sheet import PercentileSheet
from app.systems.percentile.terms import TERMS
from app.systems.percentile.weapons import ARMOUR, DAMAGE, UNARMED, WEAPONS, Weapon, listed

_WORDS = {
    "Knife": "knives, dagger, dirk, stiletto, scalpel",
    "Club": "cudgel, baton, truncheon, quarterstaff",
    "Axe": "ax, battleaxe, handaxe, hatchet, mace, flail, morningstar, warhammer, war hammer",
    "Sword": "longsword, shortsword, broadsword, blade, sabre, saber, scimitar, rapier, cutlass, katana, machete, "
    "spear",
    "Greatsword": "great sword, claymore, two-handed sword, greataxe, maul",
    "Polearm": "halberd, pike, glaive, lance",
    "Thrown knife or dagger": "throwing knife, throwing knives, throwing dagger, dart, shuriken",
    "Thrown spear or javelin": "javelin, throwing spear",
    "Bow": "shortbow",
    "Thrown grenade": "grenade",
    "Pistol": "revolver, handgun, flintlock",
    "Shotgun (buckshot)": "shotgun, blunderbuss",
    "Rifle": "carbine, musket",
    "Autofire gun": "machine gun",
    "Military laser pistol": "laser pistol, blaster",
    "Military laser rifle": "laser rifle",
}
_NUMBER = re.compile(r" \d+$")


class PercentileArmoury(WeaponsAndArmour[PercentileSheet]):
    weapon, weights, grades, rolled_with = Weapon, tuple(DAMAGE), ARMOUR, "stat"
    terms = TERMS

    def __init__(self) -> None:
        super().__init__({name: vars(listed(name)) for name in WEAPONS if name != UNARMED}, by_word(_WORDS))

    def summary(self, weapon: Weapon) -> str:
        sides, flat = weapon.damage
        damage = f"1d{sides}" + (f"{flat:+}" if flat else "")
        return _("{damage}, ranged", damage=damage) if weapon.ranged else _("{damage}, melee", damage=damage)

    def completed(self, kind: str, stats: Stats, house_rules: Mapping[str, str]) -> Stats:
        """The listed ranges go by a weapon's name, so one with another name needs them as its own."""
        if kind not in WEAPONS or "armour" in stats:
            return stats
        effective, maximum = Weapon.model_validate(stats).ranges(kind, units_of(house_rules))
        return {**stats, "effective": effective, "maximum": maximum}

    def is_innate(self, sheet: PercentileSheet, name: str) -> bool:
        return super().is_innate(sheet, name) or (name in sheet.weapons and not sheet.weapons[name].wielded)

    def equip(self, sheet: PercentileSheet, name: str, stats: Stats, house_rules: Mapping[str, str]) -> PercentileSheet:
        # A pistol becomes "Pistol 2" beside a different one.
        if (kind := _NUMBER.sub("", name)) != name:
            stats = self.completed(kind, stats, house_rules)
        return super().equip(sheet, name, stats, house_rules)
