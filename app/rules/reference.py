"""Distances and lengths of time in words, and the building blocks of a game's reference and look-up tables."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple, TypeVar, cast

from app.i18n import _, join, ngettext
from app.rules.choice import Choice
from app.rules.terms import Terms

Units = Literal["feet", "metres"]
Row = TypeVar("Row")

HOUR = 3600
DAY = 24 * HOUR
ROAD_UNIT: dict[Units, str] = {"feet": _("miles"), "metres": _("km")}


class Topic(NamedTuple):
    title: str
    paragraphs: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()


class Pace(NamedTuple):
    """A travel speed: `distance`, in `unit`, is covered in `seconds`."""

    name: str
    """In English, it is also the id that the `travel` command takes."""
    distance: float
    unit: str
    seconds: int


def in_units(distance: float, unit: str) -> str:
    """A distance in words, such as `7.5 feet`. `unit` is the campaign's, or that of a travel speed."""
    match unit:
        case "feet":
            return ngettext("{count:,.10g} foot", "{count:,.10g} feet", distance)
        case "metres":
            return ngettext("{count:,.10g} metre", "{count:,.10g} metres", distance)
        case "miles":
            return ngettext("{count:,.10g} mile", "{count:,.10g} miles", distance)
        case "light years":
            return ngettext("{count:,.10g} light year", "{count:,.10g} light years", distance)
    return _("{distance:,.10g} {unit}", distance=distance, unit=unit)


def at_or_below(rows: dict[int, Row], number: int) -> Row:
    """The row with the highest key that is not above `number`, or else the first row. The keys must ascend."""
    for start in reversed(rows):
        if start <= number:
            break
    return rows[start]


def spans(starts: Sequence[int]) -> tuple[str, ...]:
    """Labels such as `5 to 8`, for rows that each run from their start until the next row's."""
    closed = (
        str(start) if after == start + 1 else _("{first} to {last}", first=start, last=after - 1)
        for start, after in pairwise(starts)
    )
    return (*closed, _("{first} or more", first=starts[-1]))


def prose(title: str, *paragraphs: str) -> Topic:
    return Topic(title, paragraphs)


def table(title: str, columns: tuple[str, ...], rows: Iterable[Iterable[object]], *paragraphs: str) -> Topic:
    cells = (tuple(cell if isinstance(cell, str) else str(cell) for cell in row) for row in rows)
    return Topic(title, paragraphs, columns, tuple(cells))


def labelled_rows(rows: Mapping[str, str], terms: Terms) -> list[tuple[str, str]]:
    return [(terms.label(name), text) for name, text in rows.items()]


def speeds(title: str, paces: Iterable[Pace], *paragraphs: str) -> Topic:
    return table(title, (_("Pace"), _("Covers")), ((pace.name, _speed(pace)) for pace in paces), *paragraphs)


def _speed(pace: Pace) -> str:
    distance = in_units(pace.distance, pace.unit)
    speeds = {HOUR: _("{distance} an hour", distance=distance), DAY: _("{distance} a day", distance=distance)}
    return speeds[pace.seconds]


# fmt: off
# These rules are the same in every game.
X_CARD = prose(
    _("The X-Card"),
    _("Anyone can raise the X-Card at any moment. Play stops, and the group drops the scene or steers it somewhere "
      "else. You may say what bothered you, but nobody is owed a reason."),
    _("The X-Card was devised by John Stavropoulos."),
)
FIGHTS = prose(
    _("Surprise, arrivals and the end of a fight"),
    _("A surprised combatant sits out round 1. A newcomer gets one turn in the round of arrival: in their usual "
      "place, or last if that has gone by."),
    _("Hidden combatants have no place in the order until they are revealed. The GM runs them at any moment."),
    _("If a fight ends or a rest begins while someone is still in danger, the GM decides whether they keep rolling, "
      "stabilise or recover."),
    _("On a grid, a diagonal step counts as one square, and neighbours are in melee range."),
)
# fmt: on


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
