"""Game nights. Only public entries count, so that everyone has the same ones and none gives a secret away."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from app.engine import Entry

GAP_SECONDS = 6 * 3600
MAX_NIGHTS = 5_000


class Stretch(NamedTuple):
    """Entries with no long silence between them."""

    position: int
    ordinal: int
    at: int
    until: int
    title: str
    played: bool
    """False while it has only notices, as when someone joins in midweek."""


class Night(NamedTuple):
    """It holds the entries past `after`, as far as `up_to`."""

    number: int
    title: str
    at: int
    until: int
    after: int
    up_to: int


def stretches(latest: Stretch | None, entries: Iterable[Entry]) -> list[Stretch]:
    """The latest as these entries extend it, and any that they begin."""
    found = [latest] if latest else []
    for entry in (entry for entry in entries if entry.audience == "public"):
        played, begun = entry.kind not in ("notice", "scene", "handout"), entry.kind == "night"
        last = found[-1] if found else None
        if last is None or (last.ordinal < MAX_NIGHTS and (begun or entry.at - last.until >= GAP_SECONDS)):
            ordinal = last.ordinal + 1 if last else 1
            found.append(Stretch(entry.position, ordinal, entry.at, entry.at, entry.headline if begun else "", played))
        elif entry.at > last.until or played > last.played:
            found[-1] = last._replace(until=max(last.until, entry.at), played=last.played or played)
    return found


def nights(found: Sequence[Stretch], last_position: int) -> list[Night]:
    """A stretch in which nobody played leads in to the next night, or else trails the last."""
    played = [index for index, stretch in enumerate(found) if stretch.played]
    ends = [found[index + 1].position - 1 for index in played[:-1]] + [last_position]
    return [
        Night(number, found[index].title, found[index].at, found[index].until, after, up_to)
        for number, (index, after, up_to) in enumerate(zip(played, [0, *ends], ends, strict=False), 1)
    ]
