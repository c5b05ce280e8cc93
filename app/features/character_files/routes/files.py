"""Exporting and importing one character as a JSON file, the page's forms for that, and the sheet for printing."""

from io import BytesIO
from typing import Any

from fastapi import APIRouter, Request, Response

from app.engine import access
from app.features.character_files import json_file
from app.features.character_files.commands import AdmitCharacter
from app.features.character_files.encodings import decoded, is_workbook, stated_encoding
from app.features.character_files.views import print_view, readable
from app.features.characters import routes as portraits
from app.features.characters.attachments import attachments_of
from app.realtime import offload
from app.rules import Id, Refusal, _, join
from app.web import TAKES_A_FILE, Seated, Site, TheSite, command_id, saved_as, uploaded
from app.web.picture_uploads import as_webp

MAX_BYTES = 2_000_000

router = APIRouter(prefix="/api/campaigns/{campaign_id}/characters", tags=["Characters"])
page_router = APIRouter(prefix="/tables/{campaign_id}", include_in_schema=False)


@router.get("/{character_id}/export")
async def export_character(site: TheSite, seated: Seated, campaign_id: Id, character_id: Id) -> Response:
    """A sheet that this seat can read, with its portrait, as a JSON file."""
    table, seat = seated[0].table, seated[1]
    character = await offload(readable, table, seat, character_id)
    attachments: dict[str, Any] = attachments_of(table, character)
    portrait = await site.hub.files.get(campaign_id, character.portrait) if character.portrait else None
    text = await offload(
        lambda: json_file.written(character, table.system, portrait, table.campaign.clock, **attachments)
    )
    return Response(text, media_type="application/json", headers=saved_as(character.name, ".json"))


@router.post("/import", status_code=201, openapi_extra=TAKES_A_FILE)
async def import_character(request: Request, site: TheSite, seated: Seated, campaign_id: Id) -> dict[str, Any]:
    """An exported character in `file`. With `rested`, it comes without its wounds and conditions."""
    room, seat = seated
    access.refuse_display(seat)
    room.rate_limiter.check(seat.id)
    async with uploaded(request) as (file, form):
        if len(data := await file.read(MAX_BYTES + 1)) > MAX_BYTES:
            raise Refusal(_("A character file can have at most {limit:,} bytes.", limit=MAX_BYTES))
        if is_workbook(data):
            raise Refusal(_("That is a workbook or an archive. A character is a JSON file; a GM can import a roster."))
        text = decoded(data, stated_encoding(form.get("encoding")))
        key, rested = command_id(site.hub, form), form.get("rested") in ("on", "true")
    games, limits = site.hub.systems, site.hub.world.limits
    newcomer, portrait = await offload(json_file.read, text, room.table.system, games, limits, slow=True)
    if rested:
        newcomer = newcomer._replace(sheet=newcomer.sheet.fresh())
    if portrait:
        # If the character is then refused, nothing names the picture, and it is swept away.
        newcomer = newcomer._replace(portrait=await _store_portrait(site, campaign_id, portrait))
    return await room.execute(seat, AdmitCharacter(id=key, newcomer=newcomer)) | {"name": newcomer.name}


async def _store_portrait(site: Site, campaign_id: str, portrait: bytes) -> str:
    try:
        data = await as_webp(BytesIO(portrait), site.settings, portraits.SIDE, portraits.square)
    except Refusal as error:
        raise Refusal(join(" ", [_("The character’s portrait cannot be used."), error.detail])) from error
    return await site.hub.files.add(campaign_id, data)


@page_router.get("/character-import")
async def import_form(site: TheSite, seated: Seated, campaign_id: Id) -> Response:
    return site.pages.response("character_files/import.html", campaign=campaign_id, gm=seated[1].gm)


@page_router.get("/character-export/{character_id}")
async def export_form(request: Request, site: TheSite, campaign_id: Id, character_id: Id) -> Response:
    room, seat = await site.seat(request, campaign_id)
    character, game = await offload(readable, room.table, seat, character_id), site.hub.systems[room.table.system.id]
    held = await site.hub.seats_held(site.tokens(request))
    others = [listing for listing in held if listing.system == game.id and listing.campaign_id != campaign_id]
    facts = {"campaign": campaign_id, "character": character.id, "game": game.name, "others": others}
    return site.pages.response("character_files/export.html", **facts)


@page_router.get("/print")
async def printed(site: TheSite, seated: Seated, character: str = "") -> Response:
    room, seat = seated
    table = room.table

    def page() -> Response:
        view = print_view(table, readable(table, seat, character) if character else None)
        layout = site.pages.first(f"systems/{view['system']}/print.html", "character_files/any_game.html")
        return site.pages.response("character_files/print.html", c=view, layout=layout)

    return await offload(page, slow=True)
