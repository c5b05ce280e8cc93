"""What a bonus or a level amounts to in the story."""

from collections.abc import Mapping
from functools import lru_cache

from app.rules.reference import Units, at_or_below

GENERAL = {
    -2: "Hopeless at it",
    0: "As good as most grown-ups",
    1: "Gifted, or does it for a living",
    2: "An old hand",
    4: "Among the best there are",
}
LORE = {
    -2: "Unschooled, and barely reads",
    0: "Finished high school",
    1: "Holds a bachelor's degree",
    2: "Holds a master's degree",
    4: "Holds a doctorate",
}
PRIVILEGE = {
    "Medieval": {
        -2: "Disenfranchised (landless or in bondage)",
        -1: "Lower class (farm, pit or kitchen labour)",
        0: "Low middle class (artisan, clerk or guard)",
        1: "High middle class (guild master or judge)",
        2: "Upper class (great lord, prelate or magnate)",
        5: "Sovereign of a hemisphere",
        10: "Sovereign of a planet",
    },
    "Modern": {
        -2: "Disenfranchised (on the street or in prison)",
        -1: "Lower class (odd jobs or benefits)",
        0: "Low middle class (office or factory job)",
        1: "High middle class (professional or manager)",
        2: "Upper class (star, tycoon or company chief)",
        4: "Sovereign of a country or global company",
        8: "Sovereign of a superpower",
    },
}
LEVELS = {
    1: "A local who might become a hero",
    5: "An adventurer whom people turn to",
    9: "A hero whose deeds shape a region",
    13: "A legend in many lands, or for ages to come",
    17: "An epic hero or superhero who can save a world",
    150: "A demigod, or the mightiest of superheroes",
    501: "A force on the scale of the cosmos",
}

# A pair is pounds and kilograms. A lone number is tons, which the text gives for both units.
Load = tuple[int, float] | float
STRONGEST_HUMAN = 5
STRENGTH: dict[int, tuple[Load, Load]] = {
    -1: ((12, 5.5), (50, 22)),
    0: ((25, 11), (100, 45)),
    1: ((40, 18), (150, 70)),
    2: ((55, 25), (225, 100)),
    3: ((85, 40), (340, 150)),
    4: ((125, 55), (500, 230)),
    5: ((190, 85), (760, 340)),
    6: ((285, 130), (1140, 520)),
    7: ((425, 190), (1700, 780)),
    8: ((500, 225), 1),
    9: ((1000, 450), 2),
    10: ((1500, 680), 3),
    11: (1, 4),
    12: (1.5, 6),
    13: (2.25, 9),
    14: (3.25, 13),
    15: (5, 20),
    16: (7.5, 30),
    17: (11, 45),
    18: (16, 65),
    19: (25, 100),
    20: (37, 150),
    21: (55, 222),
    22: (85, 340),
    23: (125, 500),
    24: (190, 760),
    25: (300, 1200),
    26: (425, 1700),
    27: (625, 2500),
    28: (950, 3800),
    29: (1400, 5700),
    30: (2100, 8650),
    31: (3200, 13_000),
    32: (4700, 19_000),
    33: (7500, 30_000),
    34: (11_000, 44_000),
    35: (16_000, 65_000),
    36: (25_000, 100_000),
    37: (37_500, 150_000),
    38: (56_000, 225_000),
    39: (85_000, 340_000),
    40: (125_000, 500_000),
    41: (190_000, 760_000),
    # The text drops a zero from these four carry figures; elsewhere they are a quarter of the lift.
    42: (275_000, 1_100_000),
    43: (425_000, 1_700_000),
    44: (625_000, 2_500_000),
    45: (950_000, 3_800_000),
}


def carry_and_lift(bonus: int, units: Units) -> tuple[str, str]:
    carry, lift = at_or_below(STRENGTH, bonus)
    return _weight(carry, units), _weight(lift, units)


def _weight(load: Load, units: Units) -> str:
    if isinstance(load, tuple):
        return f"{load[0]:,} lb" if units == "feet" else f"{load[1]:,} kg"
    if load >= 1_000_000:
        return f"{load / 1_000_000:g} million tons"
    return "1 ton" if load == 1 else f"{load:,} tons"


@lru_cache(maxsize=1_024)
def meaning(aptitude: str, bonus: int, units: Units) -> str:
    if aptitude == "Strength":
        carry, lift = carry_and_lift(bonus, units)
        bound = "less than " if bonus < min(STRENGTH) else "more than " if bonus > max(STRENGTH) else ""
        return f"Carries {bound}{carry}, lifts {bound}{lift}"
    if aptitude == "Privilege":
        return ". ".join(f"{era}: {_read(rows, bonus)}" for era, rows in PRIVILEGE.items())
    return _read(LORE if aptitude == "Lore" else GENERAL, bonus)


def _read(rows: Mapping[int, str], bonus: int) -> str:
    beyond = ", or worse" if bonus < min(rows) else ", and then some" if bonus > max(rows) else ""
    return at_or_below(rows, bonus) + beyond


@lru_cache(maxsize=1_024)
def level_band(level: int) -> str:
    return at_or_below(LEVELS, level) if level >= min(LEVELS) else "Not yet on a hero's road"
