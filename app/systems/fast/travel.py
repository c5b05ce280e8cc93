"""Speeds for journeys, from a walk to a hyperdrive."""

from app.rules.reference import DAY, HOUR, ROAD_UNIT, Pace, Units

_HOURLY: dict[str, dict[Units, int]] = {
    "Walking": {"feet": 3, "metres": 5},
    "Riding (horse)": {"feet": 6, "metres": 10},
    "Shipping (merchant vessel)": {"feet": 25, "metres": 40},
    "Driving, normal (open road)": {"feet": 55, "metres": 90},
    "Driving, maximum (racing)": {"feet": 300, "metres": 480},
    "Flying, slow (prop plane)": {"feet": 150, "metres": 240},
    "Flying, fast (passenger jet)": {"feet": 560, "metres": 900},
    "Flying, supersonic (Mach 1.5 warplane)": {"feet": 1400, "metres": 2250},
    "Flying, hypersonic (Mach 5 rocket)": {"feet": 3800, "metres": 6000},
}
_FTL_ALSO_CALLED = {
    1: "jump 1, warp 5",
    2: "jump 2, warp 6",
    3: "jump 3",
    4: "jump 4, warp 7",
    5: "jump 5",
    6: "jump 6, warp 8",
    7: "",
    8: "warp 9",
    9: "warp 9.2",
    10: "warp 9.6",
}

FTL = tuple(
    Pace(f"FTL {speed} ({alias})" if alias else f"FTL {speed}", speed / 2, "light years", DAY)
    for speed, alias in _FTL_ALSO_CALLED.items()
)
HYPERDRIVE = tuple(
    Pace(f"Hyperdrive {speed} (0.{speed} past light speed)", 5000 * speed, "light years", DAY) for speed in range(1, 6)
)


def slower_than_light(units: Units) -> tuple[Pace, ...]:
    return tuple(Pace(name, speed[units], ROAD_UNIT[units], HOUR) for name, speed in _HOURLY.items())


def paces(units: Units) -> tuple[Pace, ...]:
    return (*slower_than_light(units), *FTL, *HYPERDRIVE)
