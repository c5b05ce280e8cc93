"""Range bands and travel speeds. The rulebook's figures in feet and in metres are not conversions of each other."""

from typing import Literal, NamedTuple

from app.rules import DAY, HOUR, ROAD_UNIT, Gap, Pace, Units, _, in_units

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


_HOURLY: dict[str, dict[Units, int]] = {
    _("Walking"): {"feet": 3, "metres": 5},
    _("Riding (horse)"): {"feet": 6, "metres": 10},
    _("Shipping (merchant vessel)"): {"feet": 25, "metres": 40},
    _("Driving, normal (open road)"): {"feet": 55, "metres": 90},
    _("Driving, maximum (racing)"): {"feet": 300, "metres": 480},
    _("Flying, slow (prop plane)"): {"feet": 150, "metres": 240},
    _("Flying, fast (passenger jet)"): {"feet": 560, "metres": 900},
    _("Flying, supersonic (Mach 1.5 warplane)"): {"feet": 1400, "metres": 2250},
    _("Flying, hypersonic (Mach 5 rocket)"): {"feet": 3800, "metres": 6000},
}
_FTL_NAMES = (
    _("FTL 1 (jump 1, warp 5)"),
    _("FTL 2 (jump 2, warp 6)"),
    _("FTL 3 (jump 3)"),
    _("FTL 4 (jump 4, warp 7)"),
    _("FTL 5 (jump 5)"),
    _("FTL 6 (jump 6, warp 8)"),
    _("FTL 7"),
    _("FTL 8 (warp 9)"),
    _("FTL 9 (warp 9.2)"),
    _("FTL 10 (warp 9.6)"),
)

FTL = tuple(Pace(name, speed / 2, _("light years"), DAY) for speed, name in enumerate(_FTL_NAMES, 1))
HYPERDRIVE = tuple(
    Pace(_("Hyperdrive {speed} (0.{speed} past light speed)", speed=speed), 5000 * speed, _("light years"), DAY)
    for speed in range(1, 6)
)


def slower_than_light(units: Units) -> tuple[Pace, ...]:
    return tuple(Pace(name, speed[units], ROAD_UNIT[units], HOUR) for name, speed in _HOURLY.items())


def paces(units: Units) -> tuple[Pace, ...]:
    return (*slower_than_light(units), *FTL, *HYPERDRIVE)
