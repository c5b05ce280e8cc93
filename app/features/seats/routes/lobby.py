"""The pages on the way to a table: home, the host's link, personal links and display links."""

from collections.abc import Callable
from itertools import groupby
from operator import attrgetter
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response

from app.engine import Transaction
from app.features.seats import returning
from app.features.seats.routes import Typed
from app.features.seats.routes.languages import enter_table
from app.i18n import translated
from app.realtime import SeatListing
from app.rules import Id, Missing, Refusal, _
from app.web import HOST_COOKIE, Site, TheSite
from app.web.languages import answer_in, language_of, language_of_link, socket_query
from app.web.packages import notices

router = APIRouter(include_in_schema=False)
_CAMPAIGN = attrgetter("campaign_id")


@router.get("/")
async def home(request: Request, site: TheSite, name: str = "", system: str = "", gm_name: str = "") -> Response:
    return await _home(request, site, name=name, system=system, gm_name=gm_name)


@router.get("/host/{key:path}")
async def host_link(request: Request, site: TheSite, key: str) -> Response:
    return site.remember(request, site.redirect("/"), HOST_COOKIE, site.host.key_for_link(request, key))


@router.post("/tables")
async def found(request: Request, site: TheSite, name: Typed = "", system: Typed = "", gm_name: Typed = "") -> Response:
    site.require_may_create_campaign(request)
    gm_name = gm_name.strip() or translated(_("GM"))
    try:
        campaign_id, token, _invite = await site.hub.create_campaign(name, system, str(gm_name))
    except Refusal as refusal:
        return await _home(request, site, refusal, name=name, system=system, gm_name=gm_name)
    return await enter_table(request, site, campaign_id, token)


@router.post("/tables/{campaign_id}/seats/{seat_id}/open")
async def open_seat(request: Request, site: TheSite, campaign_id: Id, seat_id: Id) -> Response:
    return await _seat_the_host(request, site, campaign_id, lambda tx: returning.open_for_host(tx, seat_id))


@router.post("/tables/{campaign_id}/seats/{seat_id}/recover")
async def recover(request: Request, site: TheSite, campaign_id: Id, seat_id: Id) -> Response:
    return await _seat_the_host(request, site, campaign_id, lambda tx: returning.recover(tx, seat_id))


@router.get("/seat/{token}")
async def personal_link(request: Request, site: TheSite, token: Id) -> Response:
    """Asks first, since the link would replace any other seat that this browser has at the table."""
    seat = await _linked_seat(request, site, token)
    held = await site.hub.seats_held([site.token(request, seat.campaign_id) or ""])
    if held == [seat]:
        return site.redirect(f"/tables/{seat.campaign_id}")
    await answer_in(language_of_link(request, seat.language))
    return site.pages.response("seats/seat.html", seat=seat, replaces=held[0] if held else None, here=f"/seat/{token}")


@router.post("/seat/{token}")
async def take_seat(request: Request, site: TheSite, token: Id) -> Response:
    return await enter_table(request, site, (await _linked_seat(request, site, token)).campaign_id, token)


@router.get("/display/{token}")
async def display(request: Request, site: TheSite, token: Id) -> Response:
    """The token stays in the address, so that a GM's browser can show a display and keep its own seat."""
    room, seat = await site.display_seat(token)
    await answer_in(language_of(request, seat))
    path, query = f"{site.root}/display/{token}", urlencode({"encoding": "gzip", **socket_query(seat)})
    return site.table_page(request, await room.snapshot(seat, {}), socket=f"{path}/socket?{query}", probe=path)


async def _seat_the_host(
    request: Request, site: Site, campaign_id: str, apply: Callable[[Transaction], None]
) -> Response:
    site.require_host(request)
    if (room := await site.hub.room(campaign_id)) is None:
        raise Missing(_("There is no such table."))
    # The seat may be someone else's, so the host's language does not go with it.
    return site.to_table(request, campaign_id, await room.issue_token(apply))


async def _home(request: Request, site: Site, refusal: Refusal | None = None, **typed: str) -> Response:
    mine = await site.hub.seats_held(site.tokens(request))
    is_host = site.is_host(request)
    # A campaign's first GM is its founder.
    founders = [next(gms) for _id, gms in groupby(await site.hub.gm_seats() if is_host else [], _CAMPAIGN)]
    running = {seat.campaign_id for seat in mine if seat.gm}
    hosted = [seat for seat in founders if seat.campaign_id not in running]
    stored = [seat.system for seat in founders]
    return site.pages.response(
        "seats/home.html",
        refusal.status if refusal else 200,
        mine=[seat for seat in mine if not seat.archived],
        archived=[seat for seat in mine if seat.archived],
        hosted=[seat for seat in hosted if not seat.archived],
        hosted_archived=[seat for seat in hosted if seat.archived],
        sharing_view=site.sharing_view(request),
        is_host=is_host,
        max_import_bytes=site.settings.max_import_bytes,
        may_found=site.may_create_campaign(request),
        systems=site.hub.systems,
        game_notices=notices(site.pages.packages, site.hub.systems, stored) if is_host else [],
        refusal=refusal,
        typed=typed,
    )


async def _linked_seat(request: Request, site: Site, token: str) -> SeatListing:
    with site.guesses.at("link", request, token):
        if seats := await site.hub.seats_held([token]):
            return seats[0]
        raise Missing(_("This personal link no longer works. Ask the GM for a new one."))
