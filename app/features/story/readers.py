"""Whom the log's index keeps lines for. A seat is looked up only under its own readers."""

from typing import NamedTuple

from app.engine import Seat

EVERYONE, GMS = "everyone", "gms"


class IndexLine(NamedTuple):
    """An entry as one reader sees it. Neither part holds a tab or a line break."""

    words: str
    dice: str
    """Only those that a wider reader's line does not have, so that a seat's lines add up."""


def own_reader(seat_id: str, gm: bool) -> str:
    """A seat may become a GM's or stop being one, so both are kept."""
    return f"{'gm' if gm else 'player'} {seat_id}"


def readers(seat: Seat) -> list[str]:
    return [EVERYONE, *[GMS] * seat.gm, own_reader(seat.id, seat.gm)]
