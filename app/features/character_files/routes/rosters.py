"""Non-player characters from a CSV file or a workbook."""

import json
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Request, Response

from app.engine import Seat, Table
from app.features.character_files import roster
from app.features.character_files.cells import quoted
from app.features.character_files.commands import AdmitRoster, require_edition
from app.features.character_files.csv_file import MAX_COLUMNS, MAX_LINES, NO_HEADINGS
from app.features.character_files.encodings import WrongEncoding, decoded, is_workbook, offers, stated_encoding
from app.features.character_files.views import left_out, roster_view
from app.i18n import current_language
from app.realtime import Room, offload
from app.rules import Forbidden, Refusal, _, join
from app.web import TAKES_A_FILE, Json, Seated, Site, TheSite, command_id, saved_as, uploaded

router = APIRouter(prefix="/api/campaigns/{campaign_id}/roster", tags=["Characters"])
# One at a time, since each thread that is busy takes turns with the event loop.
_POOL = ThreadPoolExecutor(1, "rosters")
MAX_BYTES, MAX_UNPACKED_BYTES = 10_000_000, 50_000_000
TIMEOUT_SECONDS = 15
_SCRIPT = Path(__file__).with_name("workbook_process.py")


@dataclass
class RosterFile:
    data: bytes
    encoding: str
    sheet: str
    """Which sheet of a workbook to read. If blank, the first that has a roster."""
    edition: str = ""
    """That of the game under which the file was previewed, if it was."""
    choices: dict[str, Any] = field(default_factory=dict)
    """The other ways of reading the file that `text` found. They are part of the answer, and of a refusal too."""

    def text(self, is_roster: Callable[[str], bool]) -> str:
        """The roster as CSV. It blocks, so call it in a thread."""
        return self._sheet(is_roster) if is_workbook(self.data) else self._decoded(is_roster)

    def _sheet(self, is_roster: Callable[[str], bool]) -> str:
        sheets = {name: text for name, text in _sheets_of(self.data).items() if is_roster(text)}
        if not sheets:
            raise Refusal(NO_HEADINGS)
        name = self.sheet or next(iter(sheets))
        self.choices = {"sheet": name, "sheets": list(sheets)}
        if name not in sheets:
            raise Refusal(
                _("That workbook has no sheet called {name} with a roster on it.", name=quoted(name)), field="sheet"
            )
        return sheets[name]

    def _decoded(self, is_roster: Callable[[str], bool]) -> str:
        try:
            return decoded(self.data, self.encoding)
        except WrongEncoding as error:
            if not (readable := offers(self.data, is_roster)):
                raise Refusal(
                    _(
                        "That file is neither a workbook nor readable text with a column headed Name. "
                        "Save it as .xlsx, .ods or CSV UTF-8."
                    )
                ) from error
            self.choices = {"encodings": readable}
            detail = join(" ", [error.detail, _("Choose the encoding in which it reads right.")])
            raise Refusal(detail, field="encoding") from error


@router.get("/template.csv")
async def roster_template(seated: Seated) -> Response:
    """The columns of this table's game, up to 300, with a few opponents filled in."""
    system = seated[0].table.system
    # Without the byte-order mark, Excel would save accents in an older encoding.
    text = "\ufeff" + await offload(roster.template, system, slow=True)
    return Response(text, media_type="text/csv", headers=saved_as(f"{system.name} roster", ".csv"))


@router.post("/preview", openapi_extra=TAKES_A_FILE)
async def preview_roster(request: Request, site: TheSite, seated: Seated, html: bool = False) -> Json:
    """What the CSV or workbook in `file` would add, and its errors by row. `html` adds it as the page shows it."""
    file, _key = await _received(request, site, *seated)
    table = seated[0].table
    try:
        read = await _read(file, site, table)
    except Refusal as refusal:
        return _refused(refusal, file)
    view = await offload(roster_view, table, read, slow=True, pool=_POOL) | file.choices
    return Json(view | {"html": site.pages.render("character_files/preview.html", **view)} if html else view)


