"""The invite's pages: joining, and coming back to the seat that has your name."""

from contextlib import suppress

from fastapi import APIRouter, Request, Response

from app.engine import seating
from app.features.seats import returning
from app.features.seats.routes import Typed
from app.features.seats.routes.languages import bring_language, enter_table
from app.features.seats.routes.passphrases import check_passphrase
from app.realtime import Room, SignedOut
from app.rules import Forbidden, Id, Missing, Refusal, _
from app.web import SEAT_COOKIE, Site, TheSite

router = APIRouter(prefix="/join/{invite}", include_in_schema=False)


@router.get("")
async def invitation(request: Request, site: TheSite, invite: Id, name: str = "") -> Response:
    room = await site.invited(request, invite)
    if back := await _back_to_seat(request, site, room):
        return back
    if returning.request_of(room.table, site.token(request, room.id)):
        return site.redirect(f"/join/{invite}/waiting")
    closed = None if room.table.campaign.joining else Forbidden(seating.CLOSED)
    return _page(site, room, invite, "join", closed, name=name)


@router.post("")
async def join(request: Request, site: TheSite, invite: Id, name: Typed = "", new: Typed = "") -> Response:
    """If the name is taken, it asks first, unless `new` says to join as someone else."""
    room = await site.invited(request, invite)
    if back := await _back_to_seat(request, site, room):
        return back
    if not new and returning.seat_named(room.table, name):
        return _page(site, room, invite, "taken", name=name)
    try:
        if not (new or room.table.campaign.joining):
            raise Forbidden(_("No seat here has that name, and the GM has closed this table to new players."))
        token = await room.issue_token(lambda tx: returning.join_as_new(tx, invite, name, site.token(request, room.id)))
        return await enter_table(request, site, room.id, token)
    except Refusal as refusal:
        return _page(site, room, invite, "join", refusal, name=name)


@router.post("/return")
async def come_back(request: Request, site: TheSite, invite: Id, name: Typed = "", passphrase: Typed = "") -> Response:
    """With no passphrase, it asks the GMs."""
    room = await site.invited(request, invite)
    if back := await _back_to_seat(request, site, room):
        return back
    seating.check_invite(room.table, invite)
    if (seat := returning.seat_named(room.table, name)) is None:
        return _page(site, room, invite, "join", Missing(_("No seat here has that name any more.")), name=name)
    held = site.token(request, room.id)
    try:
        if passphrase.strip():
            await check_passphrase(request, site, seat, passphrase)
            token = await room.issue_token(lambda tx: returning.come_back(tx, invite, seat, held))
            return await enter_table(request, site, room.id, token)
        site.guesses.count("seat request", request)
        asker = site.guesses.pseudonym(request)
        token = await room.issue_token(lambda tx: returning.ask(tx, invite, seat.id, held, asker))
    except Refusal as refusal:
        return _page(site, room, invite, "taken", refusal, name=name)
    return site.remember(request, site.redirect(f"/join/{invite}/waiting"), SEAT_COOKIE + room.id, token)


@router.get("/waiting")
async def waiting(request: Request, site: TheSite, invite: Id) -> Response:
    """The page asks for itself again until the answer is anything but a 200."""
    room = await site.invited(request, invite)
    # Before the seat is looked for, since a request that is granted in between would seem to be gone.
    if asked := returning.request_of(room.table, site.token(request, room.id)):
        return _page(site, room, invite, "waiting", code=asked.code)
    await bring_language(request, site, room.id, site.token(request, room.id))
    gone = Missing(_("You were not let in. The GM may have said no, or may not have seen your request in time."))
    return await _back_to_seat(request, site, room) or _page(site, room, invite, "join", gone)


def _page(site: Site, room: Room, invite: str, template: str, refusal: Refusal | None = None, **more: str) -> Response:
    table = room.table
    seating.check_invite(table, invite)
    return site.pages.response(
        f"seats/{template}.html",
        refusal.status if refusal else 200,
        campaign=table.campaign.name,
        game=table.system.name,
        joining=table.campaign.joining,
        address=f"{site.root}/join/{invite}",
        here=f"/join/{invite}",
        refusal=refusal,
        **{"name": ""} | more,
    )


async def _back_to_seat(request: Request, site: Site, room: Room) -> Response | None:
    with suppress(SignedOut):
        await site.seat(request, room.id)
        return site.redirect(f"/tables/{room.id}")
    return None
