"""Time and distance in the story."""

from collections.abc import Mapping
from typing import cast

from app.rules.choice import Choice
from app.rules.reference import Units

UNITS = Choice("units", "Distances", {"feet": "Feet and miles", "metres": "Metres and kilometres"}, "feet")
SECONDS = {"week": 604_800, "day": 86_400, "hour": 3_600, "minute": 60, "second": 1}


def units_of(house_rules: Mapping[str, str]) -> Units:
    return cast(Units, house_rules.get(UNITS.id, UNITS.default))


def duration(seconds: int) -> str:
    """Such as `2 days 3 hours`."""
    parts = []
    for name in ("day", "hour", "minute", "second"):
        count, seconds = divmod(seconds, SECONDS[name])
        if count:
            parts.append(f"{count:,} {name}{'s' if count > 1 else ''}")
    return " ".join(parts) or "no time"