@router.post("", status_code=201, openapi_extra=TAKES_A_FILE)
async def import_roster(request: Request, site: TheSite, seated: Seated) -> Json:
    """Add every character of the CSV or workbook in `file` as one action, or with any error none.

    With the `edition` from a preview, it is refused if the game has changed since.
    """
    room, seat = seated
    file, key = await _received(request, site, room, seat)
    try:
        read = await _read(file, site, room.table)
    except Refusal as refusal:
        return _refused(refusal, file)
    if read.mistakes:
        require_edition(room.table, file.edition)
        row, column, detail = read.mistakes[0]
        where = _("Row {row:,}, {column}:", row=row, column=column) if column else _("Row {row:,}:", row=row)
        detail = join(" ", [_("Nothing was imported."), where, detail])
        return Json({"detail": detail, "errors": [mistake._asdict() for mistake in read.mistakes], **file.choices}, 422)
    command = AdmitRoster(id=key, newcomers=tuple(read.newcomers.values()), edition=file.edition)
    answer = await room.execute(seat, command)
    return Json(answer | left_out(read) | file.choices, 201)


async def _received(request: Request, site: Site, room: Room, seat: Seat) -> tuple[RosterFile, str]:
    """The file, and the id of the command that imports it."""
    if not seat.gm:
        raise Forbidden(AdmitRoster.gm_only)
    room.rate_limiter.check(seat.id)
    async with uploaded(request) as (file, form):
        if len(data := await file.read(MAX_BYTES + 1)) > MAX_BYTES:
            raise Refusal(_("A roster can have at most {limit:,} bytes.", limit=MAX_BYTES))
        encoding, sheet = stated_encoding(form.get("encoding")), str(form.get("sheet") or "")
        return RosterFile(data, encoding, sheet, str(form.get("edition") or "")), command_id(site.hub, form)


async def _read(file: RosterFile, site: Site, table: Table) -> roster.Roster:
    def read() -> roster.Roster:
        language = current_language()
        text = file.text(roster.headings_test(table, language))
        return roster.read(text, table, site.hub.systems, site.hub.world.limits, language)

    return await offload(read, slow=True, pool=_POOL)


def _refused(refusal: Refusal, file: RosterFile) -> Json:
    return Json(refusal.as_json() | file.choices, refusal.status)


def _sheets_of(data: bytes) -> dict[str, str]:
    """Each sheet of a workbook as CSV, by name and in order."""
    # -P keeps the script's folder off the path, where our modules could hide a library's.
    program = [sys.executable, "-P", str(_SCRIPT), *map(str, (MAX_UNPACKED_BYTES, MAX_BYTES, MAX_LINES, MAX_COLUMNS))]
    most = {"lines": MAX_LINES, "columns": MAX_COLUMNS}
    try:
        finished = subprocess.run(program, input=data, capture_output=True, timeout=TIMEOUT_SECONDS, check=True)
    except subprocess.SubprocessError as error:
        detail = _(
            "That file cannot be opened as a workbook: it has a password, or is damaged, too large or of another kind. "
            "Copy the roster, of at most {lines:,} lines and {columns} columns, to a new workbook or CSV file.",
            **most,
        )
        raise Refusal(detail) from error
    answer = json.loads(finished.stdout)
    match answer.get("limit"):
        case ["unpacked"]:
            raise Refusal(_("A workbook can unpack to at most {limit:,} bytes.", limit=MAX_UNPACKED_BYTES))
        case ["cells"]:
            raise Refusal(_("A workbook’s cells can hold at most {limit:,} characters in all.", limit=MAX_BYTES))
        case ["sheet", name]:
            raise Refusal(
                _(
                    "A roster can have at most {lines:,} lines and {columns} columns, and the sheet “{name}” has more.",
                    name=name,
                    **most,
                )
            )
    return dict(answer["sheets"])
