"""Dividing the log into game nights. Only public entries count, so that no night gives a secret away."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypedDict

from app.engine import Entry

GAP_SECONDS = 6 * 3600
MAX_NIGHTS = 5_000


class Period(NamedTuple):
    """A run of entries with no long silence in it. It is a game night if anyone `played`."""

    position: int
    ordinal: int
    at: int
    until: int
    title: str
    played: bool
    """False while it has only notices, as when someone joins in midweek."""


class NightView(TypedDict):
    number: int
    title: str
    at: int
    until: int


class Night(NamedTuple):
    """A game night. Its entries have `after < position <= up_to`."""

    number: int
    title: str
    at: int
    until: int
    after: int
    up_to: int

    def view(self) -> NightView:
        """The night without its positions, which count secret actions too."""
        return {"number": self.number, "title": self.title, "at": self.at, "until": self.until}


def extended(earlier: Iterable[Period], entries: Iterable[Entry]) -> list[Period]:
    """The periods after these new entries, which extend the last one or begin others."""
    periods = list(earlier)
    for entry in (entry for entry in entries if entry.audience == "public"):
        played, begun = entry.kind not in ("notice", "scene", "handout"), entry.kind == "night"
        last = periods[-1] if periods else None
        if last is None or (last.ordinal < MAX_NIGHTS and (begun or entry.at - last.until >= GAP_SECONDS)):
            ordinal = last.ordinal + 1 if last else 1
            periods.append(Period(entry.position, ordinal, entry.at, entry.at, entry.headline if begun else "", played))
        elif entry.at > last.until or played > last.played:
            periods[-1] = last._replace(until=max(last.until, entry.at), played=last.played or played)
    return periods


def nights_of(periods: Sequence[Period], last_position: int) -> list[Night]:
    """A period in which nobody played becomes part of the next night, or of the last if there is no next."""
    played = [index for index, period in enumerate(periods) if period.played]
    ends = [periods[index + 1].position - 1 for index in played[:-1]] + [last_position]
    return [
        Night(number, periods[index].title, periods[index].at, periods[index].until, after, up_to)
        for number, (index, after, up_to) in enumerate(zip(played, [0, *ends], ends, strict=False), 1)
    ]
