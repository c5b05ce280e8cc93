"""Uploading a portrait, and serving it to those who know of its character."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import BinaryIO

from fastapi import APIRouter, Request, Response
from PIL import Image, ImageOps, UnidentifiedImageError
from starlette.datastructures import UploadFile

from app.settings import Settings
from app.table import Missing, Refusal, access
from app.table.commands import Id
from app.table.commands.characters import SetPortrait
from app.web.api import Seated
from app.web.site import TheSite

SIDE = 384
_UPLOAD = {
    "multipart/form-data": {
        "schema": {"type": "object", "properties": {"file": {"type": "string", "format": "binary"}}}
    }
}
# One at a time, since the largest picture takes over half a gigabyte to open.
_darkroom = ThreadPoolExecutor(1, "darkroom")
# Pillow's own limit only warns. Ours is checked below, before any pixel is read.
Image.MAX_IMAGE_PIXELS = None

router = APIRouter(prefix="/api/campaigns/{campaign_id}/characters/{character_id}/portrait", tags=["Table"])


@router.post("", status_code=201, openapi_extra={"requestBody": {"content": _UPLOAD}})
async def upload(request: Request, site: TheSite, seated: Seated, campaign_id: Id, character_id: Id) -> dict[str, str]:
    """A PNG, JPEG or WebP in `file`. It is turned upright, cut square, made small and stripped of metadata."""
    room, seat = seated
    access.playable(room.table, seat, character_id)
    # Read only now, so that a stranger cannot make the server take in a large file.
    async with request.form(max_files=1) as form:
        if not isinstance(file := form.get("file"), UploadFile):
            raise Refusal("Send the picture as multipart form data, in a field called `file`.")
        data = await asyncio.get_running_loop().run_in_executor(_darkroom, _portrait, file.file, site.settings)
    picture = await site.hub.add_picture(campaign_id, data, site.settings.max_stored_bytes)
    await room.execute(seat, SetPortrait(id=picture, type="set_portrait", character=character_id, picture=picture))
    return {"portrait": picture}


@router.get("/{picture_id}")
async def portrait(site: TheSite, seated: Seated, campaign_id: Id, character_id: Id, picture_id: Id) -> Response:
    """The WebP picture that the character's `portrait` names."""
    room, seat = seated
    current = access.known(room.table, seat, character_id).portrait == picture_id
    if current and (data := await site.hub.picture(campaign_id, picture_id)):
        return Response(data, media_type="image/webp", headers={"cache-control": "private, max-age=86400"})
    raise Missing("There is no such portrait.")


def _portrait(file: BinaryIO, settings: Settings) -> bytes:
    try:
        with Image.open(file, formats=("PNG", "JPEG", "WEBP")) as picture:
            side, megapixels = settings.max_picture_side, settings.max_picture_megapixels
            if max(picture.size) > side or picture.width * picture.height > megapixels * 1_000_000:
                raise Refusal(f"A picture can be at most {side:,} px a side and {megapixels:,} megapixels.")
            picture.draft(None, (SIDE, SIDE))
            square = ImageOps.fit(ImageOps.exif_transpose(picture).convert("RGBA"), (SIDE, SIDE), centering=(0.5, 0.3))
    except UnidentifiedImageError as error:
        raise Refusal("That file is not a PNG, JPEG or WebP picture.") from error
    except (OSError, SyntaxError, ValueError) as error:
        raise Refusal("That picture is damaged or cut short.") from error
    square.info.clear()
    square.save(encoded := BytesIO(), "WEBP", quality=82)
    return encoded.getvalue()
