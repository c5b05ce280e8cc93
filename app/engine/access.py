"""Checks on who may act at a table, and when."""

from typing import Any

from app.engine.model import Seat
from app.engine.table import Table
from app.i18n import _
from app.rules import Forbidden, Missing, Refusal, Stale


class Paused(Stale):
    """The pause holds the command, which may succeed once play goes on."""

    def as_json(self) -> dict[str, Any]:
        return super().as_json() | {"paused": True}


class SignedOut(Refusal):
    status = 401

    def __init__(self, detail: str = "") -> None:
        super().__init__(
            detail or _("You have no seat at this table. Ask the GM for the invite or for a personal link.")
        )


class Deleted(SignedOut):
    def __init__(self) -> None:
        super().__init__(_("This campaign is not on this server. It may have been deleted."))


def seated(table: Table, seat_id: str) -> Seat:
    """The seat of a person, not of a display."""
    seat = table.seats.get(seat_id)
    if seat is None or seat.display:
        raise Missing(_("There is no such seat at this table."))
    return seat


def current(table: Table, seat: Seat) -> Seat:
    """The seat as it is now: it may have been demoted or signed out while its command waited."""
    now = table.seats.get(seat.id)
    if now is None or now.token_hash != seat.token_hash:
        raise SignedOut
    return now


def require_unpaused(table: Table) -> None:
    if table.pause:
        raise Paused(_("The table is paused. Play goes on when the GM resumes."))


def refuse_display(seat: Seat) -> None:
    if seat.display:
        raise Forbidden(_("A display link can only watch."))


def require_unarchived(table: Table) -> None:
    if table.campaign.archived:
        raise Stale(_("This campaign is archived, so it can only be read. The GM can reopen it."))
