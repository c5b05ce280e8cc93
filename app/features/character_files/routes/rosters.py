"""Non-player characters from a CSV file or a workbook."""

from concurrent.futures import ThreadPoolExecutor

from fastapi import APIRouter, Request, Response

from app.engine import Seat, Table
from app.features.character_files import roster
from app.features.character_files.commands import AdmitRoster
from app.features.character_files.routes.forms import command_id, stated_encoding
from app.features.character_files.routes.roster_file import MAX_BYTES, RosterFile
from app.features.character_files.views import left_out, roster_view
from app.i18n import _, join
from app.realtime import Room, offload
from app.rules import Forbidden, Refusal
from app.web.responses import Json, saved_as
from app.web.site import Seated, Site, TheSite
from app.web.uploads import TAKES_A_FILE, uploaded

router = APIRouter(prefix="/api/campaigns/{campaign_id}/roster", tags=["Characters"])
# One at a time, since each thread that is busy takes turns with the event loop.
_POOL = ThreadPoolExecutor(1, "rosters")


@router.get("/template.csv")
async def roster_template(seated: Seated) -> Response:
    """Every column that this table's game has, with a few opponents filled in."""
    system = seated[0].table.system
    # Without the byte-order mark, Excel would save accents in an older encoding.
    text = "\ufeff" + roster.template(system)
    return Response(text, media_type="text/csv", headers=saved_as(f"{system.name} roster", ".csv"))


@router.post("/preview", openapi_extra=TAKES_A_FILE)
async def preview_roster(request: Request, site: TheSite, seated: Seated, html: bool = False) -> Json:
    """What the CSV or workbook in `file` would add, and its errors by row. `html` adds it as the page shows it."""
    file, _key = await _received(request, site, *seated)
    try:
        read = await _read(file, site, seated[0].table)
    except Refusal as refusal:
        return _refused(refusal, file)
    view = roster_view(seated[0].table, read) | file.choices
    return Json(view | {"html": site.pages.render("character_files/preview.html", **view)} if html else view)


@router.post("", status_code=201, openapi_extra=TAKES_A_FILE)
async def import_roster(request: Request, site: TheSite, seated: Seated) -> Json:
    """Add every character of the CSV or workbook in `file` as one action, or with any error none."""
    room, seat = seated
    file, key = await _received(request, site, room, seat)
    try:
        read = await _read(file, site, room.table)
    except Refusal as refusal:
        return _refused(refusal, file)
    if read.mistakes:
        row, column, detail = read.mistakes[0]
        where = _("Row {row:,}, {column}:", row=row, column=column) if column else _("Row {row:,}:", row=row)
        detail = join(" ", [_("Nothing was imported."), where, detail])
        return Json({"detail": detail, "errors": [mistake._asdict() for mistake in read.mistakes], **file.choices}, 422)
    answer = await room.execute(seat, AdmitRoster(id=key, newcomers=tuple(read.newcomers.values())))
    return Json(answer | left_out(read) | file.choices, 201)


async def _received(request: Request, site: Site, room: Room, seat: Seat) -> tuple[RosterFile, str]:
    """The file, and the id of the command that imports it."""
    if not seat.gm:
        raise Forbidden(AdmitRoster.gm_only)
    room.rate_limiter.check(seat.id)
    async with uploaded(request) as (file, form):
        if len(data := await file.read(MAX_BYTES + 1)) > MAX_BYTES:
            raise Refusal(_("A roster can have at most {limit:,} bytes.", limit=MAX_BYTES))
        return RosterFile(data, stated_encoding(form), str(form.get("sheet") or "")), command_id(site, form)


async def _read(file: RosterFile, site: Site, table: Table) -> roster.Roster:
    def read() -> roster.Roster:
        return roster.read(file.text(roster.headings_test(table)), table, site.hub.systems, site.hub.world.limits)

    return await offload(read, slow=True, pool=_POOL)


def _refused(refusal: Refusal, file: RosterFile) -> Json:
    return Json(refusal.as_json() | file.choices, refusal.status)
