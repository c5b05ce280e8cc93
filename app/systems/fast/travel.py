"""Speeds for journeys, from a walk to a hyperdrive."""

from app.rules import DAY, HOUR, ROAD_UNIT, Pace, Units, _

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
