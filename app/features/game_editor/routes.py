"""Game files, and the parts of the editor that the page fetches."""

from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from pydantic import ValidationError

from app.engine import Seat
from app.features.character_files.encodings import decoded, is_workbook, stated_encoding
from app.features.game_editor import forms, notes, preview
from app.features.game_editor.commands import LoadGame
from app.features.game_editor.editing import is_untouched, sheet_to_edit
from app.i18n import current_language
from app.realtime import Room, offload
from app.rules import Refusal, _, refusal_for
from app.systems.custom import game_file, sheet_of
from app.systems.custom.distances import bands_by_reach
from app.systems.custom.sheet import CustomSheet
from app.web import TAKES_A_FILE, Json, Site, TheSite, command_id, only_gms, saved_as, uploaded

# A character can take four bytes.
MAX_BYTES = 4 * game_file.MAX_LENGTH

router = APIRouter(prefix="/api/campaigns/{campaign_id}/game", tags=["Campaigns"])
page_router = APIRouter(prefix="/tables/{campaign_id}/game", include_in_schema=False)

# Drafts are tried at every pause in typing, and must not hold up the threads that commands run in.
_DRAFTS = ThreadPoolExecutor(1, thread_name_prefix="drafts")


async def _with_a_game_to_shape(
    seated: Annotated[tuple[Room, Seat], only_gms(_("Only the GM can change or export the game."))],
) -> tuple[Room, Seat]:
    """`sheet_of` refuses a game with fixed rules."""
    sheet_of(seated[0].table.system)
    return seated


AsGm = Annotated[tuple[Room, Seat], Depends(_with_a_game_to_shape)]


async def _sheet(room: Room) -> type[CustomSheet]:
    return await offload(sheet_to_edit, room.table, current_language())


@router.get("")
async def export_game(seated: AsGm) -> Response:
    """Any game: the campaign's game as a TOML file."""
    game = (await _sheet(seated[0])).rules.game
    text = await offload(game_file.shared, game, slow=True)
    return Response(text, media_type="application/toml; charset=utf-8", headers=saved_as(game.name, ".toml"))


@router.post("", openapi_extra=TAKES_A_FILE)
async def import_game(request: Request, site: TheSite, seated: AsGm) -> dict[str, Any]:
    """Any game: replace the game by the TOML file in `file`, as `load_game` does. `encoding` is UTF-8 unless given.

    `confirm` set to `true` answers a refusal's question.
    """
    room, seat = seated
    async with uploaded(request, MAX_BYTES) as (file, form):
        if is_workbook(data := await file.read()):
            raise Refusal(
                _("That is a document, a workbook or an archive. A game is a plain text file, ending in .toml.")
            )
        text, key = decoded(data, stated_encoding(form.get("encoding"))), command_id(site.hub, form)
        confirm = form.get("confirm") == "true"
    try:
        command = LoadGame(id=key, type="load_game", text=text, starting_point=None, confirm=confirm)
    except ValidationError as error:
        raise refusal_for(error.errors(), subject=_("A game file")) from error
    return await room.execute(seat, command) | {"name": room.table.system.name}


@page_router.get("/editor")
async def editor(site: TheSite, seated: AsGm) -> Response:
    return site.pages.response("game_editor/editor.html", max_trial_values=preview.MAX_TRIAL_VALUES)


@page_router.get("/outline")
async def outline(site: TheSite, seated: AsGm) -> Response:
    game = (await _sheet(seated[0])).rules.game
    bands = bands_by_reach(game.distances)
    return await offload(lambda: site.pages.response("game_editor/outline.html", game=game, bands=bands), slow=True)


@page_router.get("/start")
async def start(site: TheSite, seated: AsGm) -> Response:
    table = seated[0].table
    points = await offload(forms.starting_points, current_language(), slow=True)
    facts = {"campaign": table.campaign.id, "untouched": is_untouched(table), "max_bytes": MAX_BYTES}
    return site.pages.response("game_editor/start.html", points=points, **facts)


@page_router.get("/form")
async def form(site: TheSite, seated: AsGm, part: str = "game") -> Response:
    rules, respond = (await _sheet(seated[0])).rules, site.pages.response
    return await offload(lambda: respond("game_editor/form.html", **forms.form_values(rules, part)), slow=True)


@page_router.post("/preview")
async def try_draft(site: TheSite, seated: AsGm, draft: preview.Draft) -> Response:
    """Stores nothing."""
    room, seat = seated
    room.rate_limiter.check(seat.id)
    return Json(await offload(_shown, site, await _sheet(room), draft, slow=True, pool=_DRAFTS))


def _shown(site: Site, saved: type[CustomSheet], draft: preview.Draft) -> dict[str, Any]:
    kind, problem = preview.tried(saved, draft)
    sheet, render = preview.sample(kind, draft), site.pages.render
    return {
        "problem": problem and problem._asdict(),
        "names": forms.names_for(saved.rules, draft.part, draft.values),
        "notes": [] if problem else [note._asdict() for note in notes.on(kind.rules, draft.part, draft.values)],
        "result": "" if problem else render("game_editor/result.html", **preview.results(sheet, draft.part)),
        "sheet": render("game_editor/preview.html", **preview.contents(sheet)),
    }
