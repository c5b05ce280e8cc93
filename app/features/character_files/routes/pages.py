"""The page's forms for importing and exporting characters, and the sheet for printing."""

from fastapi import APIRouter, Request, Response

from app.features.character_files.views import print_view, readable
from app.rules import Id
from app.web.site import TheSite

router = APIRouter(prefix="/tables/{campaign_id}")


@router.get("/arrivals")
async def arrivals(request: Request, site: TheSite, campaign_id: Id) -> Response:
    _, seat = await site.seat(request, campaign_id)
    return site.pages.response("character_files/arrivals.html", campaign=campaign_id, gm=seat.gm)


@router.get("/departures/{character_id}")
async def departures(request: Request, site: TheSite, campaign_id: Id, character_id: Id) -> Response:
    room, seat = await site.seat(request, campaign_id)
    character, game = readable(room.table, seat, character_id), room.table.system
    held = await site.hub.seats_held(site.tokens(request))
    others = [listing for listing in held if listing.system == game.id and listing.campaign_id != campaign_id]
    facts = {"campaign": campaign_id, "character": character.id, "game": game.name, "others": others}
    return site.pages.response("character_files/departures.html", **facts)


@router.get("/print")
async def printed(request: Request, site: TheSite, campaign_id: Id, character: str = "") -> Response:
    room, seat = await site.seat(request, campaign_id)
    view = print_view(room.table, readable(room.table, seat, character) if character else None)
    layout = site.pages.first(f"systems/{view['system']}/print.html", "character_files/any_game.html")
    return site.pages.response("character_files/print.html", c=view, layout=layout)
