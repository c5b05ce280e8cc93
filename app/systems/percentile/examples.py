"""Ready heroes and opponents."""

from typing import Any

from app.rules import Example
from app.systems.percentile.sheet import PercentileSheet
from app.systems.percentile.stats import ABILITIES
from app.systems.percentile.weapons import Weapon, listed


def _example(abilities: dict[str, int], icon: str | None = None, **fields: Any) -> Example:
    sheet = PercentileSheet(abilities=dict.fromkeys(ABILITIES, 50) | abilities, **fields)
    return Example(sheet, {"level": sheet.level}, icon)


EXAMPLES = {
    "Captain Oda Marsh": _example(
        {"Combat": 75, "Constitution": 70, "Strength": 65, "Size": 65, "Charisma": 60, "Power": 35},
        icon="captain-hat-profile",
        level=2,
        skills={"Leadership": 70, "Parry": 65, "Sailing": 75},
        armour="light",
        description="She lost a ship once, and has not lost anyone since.",
        weapons={"Cutlass": Weapon(), "Pistol": listed("Pistol")},
    ),
    "Doctor Ilse Quill": _example(
        {"Education": 85, "Intelligence": 75, "Wisdom": 65, "Perception": 60, "Combat": 35, "Strength": 40},
        icon="doctor-face",
        skills={"First Aid": 80, "Occult": 60, "Research": 70},
        description="Struck off for publishing what she found at the autopsy.",
        weapons={"Scalpel": Weapon(weight="light"), "Pistol": listed("Pistol", stat="Dexterity")},
        gear="Medical bag",
    ),
    "Sparrow": _example(
        {"Dexterity": 80, "Perception": 70, "Charisma": 60, "Size": 40, "Status": 20, "Education": 35},
        icon="hood",
        skills={"Climbing": 70, "Pick Locks": 75, "Stealth": 80, "Streetwise": 65},
        description="Knows every roof in the city, and owes money under most of them.",
        weapons={"Knife": listed("Knife", stat="Dexterity"), "Crossbow": listed("Crossbow", stat="Dexterity")},
        luck_items={"Bent penny": 2},
        gear="Lock picks, rope",
    ),
}

OPPONENTS = {
    "Thug": _example({"Combat": 55, "Strength": 60, "Education": 30}, level=0, weapons={"Club": listed("Club")}),
    "Soldier": _example(
        {"Combat": 65, "Constitution": 60, "Dexterity": 55}, armour="light", weapons={"Rifle": listed("Rifle")}
    ),
    "Cultist": _example(
        {"Power": 65, "Wisdom": 30},
        skills={"Occult": 60},
        weapons={"Knife": listed("Knife"), "Curse": Weapon(form="other ranged", stat="Power", pool="spirit")},
    ),
    "Tiger": _example(
        {
            "Combat": 70,
            "Dexterity": 75,
            "Strength": 95,
            "Size": 110,
            "Constitution": 70,
            "Intelligence": 10,
            "Education": 0,
        },
        level=2,
        weapons={"Claws": Weapon(form="other melee")},
    ),
    "Whispering shade": _example(
        {"Power": 80, "Dexterity": 65, "Strength": 5},
        level=3,
        resistances={"body": 10},
        weapons={"Whisper": Weapon(form="other ranged", stat="Power", pool="mind")},
    ),
}
