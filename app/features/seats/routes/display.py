"""The display link. Its token stays in the address, so that a GM's browser can show it and keep its own seat."""

from fastapi import APIRouter, Request, Response

from app.rules import Id
from app.web.site import TheSite

router = APIRouter(prefix="/display/{token}", include_in_schema=False)


@router.get("")
async def display(request: Request, site: TheSite, token: Id) -> Response:
    room, seat = await site.display_seat(token)
    path = f"{site.root}/display/{token}"
    return site.table_page(request, await room.snapshot(seat, {}), socket=f"{path}/socket", probe=path)
