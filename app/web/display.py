"""The display link. Its token stays in the address, so that a GM's browser can show it and keep its own seat."""

from fastapi import APIRouter, Request, Response, WebSocket

from app.live import Room, SignedOut
from app.table import Seat
from app.table.commands import Id
from app.web.html_door import HtmlDoor
from app.web.site import Site, TheSite
from app.web.sockets import converse

router = APIRouter(prefix="/display/{token}")


async def display_seat(site: Site, token: str) -> tuple[Room, Seat]:
    for listing in await site.hub.seats_held([token]):
        room, seat = await site.hub.seat(listing.campaign_id, token)
        if seat.display:
            return room, seat
    raise SignedOut("This display link no longer works. Ask the GM for a new one.")


@router.get("")
async def display(request: Request, site: TheSite, token: Id) -> Response:
    room, seat = await display_seat(site, token)
    path = f"{site.root}/display/{token}"
    return site.table_page(request, await room.present(seat, None), socket=f"{path}/socket", probe=path)


@router.websocket("/socket")
async def socket(socket: WebSocket, site: TheSite, token: Id) -> None:
    await converse(socket, site, display_seat(site, token), HtmlDoor(site.pages, site.base(socket)), None)
