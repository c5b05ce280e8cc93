"""The list of seats, and the requests to come back to one."""

from typing import TypedDict

from app.engine import ListView, Panel, Seat, Table, ViewerRole, seating
from app.features.seats.model import SeatRequest
from app.rules import _, join

DISPLAY_NAME = _("Display")


class SeatItem(TypedDict):
    id: str
    name: str
    gm: bool
    display: bool
    colour: int | None
    you: bool
    here: bool
    can_manage: bool
    awaited: bool


def shown_name(seat: Seat) -> str:
    """Nobody typed a display's name, so it is translated. A second display's ends in a number."""
    return join("", [DISPLAY_NAME, seat.name.removeprefix(DISPLAY_NAME)]) if seat.display else seat.name


def seat_view(table: Table, seat: Seat, role: ViewerRole) -> SeatItem:
    return {
        "id": seat.id,
        "name": shown_name(seat),
        "gm": seat.gm,
        "display": seat.display,
        "colour": seat.colour,
        "you": bool(role.owns),
        "here": bool(role.owns) or seat.id in table.here,
        "can_manage": role.gm and not role.owns and not seat.founder,
        "awaited": role.gm and seating.is_unclaimed(seat),
    }


SEATS = ListView(
    "seat",
    Seat,
    seat_view,
    reads_part_of={"here": lambda before, after, changes: before.here ^ after.here},
    owners=lambda seat: [seat.id],
    panels=[
        Panel("seats/panel.html", "face", container="faces"),
        Panel("seats/panel.html", "seat", container="seats"),
        Panel("seats/panel.html", "listener", container="listeners"),
        Panel("seats/awaited.html", "awaited", container="awaited"),
    ],
)


class SeatRequestItem(TypedDict):
    id: str
    seat: str
    name: str
    code: str
    here: bool


def seat_request_view(table: Table, request: SeatRequest, role: ViewerRole) -> SeatRequestItem | None:
    seat = table.seats[request.seat_id]
    if not role.gm or (seat.founder and not role.owns):
        return None
    here = bool(role.owns) or seat.id in table.here
    return {"id": request.id, "seat": seat.id, "name": seat.name, "code": request.code, "here": here}


SEAT_REQUESTS = ListView(
    "seat_request",
    SeatRequest,
    seat_request_view,
    reads=[Seat, "here"],
    owners=lambda request: [request.seat_id],
    panels=[Panel("seats/requests.html", "seat_request", region="alerts", order=5)],
)
