"""What Size, Status and a level mean in the story, what cover stops, and how far a person travels."""

from app.rules import DAY, HOUR, ROAD_UNIT, Pace, Units, _
from app.rules.reference import at_or_below

COVER = {"none": 0, "poor": 10, "fair": 15, "good": 20, "excellent": 25, "great": 30}

# Centimetres, kilograms, feet, inches, pounds.
SIZES = {
    0: (81, 0, 2, 7, 0),
    5: (89, 6, 2, 11, 14),
    10: (97, 12, 3, 2, 28),
    15: (105, 19, 3, 5, 42),
    20: (113, 25, 3, 8, 56),
    25: (121, 31, 4, 0, 70),
    30: (130, 38, 4, 3, 84),
    35: (138, 44, 4, 6, 98),
    40: (146, 50, 4, 9, 112),
    45: (154, 57, 5, 0, 126),
    50: (162, 63, 5, 4, 140),
    55: (170, 69, 5, 7, 154),
    60: (178, 76, 5, 10, 168),
    65: (186, 82, 6, 1, 182),
    70: (195, 88, 6, 4, 196),
    75: (203, 95, 6, 8, 210),
    80: (211, 101, 6, 11, 224),
    85: (219, 107, 7, 2, 238),
    90: (227, 114, 7, 5, 252),
    95: (235, 120, 7, 8, 266),
    100: (243, 126, 8, 0, 280),
    105: (251, 133, 8, 3, 294),
    110: (260, 139, 8, 6, 308),
}
STATUSES = {
    0: _("Outcast: enslaved, condemned or shunned"),
    10: _("Underclass: most doors are shut"),
    25: _("Working poor: jobs that need no training"),
    35: _("Working class: a wage from a factory or an office"),
    60: _("Lower middle class: a skilled trade"),
    75: _("Upper middle class: a profession, or staff to manage"),
    90: _("Capitalist class: runs a company or inherits a fortune"),
    100: _("Elite class: a title short of a crown, or high office"),
    200: _("Royalty: a throne, or the lead of one or more worlds"),
    300: _("Emperor: rules a planet, many stars or a galaxy"),
}
# A person of that level, and a creature to match.
LEVELS = {
    -1: (_("A child"), _("a rat")),
    0: (_("An able adult or lesser hero"), _("a coyote")),
    1: (_("A practised, dangerous hero or henchman"), _("a panther")),
    2: (_("A hardened, formidable hero or henchman"), _("a tiger")),
    3: (_("A master among heroes or henchmen"), _("an allosaurus")),
    4: (_("A legend with no equal in the city"), _("an orca")),
    5: (_("A superhuman with no equal in the nation"), _("a tyrannosaur")),
    6: (_("A superhuman with no equal on the continent"), _("a mosasaur")),
    7: (_("A superhuman with no equal on the planet"), _("a megalodon")),
    8: (_("More than superhuman, with no equal in the sector"), _("a kaiju")),
    9: (_("A myth with no equal in the galaxy"), _("an outsized kaiju")),
    10: (_("A cosmic figure with no equal in the universe"), _("a beast that slays gods")),
    11: (_("A demigod or heavenly power"), _("an ancient horror")),
}


def height_and_weight(stat: int, units: Units) -> tuple[str, str]:
    centimetres, kilograms, feet, inches, pounds = at_or_below(SIZES, stat)
    if units == "feet":
        return _("{feet} ft {inches} in", feet=feet, inches=inches), _("{weight:,} lb", weight=pounds)
    return _("{height} cm", height=centimetres), _("{weight:,} kg", weight=kilograms)


def size(stat: int, units: Units) -> str:
    height, weight = height_and_weight(stat, units)
    if stat > max(SIZES):
        return _("Past the end of the table: over {height} and {weight}", height=height, weight=weight)
    return _("{height}, about {weight}", height=height, weight=weight)


def status(stat: int) -> str:
    return at_or_below(STATUSES, stat)


def level_label(level: int) -> str:
    person, creature = at_or_below(LEVELS, level)
    return _("{person}, or {creature}", person=person, creature=creature)


MOVE: dict[Units, int] = {"feet": 50, "metres": 15}

_PACES: dict[str, tuple[dict[Units, float], int]] = {
    _("Walking"): ({"feet": 3.5, "metres": 5}, HOUR),
    _("Journey on foot, with rests"): ({"feet": 25, "metres": 40}, DAY),
}


def paces(units: Units) -> tuple[Pace, ...]:
    return tuple(Pace(name, distance[units], ROAD_UNIT[units], seconds) for name, (distance, seconds) in _PACES.items())
