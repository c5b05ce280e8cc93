"""The three example characters of the rules."""

from typing import Any

from app.rules import Example
from app.systems.fast.aptitudes import APTITUDES
from app.systems.fast.sheet import FastSheet


def _example(aptitudes: dict[str, int], **fields: Any) -> Example:
    sheet = FastSheet(aptitudes=dict.fromkeys(APTITUDES, 0) | aptitudes, **fields)
    return Example(sheet, {"level": sheet.level, "max_hp": sheet.meters()[0].maximum})


EXAMPLES = {
    "Robin Hood": _example(
        {"Combat": 3, "Charisma": 2, "Cunning": 2, "Dexterity": 1, "Luck": 1},
        level=9,
        armour="light",
        description="Sherwood's outlaw chief. The poor love him; Prince John and his sheriffs want his head.",
        gear="Sword: 1d6, melee range\nBow: 1d6, short shooting range",
    ),
    "Sherlock Holmes": _example(
        {"Awareness": 4, "Lore": 4, "Intelligence": 3, "Cunning": 2, "Combat": 1},
        level=14,
        max_hp=34,
        description="The detective whom Victorian London calls when the police have run out of ideas.",
    ),
    "Morgan le Fey": _example(
        {
            "Privilege": 4,
            "Magic": 3,
            "Communication": 2,
            "Intelligence": 1,
            "Wisdom": 1,
            "Awareness": 1,
            "Primal": 1,
        },
        level=16,
        powers={"Divination": 1, "Enchantment": 2, "Healing": 1, "Illusion": 1, "Nature": 1},
        description="A highborn Welsh sorceress, torn between helping and ruining her half-brother Arthur.",
    ),
}
