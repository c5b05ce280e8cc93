"""The house rule for units of distance, and lengths of story time in words."""

from collections.abc import Mapping
from typing import cast

from app.i18n import _, join, ngettext
from app.rules.choice import Choice
from app.rules.reference import DAY, HOUR, Units

UNITS = Choice("units", _("Distances"), {"feet": _("Feet and miles"), "metres": _("Metres and kilometres")}, "feet")


def units_of(house_rules: Mapping[str, str]) -> Units:
    return cast(Units, house_rules.get(UNITS.id, UNITS.default))


def duration(seconds: int) -> str:
    """A length of time in words, such as `2 days 3 hours`."""
    days, hours, minutes = seconds // DAY, seconds % DAY // HOUR, seconds % HOUR // 60
    parts = (
        ngettext("{count:,} day", "{count:,} days", days),
        ngettext("{count:,} hour", "{count:,} hours", hours),
        ngettext("{count:,} minute", "{count:,} minutes", minutes),
        ngettext("{count:,} second", "{count:,} seconds", seconds % 60),
    )
    return join(" ", (part for part in parts if part.params["count"])) or _("no time")
