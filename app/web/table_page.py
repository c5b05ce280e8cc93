"""The table page and its fragments."""

from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse

from app.engine import XCard
from app.engine.views.table import opened_at_first
from app.i18n import _
from app.rules import Forbidden, Id
from app.web.filters import qr_code
from app.web.languages import socket_query
from app.web.site import SEAT_COOKIE, TheSite

router = APIRouter(prefix="/tables/{campaign_id}")
THEME_COLOUR = "#17352f"


@router.get("")
async def table(request: Request, site: TheSite, campaign_id: Id) -> Response:
    room, seat = await site.seat(request, campaign_id)
    opened = opened_at_first(room.table, seat, request.query_params)
    snapshot = await room.snapshot(seat, opened)
    shown = {name: key for name, key in opened.items() if snapshot.details[name]}
    served = site.encoder(request).fingerprint(snapshot)
    query = "?" + urlencode({"encoding": "gzip", **socket_query(seat), "served": served, **shown})
    socket, probe = f"/tables/{campaign_id}/socket{query}", f"/api/campaigns/{campaign_id}/log?limit=1"
    page = site.table_page(request, snapshot, site.root + socket, site.root + probe)
    return site.remember(request, page, SEAT_COOKIE + campaign_id, site.token(request, campaign_id) or "")


@router.post("/x-card")
async def x_card(request: Request, site: TheSite, campaign_id: Id) -> Response:
    """The X-Card as a plain form, for a browser that cannot run the page's scripts."""
    # A tap must not wait for the check that this process is up to date.
    room, seat = await site.hub.seat(campaign_id, site.token(request, campaign_id), fresh=False)
    await room.execute(seat, XCard(id=site.hub.world.new_id(), type="x_card"))
    return site.redirect(f"/tables/{campaign_id}")


@router.get("/log")
async def older_entries(request: Request, site: TheSite, campaign_id: Id, before: Id) -> Response:
    room, seat = await site.seat(request, campaign_id)
    return HTMLResponse(site.pages.exported("log/entries.html", "page")(await room.log(seat, before), campaign_id))


@router.get("/link")
async def personal_link(request: Request, site: TheSite, campaign_id: Id) -> Response:
    """The link is fetched only when asked for, so that it is not on a screen that is being shared."""
    await site.seat(request, campaign_id)
    link = f"{site.base(request)}/seat/{site.token(request, campaign_id)}"
    return site.pages.response("seats/personal_link.html", link=link)


@router.get("/invite.svg")
async def invite_code(request: Request, site: TheSite, campaign_id: Id) -> Response:
    """The invite's QR code. It is fetched separately, since drawing it takes as long as the whole page."""
    room, seat = await site.seat(request, campaign_id)
    if not seat.gm:
        raise Forbidden(_("Only the GM can see the invite."))
    return Response(qr_code(f"{site.base(request)}/join/{room.table.campaign.invite}"), media_type="image/svg+xml")


@router.get("/manifest")
async def manifest(request: Request, site: TheSite, campaign_id: Id) -> Response:
    """For an icon on a phone's home screen. It starts at the personal link, since iOS gives it its own cookies."""
    room, _seat = await site.seat(request, campaign_id)
    icons = site.root + site.pages.static_path
    manifest = {
        "id": f"{site.root}/tables/{campaign_id}",
        "name": room.table.campaign.name,
        "start_url": f"{site.root}/seat/{site.token(request, campaign_id)}",
        "scope": f"{site.root}/",
        "display": "standalone",
        "theme_color": THEME_COLOUR,
        "background_color": THEME_COLOUR,
        "icons": [
            {"src": f"{icons}/icon-{side}.png", "sizes": f"{side}x{side}", "purpose": "any maskable"}
            for side in (192, 512)
        ],
    }
    return JSONResponse(manifest, media_type="application/manifest+json")
