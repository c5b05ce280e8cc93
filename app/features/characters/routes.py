"""Uploading a portrait, and serving it to those who know of its character."""

from typing import Any

from fastapi import APIRouter, Request, Response
from PIL import Image, ImageOps

from app.features.characters.commands import SetPortrait
from app.features.characters.model import known, playable
from app.rules import Id, Missing, _
from app.web import TAKES_A_PICTURE, Seated, TheSite, once, uploaded, webp_response
from app.web.picture_uploads import as_webp, page_of

SIDE = 384
PATH = "/api/campaigns/{campaign_id}/characters/{character_id}/portrait"

router = APIRouter(tags=["Table"])


@router.post(PATH, status_code=201, openapi_extra=TAKES_A_PICTURE)
async def upload(request: Request, site: TheSite, seated: Seated, campaign_id: Id, character_id: Id) -> dict[str, Any]:
    """A picture or a PDF in `file`. It is turned upright, cut square, made small and stripped of metadata."""
    room, seat = seated
    playable(room.table, seat, character_id)
    async with uploaded(request) as (file, form):

        async def store(command_id: str) -> dict[str, Any]:
            data = await as_webp(file.file, site.settings, SIDE, square, page_of(form))
            picture = await site.hub.files.add(campaign_id, data)
            return await room.execute(
                seat, SetPortrait(id=command_id, type="set_portrait", character=character_id, picture=picture)
            )

        return await once(site.hub, seat, form, store)


@router.get(PATH + "/{picture_id}")
async def portrait(site: TheSite, seated: Seated, character_id: Id, picture_id: Id) -> Response:
    """The WebP picture that the character's `portrait` names."""
    room, seat = seated
    current = known(room.table, seat, character_id).portrait == picture_id
    if current and (data := await site.hub.files.get(room.table.campaign.id, picture_id)):
        return webp_response(data)
    raise Missing(_("There is no such portrait."))


@router.get("/display/{token}/characters/{character_id}/portrait/{picture_id}", include_in_schema=False)
async def display_portrait(site: TheSite, token: Id, character_id: Id, picture_id: Id) -> Response:
    return await portrait(site, await site.display_seat(token), character_id, picture_id)


def square(picture: Image.Image) -> Image.Image:
    return ImageOps.fit(picture, (SIDE, SIDE), centering=(0.5, 0.3))
