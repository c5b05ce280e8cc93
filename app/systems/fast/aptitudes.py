"""The eighteen common aptitudes, and what a bonus or a level means in the story."""

from app.rules import Text, Units, _, ngettext
from app.rules.reference import at_or_below

APTITUDES: dict[str, str] = {
    "Awareness": _("Noticing things, and noticing them first"),
    "Charisma": _("Being liked, believed and followed"),
    "Combat": _("Any fight, armed or not, and command in battle"),
    "Communication": _("Talking people round, putting on a show, foreign tongues"),
    "Constitution": _("Lasting through pain, poison and exhaustion"),
    "Cunning": _("Lies, locks, shadows and light fingers"),
    "Dexterity": _("Moving quickly, nimbly or exactly"),
    "Faith": _("Prayer, holy learning and the help of gods"),
    "Intelligence": _("Working things out and remembering them"),
    "Lore": _("What scholars know of the past and the world"),
    "Luck": _("Having things fall your way"),
    "Magic": _("Casting spells and recognising the uncanny"),
    "Medical": _("Finding what ails someone, and treating it"),
    "Primal": _("Living off the land and reading its creatures"),
    "Privilege": _("Rank, and the doors that it opens"),
    "Strength": _("Lifting, hauling and breaking"),
    "Tech": _("Using, mending and outwitting machines"),
    "Wisdom": _("Reading people and keeping your nerve"),
}
# These give double hit points.
HARDY = ("Constitution", "Combat", "Luck")
# The best of these is added to initiative.
QUICK = ("Awareness", "Dexterity", "Combat")


GENERAL = {
    -2: _("Hopeless at it"),
    0: _("As good as most grown-ups"),
    1: _("Gifted, or does it for a living"),
    2: _("An old hand"),
    4: _("Among the best there are"),
}
LORE = {
    -2: _("Unschooled, and barely reads"),
    0: _("Finished high school"),
    1: _("Holds a bachelor's degree"),
    2: _("Holds a master's degree"),
    4: _("Holds a doctorate"),
}
MEDIEVAL_PRIVILEGE = {
    -2: _("Disenfranchised (landless or in bondage)"),
    -1: _("Lower class (farm, pit or kitchen labour)"),
    0: _("Low middle class (artisan, clerk or guard)"),
    1: _("High middle class (guild master or judge)"),
    2: _("Upper class (great lord, prelate or magnate)"),
    5: _("Sovereign of a hemisphere"),
    10: _("Sovereign of a planet"),
}
MODERN_PRIVILEGE = {
    -2: _("Disenfranchised (on the street or in prison)"),
    -1: _("Lower class (odd jobs or benefits)"),
    0: _("Low middle class (office or factory job)"),
    1: _("High middle class (professional or manager)"),
    2: _("Upper class (star, tycoon or company chief)"),
    4: _("Sovereign of a country or global company"),
    8: _("Sovereign of a superpower"),
}
LEVELS = {
    1: _("A local who might become a hero"),
    5: _("An adventurer whom people turn to"),
    9: _("A hero whose deeds shape a region"),
    13: _("A legend in many lands, or for ages to come"),
    17: _("An epic hero or superhero who can save a world"),
    150: _("A demigod, or the mightiest of superheroes"),
    501: _("A force on the scale of the cosmos"),
}

# A pair is pounds and kilograms. A lone number is tons, which the rulebook gives for both units.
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
    # The rulebook drops a zero from these four carry figures; elsewhere they are a quarter of the lift.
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
        return _("{weight:,} lb", weight=load[0]) if units == "feet" else _("{weight:,} kg", weight=load[1])
    if load >= 1_000_000:
        return _("{weight:g} million tons", weight=load / 1_000_000)
    return ngettext("{count:,} ton", "{count:,} tons", load)


def meaning(aptitude: str, bonus: int, units: Units) -> str:
    if aptitude == "Strength":
        carry, lift = carry_and_lift(bonus, units)
        if bonus < min(STRENGTH):
            return _("Carries less than {carry}, lifts less than {lift}", carry=carry, lift=lift)
        if bonus > max(STRENGTH):
            return _("Carries more than {carry}, lifts more than {lift}", carry=carry, lift=lift)
        return _("Carries {carry}, lifts {lift}", carry=carry, lift=lift)
    if aptitude == "Privilege":
        medieval, modern = _look_up(MEDIEVAL_PRIVILEGE, bonus), _look_up(MODERN_PRIVILEGE, bonus)
        return _("Medieval: {medieval}. Modern: {modern}", medieval=medieval, modern=modern)
    return _look_up(LORE if aptitude == "Lore" else GENERAL, bonus)


def _look_up(rows: dict[int, Text], bonus: int) -> str:
    if bonus in rows:
        return rows[bonus]
    row = at_or_below(rows, bonus)
    if bonus < min(rows):
        return _("{benchmark}, or worse", benchmark=row)
    return _("{benchmark}, and then some", benchmark=row) if bonus > max(rows) else row


def level_band(level: int) -> str:
    return at_or_below(LEVELS, level) if level >= min(LEVELS) else _("Not yet on a hero's road")
