"""The table page and its fragments."""

from fastapi import APIRouter, Request, Response

from app.engine.views.table import view_for
from app.features.characters.model import Character
from app.rules import Forbidden, Id
from app.web import home_screen
from app.web.html_encoder import served_with
from app.web.pages import qr_code
from app.web.site import SEAT_COOKIE, TheSite

router = APIRouter(prefix="/tables/{campaign_id}")
router.include_router(home_screen.router)


@router.get("")
async def table(request: Request, site: TheSite, campaign_id: Id, sheet: str = "") -> Response:
    room, seat = await site.seat(request, campaign_id)
    own = (character.id for character in room.table.all(Character).values() if character.played_by(seat))
    present = await room.snapshot(seat, sheet or next(own, None))
    query = f"?served={served_with(present)}" + (f"&sheet={present.sheet['id']}" if present.sheet else "")
    socket, probe = f"/tables/{campaign_id}/socket{query}", f"/api/campaigns/{campaign_id}/log?limit=1"
    page = site.table_page(request, present, site.root + socket, site.root + probe)
    return site.remember(request, page, SEAT_COOKIE + campaign_id, site.token(request, campaign_id) or "")


@router.get("/log")
async def older(request: Request, site: TheSite, campaign_id: Id, before: Id) -> Response:
    room, seat = await site.seat(request, campaign_id)
    return Response(
        site.pages.exported("log/entries.html", "page")(await room.log(seat, before), campaign_id),
        media_type="text/html",
    )


@router.get("/link")
async def personal_link(request: Request, site: TheSite, campaign_id: Id) -> Response:
    """Fetched only when asked for, so that it is not on a screen that is being shared."""
    await site.seat(request, campaign_id)
    return site.pages.response(
        "seats/personal_link.html", link=f"{site.base(request)}/seat/{site.token(request, campaign_id)}"
    )


@router.get("/invite.svg")
async def invite_code(request: Request, site: TheSite, campaign_id: Id) -> Response:
    """Apart from the page, since drawing it takes as long as all the rest."""
    room, seat = await site.seat(request, campaign_id)
    invite = (view_for(room.table, seat, "campaign") or {})["invite"]
    if not invite:
        raise Forbidden("Only the GM can see the invite.")
    return Response(qr_code(f"{site.base(request)}/join/{invite}"), media_type="image/svg+xml")
