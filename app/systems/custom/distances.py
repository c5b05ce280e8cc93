"""A definition's distances, in the units that the campaign uses."""

from app.rules import Units
from app.systems.custom.definition import Band, Distances

# As on a map, where a square is 5 feet or 1.5 metres.
_IN_FEET: dict[Units, float] = {"feet": 1, "metres": 5 / 1.5}


def converted(distance: float, unit: Units, to: Units) -> float:
    return round(distance * _IN_FEET[unit] / _IN_FEET[to], 6)


def bands_by_reach(distances: Distances) -> list[Band]:
    return sorted(distances.bands, key=lambda band: band.up_to or float("inf"))
