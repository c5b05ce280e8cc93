"""One character out as a JSON file, and in again."""

import asyncio
from io import BytesIO
from typing import Any

from fastapi import APIRouter, Request, Response

from app.engine import access
from app.features.character_files import json_file
from app.features.character_files.commands import AdmitCharacter
from app.features.character_files.routes.text import bytes_of, command_id, decoded, stated_encoding
from app.features.character_files.routes.workbooks import is_workbook
from app.features.character_files.views import readable
from app.features.characters import routes as portraits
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
        data = await bytes_of(file, "A character file", MAX_BYTES)
        if is_workbook(data):
            raise Refusal("That is a workbook or an archive. A character is a JSON file; a GM can import a roster.")
        text = decoded(data, stated_encoding(form))
        key, rested = command_id(site, form), form.get("rested") in ("on", "true")
    games, limits = site.hub.systems, site.hub.world.limits
    newcomer, portrait = await asyncio.to_thread(json_file.read, text, room.table.system, games, limits)
    if rested:
        newcomer = newcomer._replace(sheet=newcomer.sheet.fresh())
    if portrait:
        # If the character is then refused, nothing names the picture, and it is swept away.
        newcomer = newcomer._replace(portrait=await _kept(site, campaign_id, portrait))
    return await room.execute(seat, AdmitCharacter(id=key, newcomer=newcomer)) | {"name": newcomer.name}


async def _kept(site: Site, campaign_id: str, portrait: bytes) -> str:
    try:
        data = await as_webp(BytesIO(portrait), site.settings, portraits.SIDE, portraits.square)
    except Refusal as error:
        raise Refusal(f"The character’s portrait cannot be used. {error}") from error
    return await site.hub.files.add(campaign_id, data)
