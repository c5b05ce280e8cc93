"""The parts of the table page that are fetched once someone opens the journal, or is shown a handout."""

from fastapi import APIRouter, Response

from app.engine import Seat
from app.features.folders.views import folders_view
from app.features.journal import access
from app.features.journal.folders import PAGE_FOLDERS
from app.features.journal.model import Handout, OutlineScene
from app.features.journal.notices import CLASH
from app.features.journal.routes.api import Since, Words, api_base, in_thread, picture, rendered, search
from app.features.journal.routes.deltas import html_or_changes
from app.features.journal.views import beat_view, linkable_view, listing_view, other_seats
from app.realtime import Room
from app.rules import Forbidden, Id, Missing, _
from app.web import Seated, TheSite
from app.web.pages import Pages

# How many pages are listed at first. The story so far is under the list, and must stay within reach.
LISTED = 20

router = APIRouter(include_in_schema=False)


@router.get("/tables/{campaign_id}/journal")
async def journal(site: TheSite, seated: Seated) -> Response:
    return site.pages.response("journal/desk.html", gm=seated[1].gm, clash=CLASH)


@router.get("/tables/{campaign_id}/journal/pages")
async def pages(site: TheSite, seated: Seated, q: Words = "", every: bool = False) -> Response:
    room, seat = seated
    listed = await search(room, seat, q)
    # What a search finds is one list, best first.
    kept = (page["id"] for page in listed if not page["binned"])
    folders = folders_view(room.table, PAGE_FOLDERS, kept) if seat.gm and not q.strip() else []
    values = {"most": None if every else LISTED, "q": q, "gm": seat.gm, "campaign": room.table.campaign}
    return await in_thread(
        room, lambda: site.pages.response("journal/list.html", pages=listed, folders=folders, **values)
    )


@router.get("/tables/{campaign_id}/journal/pages/{page_id}")
async def page(site: TheSite, seated: Seated, page_id: Id, since: Since = None) -> Response:
    room, seat = seated
    view = await rendered(room, seat, page_id, api_base(site, room), site.pages)
    whole = site.pages.response("journal/page.html", page=view, gm=seat.gm, archived=room.table.campaign.archived)
    return await html_or_changes((seat.id, page_id), whole, since)


@router.get("/tables/{campaign_id}/journal/pages/{page_id}/sharing")
async def sharing(site: TheSite, seated: Seated, page_id: Id) -> Response:
    room, seat = seated
    view = listing_view(room.table, seat, access.owned(room.table, seat, page_id))
    return site.pages.response("journal/sharing.html", page=view, seats=other_seats(room.table, seat), gm=seat.gm)


@router.get("/tables/{campaign_id}/outline/{beat_id}")
async def beat(site: TheSite, seated: Seated, beat_id: Id) -> Response:
    room, seat = seated
    if not seat.gm:
        raise Forbidden(_("Only the GM can see the outline."))
    view = beat_view(room.table, seat, room.table.get(OutlineScene, beat_id))
    return site.pages.response("journal/beat.html", beat=view, linkable=linkable_view(room.table, seat))


@router.get("/tables/{campaign_id}/handout")
async def handout(site: TheSite, seated: Seated, since: Since = None) -> Response:
    return await _handout(*seated, api_base(site, seated[0]), since, site.pages)


@router.get("/display/{token}/handout")
async def displayed_handout(site: TheSite, token: Id, since: Since = None) -> Response:
    return await _handout(*await site.display_seat(token), f"{site.root}/display/{token}", since)


async def _handout(room: Room, seat: Seat, base: str, since: str | None, pages: Pages | None = None) -> Response:
    if (shown := room.table.one(Handout)) is None:
        raise Missing(_("Nothing is being shown."))
    whole = Response((await rendered(room, seat, shown.page, base, pages))["html"], media_type="text/html")
    return await html_or_changes((seat.id, shown.page), whole, since)


@router.get("/display/{token}/pages/{page_id}/pictures/{name}")
async def displayed_picture(site: TheSite, token: Id, page_id: Id, name: Id) -> Response:
    return await picture(site, await site.display_seat(token), page_id, name)
