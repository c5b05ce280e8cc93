"""Finding what a command names, as far as its actor may know of it."""

from typing import Any

from app.engine.model import Seat
from app.engine.table import Table
from app.rules import Forbidden, Missing, Refusal, Stale


class Paused(Stale):
    """The command is held by the pause, and may well be right once play goes on."""

    def as_json(self) -> dict[str, Any]:
        return super().as_json() | {"paused": True}


def seated(table: Table, seat_id: str) -> Seat:
    seat = table.seats.get(seat_id)
    if seat is None or seat.display:
        raise Missing("There is no such seat at this table.")
    return seat


def require_play(table: Table) -> None:
    if table.pause:
        raise Paused("The table is paused. Play goes on when the GM resumes.")


def require_player(seat: Seat) -> None:
    if seat.display:
        raise Forbidden("A display link can only watch.")


def require_open(table: Table) -> None:
    if table.campaign.archived:
        raise Stale("This campaign is archived, so it can only be read. The GM can reopen it.")


class SignedOut(Refusal):
    status = 401

    def __init__(
        self, detail: str = "You have no seat at this table. Ask the GM for the invite or for a personal link."
    ) -> None:
        super().__init__(detail)


class Deleted(SignedOut):
    def __init__(self) -> None:
        super().__init__("This campaign is not on this server. It may have been deleted.")


def current(table: Table, seat: Seat) -> Seat:
    """The seat as it is now: it may have been demoted or signed out while its command waited."""
    now = table.seats.get(seat.id)
    if now is None or now.token_hash != seat.token_hash:
        raise SignedOut
    return now
