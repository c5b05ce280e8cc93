"""Ready heroes."""

from typing import Any

from app.rules import Example
from app.systems.percentile.sheet import PercentileSheet
from app.systems.percentile.stats import ABILITIES


def _example(abilities: dict[str, int], **fields: Any) -> Example:
    sheet = PercentileSheet(abilities=dict.fromkeys(ABILITIES, 50) | abilities, **fields)
    return Example(sheet, {"level": sheet.level})


EXAMPLES = {
    "Captain Oda Marsh": _example(
        {"Combat": 75, "Constitution": 70, "Strength": 65, "Size": 65, "Charisma": 60, "Power": 35},
        level=2,
        skills={"Leadership": 70, "Parry": 65, "Sailing": 75},
        armour="light",
        description="She lost a ship once, and has not lost anyone since.",
        gear="Cutlass: 1d10 + modifier\nPistol: 1d10 + modifier",
    ),
    "Doctor Ilse Quill": _example(
        {"Education": 85, "Intelligence": 75, "Wisdom": 65, "Perception": 60, "Combat": 35, "Strength": 40},
        skills={"First Aid": 80, "Occult": 60, "Research": 70},
        description="Struck off for publishing what she found at the autopsy.",
        gear="Scalpel: 1d5 + modifier\nMedical bag",
    ),
    "Sparrow": _example(
        {"Dexterity": 80, "Perception": 70, "Charisma": 60, "Size": 40, "Status": 20, "Education": 35},
        skills={"Climbing": 70, "Pick Locks": 75, "Stealth": 80, "Streetwise": 65},
        description="Knows every roof in the city, and owes money under most of them.",
        gear="Knife: 1d5 + modifier\nLock picks, rope",
    ),
}
