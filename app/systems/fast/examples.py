"""The three example characters of the rules, and opponents and objects to set against them."""

from typing import Any

from app.rules import Example
from app.systems.fast.aptitudes import APTITUDES
from app.systems.fast.arms import COMMON_WEAPONS, Weapon
from app.systems.fast.sheet import FastSheet


def _example(aptitudes: dict[str, int], icon: str | None = None, **fields: Any) -> Example:
    sheet = FastSheet(aptitudes=dict.fromkeys(APTITUDES, 0) | aptitudes, **fields)
    return Example(sheet, {"level": sheet.level, "max_hp": sheet.meters()[0].maximum}, icon)


def _carrying(*names: str) -> dict[str, Weapon]:
    return {name: COMMON_WEAPONS[name] for name in names}


def _object(hit_points: int, armour: str, **fields: Any) -> Example:
    return _example({}, kind="object", level=0, max_hp=hit_points, armour=armour, **fields)


EXAMPLES = {
    "Robin Hood": _example(
        {"Combat": 3, "Charisma": 2, "Cunning": 2, "Dexterity": 1, "Luck": 1},
        icon="robin-hood-hat",
        level=9,
        armour="light",
        description="Sherwood's outlaw chief. The poor love him; Prince John and his sheriffs want his head.",
        weapons=_carrying("Sword", "Bow"),
    ),
    "Sherlock Holmes": _example(
        {"Awareness": 4, "Lore": 4, "Intelligence": 3, "Cunning": 2, "Combat": 1},
        icon="sherlock-holmes",
        level=14,
        max_hp=34,
        description="The detective whom Victorian London calls when the police have run out of ideas.",
    ),
    "Morgan le Fey": _example(
        {"Privilege": 4, "Magic": 3, "Communication": 2, "Intelligence": 1, "Wisdom": 1, "Awareness": 1, "Primal": 1},
        icon="woman-elf-face",
        level=16,
        powers={"Divination": 1, "Enchantment": 2, "Healing": 1, "Illusion": 1, "Nature": 1},
        description="A highborn Welsh sorceress, torn between helping and ruining her half-brother Arthur.",
    ),
}

OPPONENTS = {
    "Bandit": _example({"Combat": 1, "Cunning": 1}, level=2, weapons=_carrying("Sword", "Bow")),
    "Town guard": _example(
        {"Combat": 1, "Awareness": 1, "Constitution": 1}, level=3, armour="light", weapons=_carrying("Polearm")
    ),
    "Wolf": _example({"Combat": 1, "Awareness": 2, "Dexterity": 1, "Lore": -2}, level=2, weapons={"Bite": Weapon()}),
    "Black knight": _example(
        {"Combat": 3, "Constitution": 2, "Strength": 2, "Privilege": 1},
        level=8,
        armour="medium",
        shield=True,
        weapons=_carrying("Sword"),
    ),
    "Hedge witch": _example(
        {"Magic": 3, "Primal": 2, "Medical": 1},
        level=7,
        powers={"Curses": 2},
        weapons={"Hex": Weapon(band="throwing", aptitude="Magic")},
    ),
    "Security drone": _example(
        {"Combat": 2, "Awareness": 2}, level=4, armour="light", weapons=_carrying("Beam weapon")
    ),
    "Oak door": _object(10, "light"),
    "Wagon": _object(20, "none"),
    "Armoured car": _object(30, "heavy", weapons=_carrying("Cannon")),
}
