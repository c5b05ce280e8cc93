"""How far a person gets in a round, an hour and a day."""

from app.rules import DAY, HOUR, ROAD_UNIT, Pace, Units, _

MOVE: dict[Units, int] = {"feet": 50, "metres": 15}

_PACES: dict[str, tuple[dict[Units, float], int]] = {
    _("Walking"): ({"feet": 3.5, "metres": 5}, HOUR),
    _("Journey on foot, with rests"): ({"feet": 25, "metres": 40}, DAY),
}


def paces(units: Units) -> tuple[Pace, ...]:
    return tuple(Pace(name, distance[units], ROAD_UNIT[units], seconds) for name, (distance, seconds) in _PACES.items())
