"""The pages on the way to a table: home, the host's link, invites, personal links and display links."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.engine import seating
from app.realtime import Room, SeatListing, SignedOut
from app.rules import Id, Missing, Refusal, _
from app.web import HOST_COOKIE, NotHost, Site, TheSite

router = APIRouter(include_in_schema=False)
Typed = Annotated[str, Form()]


@router.get("/")
async def home(request: Request, site: TheSite) -> Response:
    return await _home(request, site)


@router.get("/host/{key:path}")
async def host_link(request: Request, site: TheSite, key: str) -> Response:
    if not site.tries_host_key(request, key):
        raise NotHost
    return site.remember(request, site.redirect("/"), HOST_COOKIE, key)


@router.post("/tables")
async def found(request: Request, site: TheSite, name: Typed = "", system: Typed = "", gm_name: Typed = "") -> Response:
    site.require_may_create_campaign(request)
    try:
        campaign_id, token, _invite = await site.hub.create_campaign(name, system, gm_name.strip() or "GM")
    except Refusal as refusal:
        return await _home(request, site, refusal, name=name, system=system, gm_name=gm_name)
    return site.to_table(request, campaign_id, token)


@router.post("/tables/{campaign_id}/seats/{seat_id}/recover")
async def recover(request: Request, site: TheSite, campaign_id: Id, seat_id: Id) -> Response:
    site.require_host(request)
    if (room := await site.hub.room(campaign_id)) is None:
        raise Missing(_("There is no such table."))
    return site.to_table(request, campaign_id, await room.recover(seat_id))


@router.get("/join/{invite}")
async def invitation(request: Request, site: TheSite, invite: Id) -> Response:
    room = await site.invited(request, invite)
    return await _back_to_seat(request, site, room) or _invitation(site, room, invite)


@router.post("/join/{invite}")
async def join(request: Request, site: TheSite, invite: Id, name: Typed = "") -> Response:
    room = await site.invited(request, invite)
    if back := await _back_to_seat(request, site, room):
        return back
    try:
        return site.to_table(request, room.table.campaign.id, await room.join(invite, name))
    except Refusal as refusal:
        return _invitation(site, room, invite, refusal, name)


@router.get("/seat/{token}")
async def personal_link(request: Request, site: TheSite, token: Id) -> Response:
    """Asks first, since the link would replace any other seat that this browser has at the table."""
    seat = await _linked_seat(request, site, token)
    held = await site.hub.seats_held([site.token(request, seat.campaign_id) or ""])
    if held == [seat]:
        return site.redirect(f"/tables/{seat.campaign_id}")
    return site.pages.response("seats/seat.html", seat=seat, replaces=held[0] if held else None)


@router.post("/seat/{token}")
async def take_seat(request: Request, site: TheSite, token: Id) -> Response:
    return site.to_table(request, (await _linked_seat(request, site, token)).campaign_id, token)


@router.get("/display/{token}")
async def display(request: Request, site: TheSite, token: Id) -> Response:
    """The token stays in the address, so that a GM's browser can show a display and keep its own seat."""
    room, seat = await site.display_seat(token)
    path = f"{site.root}/display/{token}"
    return site.table_page(request, await room.snapshot(seat, {}), socket=f"{path}/socket", probe=path)


async def _home(request: Request, site: Site, refusal: Refusal | None = None, **typed: str) -> Response:
    mine = await site.hub.seats_held(site.tokens(request))
    is_host = site.is_host(request)
    gms = await site.hub.gm_seats() if is_host else []
    return site.pages.response(
        "seats/home.html",
        refusal.status if refusal else 200,
        mine=[seat for seat in mine if not seat.archived],
        archived=[seat for seat in mine if seat.archived],
        recoverable=[seat for seat in gms if seat not in mine and not seat.archived],
        is_host=is_host,
        max_import_bytes=site.settings.max_import_bytes,
        may_found=site.may_create_campaign(request),
        systems=site.hub.systems,
        refusal=refusal,
        typed=typed,
    )


def _invitation(site: Site, room: Room, invite: str, refusal: Refusal | None = None, name: str = "") -> Response:
    seating.check_invite(room.table, invite)
    table = room.table
    return site.pages.response(
        "seats/join.html",
        refusal.status if refusal else 200,
        campaign=table.campaign.name,
        game=table.system.name,
        refusal=refusal,
        name=name,
    )


async def _back_to_seat(request: Request, site: Site, room: Room) -> Response | None:
    with suppress(SignedOut):
        await site.seat(request, room.table.campaign.id)
        return site.redirect(f"/tables/{room.table.campaign.id}")
    return None


async def _linked_seat(request: Request, site: Site, token: str) -> SeatListing:
    with site.guesses.at("link", request, token):
        if seats := await site.hub.seats_held([token]):
            return seats[0]
        raise Missing(_("This personal link no longer works. Ask the GM for a new one."))
