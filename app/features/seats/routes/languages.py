"""Picking a language, with plain forms that need no script."""

import re
from contextlib import suppress
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response

from app.engine import Seat
from app.features.seats.commands import SetLanguage
from app.features.seats.routes import Typed
from app.i18n import LANGUAGES, translated
from app.realtime import Room, Unavailable
from app.rules import Refusal, _
from app.web import Seated, Site, TheSite
from app.web.languages import LANGUAGE_COOKIE, picked_in_browser

router = APIRouter(include_in_schema=False)
# No second slash at the start, and nothing that a browser would read as one or drop.
_OWN_PATH = re.compile(r"(/[\w.~-]+)*/?", re.ASCII)
_LONGEST_KEPT = 200


@router.post("/language")
async def pick_for_browser(
    request: Request,
    site: TheSite,
    back: str = "/",
    language: Typed = "",
    name: Typed = "",
    gm_name: Typed = "",
    system: Typed = "",
) -> Response:
    """It goes back to the page, with what was typed there."""
    # The name that the page offered is offered afresh, in the new language.
    typed = {"name": name, "gm_name": "" if gm_name == translated(_("GM")) else gm_name, "system": system}
    query = urlencode({field: value[:_LONGEST_KEPT] for field, value in typed.items() if value})
    return _remembered(request, site, back if back and _OWN_PATH.fullmatch(back) else "/", query, language)


@router.post("/tables/{campaign_id}")
async def pick_for_seat(request: Request, site: TheSite, seated: Seated, language: Typed = "") -> Response:
    """The form posts to its own page's address, which for a second window names a panel."""
    room, seat = seated
    await _set(site, room, seat, language if language in LANGUAGES else None)
    return _remembered(request, site, f"/tables/{room.id}", request.url.query, language)


async def enter_table(request: Request, site: Site, campaign_id: str, token: str) -> Response:
    """Seat this browser."""
    await bring_language(request, site, campaign_id, token)
    return site.to_table(request, campaign_id, token)


async def bring_language(request: Request, site: Site, campaign_id: str, token: str | None) -> None:
    """Give a language that was picked on the way in to the seat, unless that has picked its own."""
    if picked := picked_in_browser(request):
        # The seat is made already, so its token must reach the browser whatever happens here.
        with suppress(Refusal, Unavailable):
            room, seat = await site.hub.seat(campaign_id, token)
            if seat.language is None:
                await _set(site, room, seat, picked.tag)


async def _set(site: Site, room: Room, seat: Seat, language: str | None) -> None:
    await room.execute(seat, SetLanguage(id=site.hub.world.new_id(), type="set_language", language=language))


def _remembered(request: Request, site: Site, path: str, query: str, language: str) -> Response:
    response = site.redirect(f"{path}?{query}" if query else path)
    return site.remember(request, response, LANGUAGE_COOKIE, language if language in LANGUAGES else "")
