"""How far things reach. Each unit has its own printed figures, which are not conversions of the other's."""

from functools import lru_cache
from typing import Literal

from app.rules import Gap
from app.rules.reference import ROAD_UNIT, Units

Band = Literal["touching", "melee", "throwing", "short", "long", "distant"]

BAND_NAMES: dict[Band, str] = {
    "touching": "Touching",
    "melee": "Melee",
    "throwing": "Throwing",
    "short": "Short shooting",
    "long": "Long shooting",
    "distant": "Distant",
}
MOVE: dict[Units, int] = {"feet": 30, "metres": 10}
MILE_OR_KM: dict[Units, int] = {"feet": 5280, "metres": 1000}

_REACH: dict[Band, dict[Units, int]] = {
    "touching": {"feet": 0, "metres": 0},
    "melee": {"feet": 6, "metres": 2},
    "throwing": {"feet": 50, "metres": 15},
    "short": {"feet": 330, "metres": 100},
    "long": {"feet": 1000, "metres": 600},
    "distant": {"feet": 15 * MILE_OR_KM["feet"], "metres": 25 * MILE_OR_KM["metres"]},
}


def reach(band: Band, units: Units) -> int:
    return _REACH[band][units]


def reaches(band: Band, gap: Gap, units: Units) -> bool:
    return bool(gap.adjacent) or gap.distance <= reach(band, units)


def band_name(gap: Gap, units: Units) -> str:
    """A neighbour can be touched, but stands at melee range."""
    bands = (band for band in BAND_NAMES if reaches(band, gap, units) and (band != "touching" or not gap.distance))
    return next((BAND_NAMES[band] for band in bands), "Out of range")


@lru_cache(maxsize=1_024)
def reach_in_words(band: Band, units: Units) -> str:
    distance = reach(band, units)
    if band == "distant":
        return f"{distance // MILE_OR_KM[units]} {ROAD_UNIT[units]}"
    return f"{distance:,} {units}" if distance else "contact"
