"""Exporting and importing one character as a JSON file."""

from io import BytesIO
from typing import Any

from fastapi import APIRouter, Request, Response

from app.engine import access
from app.features.character_files import json_file
from app.features.character_files.commands import AdmitCharacter
from app.features.character_files.encodings import decoded
from app.features.character_files.routes.forms import command_id, stated_encoding
from app.features.character_files.routes.roster_file import is_workbook
from app.features.character_files.views import readable
from app.features.characters import routes as portraits
from app.i18n import _, join
from app.realtime import offload
from app.rules import Id, Refusal
from app.web.picture_uploads import as_webp
from app.web.responses import saved_as
from app.web.site import Seated, Site, TheSite
from app.web.uploads import TAKES_A_FILE, uploaded

MAX_BYTES = 2_000_000

router = APIRouter(prefix="/api/campaigns/{campaign_id}/characters", tags=["Characters"])


@router.get("/{character_id}/export")
async def export_character(site: TheSite, seated: Seated, campaign_id: Id, character_id: Id) -> Response:
    """A sheet that this seat can read, with its portrait, as a JSON file."""
    room, seat = seated
    character = readable(room.table, seat, character_id)
    portrait = await site.hub.files.get(campaign_id, character.portrait) if character.portrait else None
    text = json_file.written(character, room.table.system, portrait, room.table.campaign.clock)
    return Response(text, media_type="application/json", headers=saved_as(character.name, ".json"))


@router.post("/import", status_code=201, openapi_extra=TAKES_A_FILE)
async def import_character(request: Request, site: TheSite, seated: Seated, campaign_id: Id) -> dict[str, Any]:
    """An exported character in `file`. With `rested`, it comes without its wounds and conditions."""
    room, seat = seated
    access.require_player(seat)
    room.rate_limiter.check(seat.id)
    async with uploaded(request) as (file, form):
        if len(data := await file.read(MAX_BYTES + 1)) > MAX_BYTES:
            raise Refusal(_("A character file can have at most {limit:,} bytes.", limit=MAX_BYTES))
        if is_workbook(data):
            raise Refusal(_("That is a workbook or an archive. A character is a JSON file; a GM can import a roster."))
        text = decoded(data, stated_encoding(form))
        key, rested = command_id(site, form), form.get("rested") in ("on", "true")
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
