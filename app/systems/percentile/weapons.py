"""The listed weapons: how hard they hit and how far they reach."""

from typing import Literal, NamedTuple

from app.rules import Units

Weight = Literal["light", "basic", "heavy", "superheavy"]

# The sides of the die, and a flat bonus.
DAMAGE: dict[Weight, tuple[int, int]] = {
    "light": (5, 0),
    "basic": (10, 0),
    "heavy": (10, 5),
    "superheavy": (10, 10),
}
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
