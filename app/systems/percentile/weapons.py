"""Armour and weapons: the rulebook's list, and the ones on a sheet."""

import re
from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from app.rules import Extent, Gap, StatName, Units, _
from app.rules.area import WeaponArea, WeaponAreaSize, is_grenade, weapon_extent

Weight = Literal["light", "basic", "heavy", "superheavy"]

# The sides of the die, and a flat bonus.
DAMAGE: dict[Weight, tuple[int, int]] = {"light": (5, 0), "basic": (10, 0), "heavy": (10, 5), "superheavy": (10, 10)}
# An attack that is not a listed weapon always rolls 1d10, so a light one takes a penalty instead.
OTHER_ATTACKS: dict[Weight, int] = {"light": -5, "basic": 0, "heavy": 5, "superheavy": 10}


class Listed(NamedTuple):
    weight: Weight
    ranged: bool
    effective: dict[Units, int] | None
    maximum: dict[Units, int] | None


def _melee(weight: Weight) -> Listed:
    return Listed(weight, False, None, None)


def _ranged(weight: Weight, metres: tuple[int, int], feet: tuple[int, int]) -> Listed:
    return Listed(weight, True, {"feet": feet[0], "metres": metres[0]}, {"feet": feet[1], "metres": metres[1]})


WEAPONS: dict[str, Listed] = {
    "Unarmed": _melee("light"),
    "Knife": _melee("light"),
    "Club": _melee("light"),
    "Axe": _melee("basic"),
    "Sword": _melee("basic"),
    "Greatsword": _melee("heavy"),
    "Polearm": _melee("heavy"),
    "Thrown knife or dagger": _ranged("light", metres=(5, 12), feet=(16, 40)),
    "Thrown spear or javelin": _ranged("basic", metres=(30, 110), feet=(100, 360)),
    "Bow": _ranged("basic", metres=(50, 275), feet=(165, 900)),
    "Crossbow": _ranged("basic", metres=(50, 400), feet=(165, 1300)),
    "Longbow": _ranged("basic", metres=(230, 365), feet=(750, 1200)),
    "Thrown grenade": _ranged("heavy", metres=(45, 70), feet=(150, 230)),
    "Pistol": _ranged("basic", metres=(45, 180), feet=(150, 590)),
    "Shotgun (buckshot)": _ranged("basic", metres=(45, 180), feet=(150, 590)),
    "Shotgun (slug)": _ranged("basic", metres=(90, 365), feet=(300, 1200)),
    "Submachine gun": _ranged("heavy", metres=(100, 1200), feet=(330, 4000)),
    "Rifle": _ranged("basic", metres=(550, 900), feet=(1800, 3000)),
    "Sniper rifle": _ranged("heavy", metres=(1100, 1370), feet=(3600, 4500)),
    "Autofire gun": Listed("heavy", True, None, None),
    "Light anti-tank weapon": Listed("superheavy", True, None, None),
    "Military laser pistol": _ranged("basic", metres=(550, 900), feet=(1800, 3000)),
    "Pulse rifle": _ranged("heavy", metres=(500, 1000), feet=(1650, 3300)),
    "Military laser rifle": _ranged("basic", metres=(1100, 1370), feet=(3600, 4500)),
    "Gauss rifle": _ranged("heavy", metres=(1200, 1500), feet=(4000, 5000)),
}


Pool = Literal["body", "mind", "spirit"]
Armour = Literal["none", "light", "medium", "heavy", "superheavy"]
ARMOUR = {"none": 0, "light": 5, "medium": 10, "heavy": 15, "superheavy": 30}
UNARMED = "Unarmed"
# The rulebook gives melee no reach. This one applies to typed distances; on a map, melee reaches neighbouring cells.
MELEE_REACH: dict[Units, int] = {"feet": 6, "metres": 2}
_RANGED_SKILL = re.compile(
    r"\b(?:ranged|archery|throw|shoot|firearm|marksman|missile)|(?:\b(?:cross|long)?bow|gun|pistol|rifle)s?\b", re.I
)
_CLOSE_SKILL = re.compile(
    r"\b(?:combat|melee|strength|unarmed|wrestl|brawl|grappl|fencing|fight|martial|paired|disarm|parry|kni[fv]e)|sword"
    r"|\b(?:(?:battle|great)?axe|bite|blade|blow|boxing|claw|club|dagger|fist|(?:war)?hammer|judo|karate|kick|mace"
    r"|polearm|punch|rapier|spear|(?:quarter)?staff)s?\b",
    re.I,
)


class Weapon(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    weight: Weight = "basic"
    form: Literal["melee", "ranged", "other melee", "other ranged"] = Field(
        "melee", description="“Other” is any attack that is not a weapon of the table."
    )
    stat: StatName = "Combat"
    pool: Pool = "body"
    effective: int | None = Field(
        None, title=_("Effective range"), ge=0, le=10**9, description="In the campaign's unit. Null is as listed."
    )
    maximum: int | None = Field(None, title=_("Maximum range"), ge=0, le=10**9)
    area: WeaponArea = None
    size: WeaponAreaSize = None

    @property
    def ranged(self) -> bool:
        return self.form.endswith("ranged")

    @property
    def wielded(self) -> bool:
        return not self.form.startswith("other")

    @property
    def damage(self) -> tuple[int, int]:
        """The die's sides, and the flat bonus."""
        return DAMAGE[self.weight] if self.wielded else (10, OTHER_ATTACKS[self.weight])

    def extent(self, name: str, units: Units) -> Extent | None:
        return weapon_extent(name, self.area, self.size, units)

    def ranges(self, name: str, units: Units) -> tuple[int | None, int | None]:
        """The effective and maximum range: the weapon's own, or else those listed for its name."""
        listed = WEAPONS.get(name)
        effective = listed.effective[units] if listed and listed.effective else None
        maximum = listed.maximum[units] if listed and listed.maximum else None
        return (
            effective if self.effective is None else self.effective,
            maximum if self.maximum is None else self.maximum,
        )

    def range_at(self, gap: Gap, name: str, units: Units) -> Literal["effective", "far", "beyond"]:
        effective, maximum = self.ranges(name, units)
        if gap.adjacent:
            return "effective"
        if not self.ranged:
            usual = MELEE_REACH[units] if gap.adjacent is None else 0
            return "effective" if gap.distance <= max(usual, maximum or 0) else "beyond"
        if maximum is not None and gap.distance > maximum:
            return "beyond"
        return "far" if effective is not None and gap.distance > effective else "effective"


def listed(name: str, **parts: object) -> Weapon:
    """The listed weapon with this name, or else a basic melee weapon, with `parts` changed."""
    row = WEAPONS.get("Thrown grenade" if is_grenade(name) else name)
    usual = {"weight": row.weight, "form": "ranged" if row.ranged else "melee"} if row else {}
    return Weapon.model_validate(usual | parts)


def attack_with(stat: str, name: str) -> Weapon:
    """The attack that is named after a stat. Unless that is a listed weapon or close fighting, it has any range."""
    if name in WEAPONS:
        return listed(name, stat=stat)
    is_close = _CLOSE_SKILL.search(stat) and not _RANGED_SKILL.search(stat)
    return Weapon(form="other melee" if is_close else "other ranged", stat=stat)
