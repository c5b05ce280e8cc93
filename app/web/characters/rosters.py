"""Non-player characters from a CSV file."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from fastapi import APIRouter, Request, Response

from app.live import Room
from app.table import Forbidden, Seat
from app.table.character_files import roster
from app.table.commands.arrivals import AdmitRoster
from app.views.roster_preview import roster_view
from app.web.characters.text import command_id, text_of
from app.web.responses import Json, saved_as
from app.web.site import Seated, Site, TheSite
from app.web.uploads import TAKES_A_FILE, uploaded

MAX_BYTES = 10_000_000

router = APIRouter(prefix="/api/campaigns/{campaign_id}/roster", tags=["Characters"])
# One at a time, since each thread that is busy takes turns with the event loop.
_thread = ThreadPoolExecutor(1, "rosters")


@router.get("/template.csv")
async def roster_template(seated: Seated) -> Response:
    """Every column that this table's game has, with a few opponents filled in."""
    system = seated[0].table.system
    # Without the byte-order mark, Excel would save accents in an older encoding.
    text = "\ufeff" + roster.template(system)
    return Response(text, media_type="text/csv", headers=saved_as(f"{system.name} roster", ".csv"))


@router.post("/preview", openapi_extra=TAKES_A_FILE)
async def preview_roster(request: Request, site: TheSite, seated: Seated, html: bool = False) -> Json:
    """What the CSV in `file` would add, and its errors by row. `html` adds it as the page shows it."""
    read, _ = await _read(request, site, *seated)
    view = roster_view(seated[0].table, read)
    return Json(view | {"html": site.pages.render("characters/preview.html", **view)} if html else view)


@router.post("", status_code=201, openapi_extra=TAKES_A_FILE)
async def import_roster(request: Request, site: TheSite, seated: Seated) -> Json:
    """Add every character of the CSV in `file` as one action, or with any error none."""
    room, seat = seated
    read, key = await _read(request, site, room, seat)
    if read.mistakes:
        row, column, detail = read.mistakes[0]
        where = f"Row {row:,}, {column}" if column else f"Row {row:,}"
        errors = [mistake._asdict() for mistake in read.mistakes]
        return Json({"detail": f"Nothing was imported. {where}: {detail}", "errors": errors}, 422)
    answer = await room.execute(seat, AdmitRoster(id=key, newcomers=tuple(read.newcomers.values())))
    return Json(answer | {"ignored": read.ignored, "skipped": read.skipped}, 201)


async def _read(request: Request, site: Site, room: Room, seat: Seat) -> tuple[roster.Roster, str]:
    if not seat.gm:
        raise Forbidden(f"Only the GM can {AdmitRoster.gm_only}.")
    room.pace.check(seat.id)
    async with uploaded(request) as (file, form):
        text, key = await text_of(file, "A roster", MAX_BYTES), command_id(site, form)
    reading = _thread.submit(roster.read, text, room.table, site.hub.systems, site.hub.world.limits)
    return await asyncio.wrap_future(reading), key
