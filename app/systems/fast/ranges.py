"""Range bands. The rulebook's figures in feet and in metres are not conversions of each other."""

from typing import Literal, NamedTuple

from app.rules import ROAD_UNIT, Gap, Units, _, in_units

Band = Literal["touching", "melee", "throwing", "short", "long", "distant"]

MOVE: dict[Units, int] = {"feet": 30, "metres": 10}
_MILE_OR_KM: dict[Units, int] = {"feet": 5280, "metres": 1000}


class Range(NamedTuple):
    label: str
    phrase: str
    """The band's name within a sentence."""
    feet: int
    metres: int
    uses: str


BANDS: dict[Band, Range] = {
    "touching": Range(_("Touching"), _("touching range"), 0, 0, _("Anything in your grip or attached to you")),
    "melee": Range(_("Melee"), _("melee range"), 6, 2, _("Hand weapons, if you are free to step in")),
    "throwing": Range(_("Throwing"), _("throwing range"), 50, 15, _("Stones and daggers")),
    "short": Range(_("Short shooting"), _("short shooting range"), 330, 100, _("Bows, pistols and shotguns")),
    "long": Range(_("Long shooting"), _("long shooting range"), 1000, 600, _("Rifles and beam weapons")),
    "distant": Range(_("Distant"), _("distant range"), 15 * 5280, 25_000, _("Cannon and other big guns")),
}


def reach(band: Band, units: Units) -> int:
    return BANDS[band].feet if units == "feet" else BANDS[band].metres


def reaches(band: Band, gap: Gap, units: Units) -> bool:
    return bool(gap.adjacent) or gap.distance <= reach(band, units)


def band_name(gap: Gap, units: Units) -> str:
    """The nearest band that reaches across a gap. A neighbour can be touched, but is said to be at melee range."""
    bands = (band for band in BANDS if reaches(band, gap, units) and (band != "touching" or not gap.distance))
    return next((BANDS[band].label for band in bands), _("Out of range"))


def reach_in_words(band: Band, units: Units) -> str:
    distance = reach(band, units)
    if band == "distant":
        return in_units(distance // _MILE_OR_KM[units], ROAD_UNIT[units])
    return in_units(distance, units) if distance else _("contact")
