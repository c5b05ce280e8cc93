"""What a game's reference and its look-up tables are made of."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, TypeVar

Units = Literal["feet", "metres"]
Row = TypeVar("Row")

HOUR = 3600
DAY = 24 * HOUR
ROAD_UNIT: dict[Units, str] = {"feet": "miles", "metres": "km"}


class Topic(NamedTuple):
    title: str
    paragraphs: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()


class Pace(NamedTuple):
    """`distance`, in `unit`, is covered in `seconds`."""

    name: str
    distance: float
    unit: str
    seconds: int


def at_or_below(rows: Mapping[int, Row], number: int) -> Row:
    """The row that a number falls on. The first row also serves for anything below it."""
    return rows[max((start for start in rows if start <= number), default=min(rows))]


def spans(starts: Sequence[int]) -> tuple[str, ...]:
    """Labels for rows that each run until the next begins."""
    ends = (start - 1 for start in starts[1:])
    closed = (str(a) if a == b else f"{a} to {b}" for a, b in zip(starts, ends, strict=False))
    return (*closed, f"{starts[-1]} or more")


def prose(title: str, *paragraphs: str) -> Topic:
    return Topic(title, paragraphs)


def table(title: str, columns: tuple[str, ...], rows: Iterable[Iterable[object]], *paragraphs: str) -> Topic:
    return Topic(title, paragraphs, columns, tuple(tuple(map(str, row)) for row in rows))


def speeds(title: str, paces: Iterable[Pace], *paragraphs: str) -> Topic:
    periods = {HOUR: "an hour", DAY: "a day"}
    rows = ((pace.name, f"{pace.distance:,} {pace.unit} {periods[pace.seconds]}") for pace in paces)
    return table(title, ("Pace", "Covers"), rows, *paragraphs)


# These rules are the same in every game.
X_CARD = prose(
    "The X-Card",
    "Anyone can raise the X-Card at any moment. Play stops, and the group drops the scene or steers it "
    "somewhere else. You may say what bothered you, but nobody is owed a reason.",
    "The X-Card was devised by John Stavropoulos.",
)
FIGHTS = prose(
    "Surprise, arrivals and the end of a fight",
    "A surprised combatant sits out round 1. A newcomer gets one turn in the round of arrival: in their "
    "usual place, or last if that has gone by.",
    "Hidden combatants have no place in the order until they are revealed. The GM runs them at any moment.",
    "If a fight ends or a rest begins while someone is still in danger, the GM decides whether they keep "
    "rolling, stabilise or recover.",
    "On a grid, a diagonal step counts as one square, and neighbours are in melee range.",
)
