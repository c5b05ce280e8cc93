"""Uploading and cropping a portrait, serving it to those who know of its character, and the icon picker."""

from contextlib import suppress
from hashlib import blake2b
from typing import IO, Any, NamedTuple

from fastapi import APIRouter, Request, Response
from PIL import Image
from pydantic import BaseModel, Field

from app.engine import require_unarchived
from app.features.characters.faces import NO_ICON, shown_icon
from app.features.characters.icons import GROUPS
from app.features.characters.model import Crop, CropPosition, CropSize, known, playable
from app.features.characters.portraits import CropPortrait, StoredPicture, UploadPortrait, lookalikes, present_crop
from app.imaging import stored
from app.imaging.opening import Unreadable
from app.imaging.pages import Page
from app.realtime import Hub, offload
from app.rules import Id, Missing, _
from app.settings import Settings
from app.web import TAKES_A_PICTURE, Seated, TheSite, once, uploaded, webp_response
from app.web.picture_uploads import as_webp, page_of

SIDE, WHOLE_SIDE = 384, 1_024
PATH = "/api/campaigns/{campaign_id}/characters/{character_id}/portrait"
_FIRST_CROP = Crop("")

router = APIRouter(tags=["Table"])


class OpenedPicture(NamedTuple):
    """An upload as two WebP files that are not yet stored."""

    whole: bytes
    portrait: bytes
    size: tuple[int, int]

    @property
    def digest(self) -> str:
        return blake2b(self.whole, digest_size=12).hexdigest()

    async def store(self, hub: Hub, campaign_id: str) -> StoredPicture:
        whole, portrait = [await hub.files.add(campaign_id, data) for data in (self.whole, self.portrait)]
        return StoredPicture(whole, portrait, *self.size, self.digest)


async def open_picture(settings: Settings, file: IO[bytes], page: Page = 1, lossless: bool = False) -> OpenedPicture:
    wholes: list[tuple[bytes, tuple[int, int]]] = []

    # Both are made here, so that the upload is opened only once.
    def shape(picture: Image.Image) -> Image.Image:
        whole = stored.fitted(picture, WHOLE_SIDE)
        wholes.append((stored.webp(whole, lossless), whole.size))
        return square(picture)

    portrait = await as_webp(file, settings, WHOLE_SIDE, shape, page)
    [(whole, size)] = wholes
    return OpenedPicture(whole, portrait, size)


async def stored_picture(hub: Hub, campaign_id: str, file_id: str) -> Image.Image:
    with suppress(Unreadable):
        if data := await hub.files.get(campaign_id, file_id):
            return await offload(stored.decoded, data, slow=True)
    raise Missing(_("There is no such picture."))


@router.post(PATH, status_code=201, openapi_extra=TAKES_A_PICTURE)
async def upload(request: Request, site: TheSite, seated: Seated, campaign_id: Id, character_id: Id) -> dict[str, Any]:
    """A picture or a PDF in `file`. It is turned upright, cut square, made small and stripped of metadata."""
    room, seat = seated
    playable(room.table, seat, character_id)
    async with uploaded(request) as (file, form):

        async def store(command_id: str) -> dict[str, Any]:
            files = await (await open_picture(site.settings, file.file, page_of(form))).store(site.hub, campaign_id)
            return await room.execute(seat, UploadPortrait(id=command_id, character=character_id, stored=files))

        return await once(site.hub, seat, form, store)


@router.get(PATH + "/{picture_id}")
async def portrait(site: TheSite, seated: Seated, character_id: Id, picture_id: Id) -> Response:
    """The WebP picture that the character's `portrait` names."""
    room, seat = seated
    current = known(room.table, seat, character_id).portrait == picture_id
    if current and (data := await site.hub.files.get(room.table.campaign.id, picture_id)):
        return webp_response(data)
    raise Missing(_("There is no such portrait."))


@router.get(PATH + "/{picture_id}/whole")
async def whole_picture(site: TheSite, seated: Seated, campaign_id: Id, character_id: Id, picture_id: Id) -> Response:
    """The picture that the portrait was cut from, as WebP. For those who play the character, and the GM."""
    room, seat = seated
    character = playable(room.table, seat, character_id)
    picture = await stored_picture(site.hub, campaign_id, present_crop(character, picture_id).picture)
    return webp_response(await offload(stored.webp, picture, slow=True))


class Cropping(BaseModel, extra="forbid"):
    id: Id = Field(description="Of your own making. A repeat gets the first answer and changes nothing.")
    x: CropPosition = Field(description="From 0 at the whole picture's left edge to 1 at its right edge.")
    y: CropPosition = Field(description="From 0 at its top to 1 at its bottom.")
    size: CropSize = Field(description="The square's side, as a share of the picture's shorter side.")
    copies: bool = Field(False, description="GM only: also every non-player character with the same portrait.")


@router.post(PATH + "/{picture_id}/crop", status_code=201)
async def crop_portrait(
    site: TheSite, seated: Seated, campaign_id: Id, character_id: Id, picture_id: Id, asked: Cropping
) -> dict[str, Any]:
    """Cuts a new portrait from the whole picture. The answer has its `portrait`."""
    room, seat = seated
    character = playable(room.table, seat, character_id)
    if (earlier := await site.hub.store.answer(seat.id, asked.id)) is not None:
        return earlier
    require_unarchived(room.table)
    room.rate_limiter.check(seat.id)
    crop = Crop(present_crop(character, picture_id).picture, asked.x, asked.y, asked.size)
    whole = await stored_picture(site.hub, campaign_id, crop.picture)
    made = await site.hub.files.add(campaign_id, await offload(lambda: stored.webp(square(whole, crop)), slow=True))
    command = CropPortrait(
        id=asked.id, character=character_id, was=picture_id, portrait=made, crop=crop, copies=asked.copies
    )
    return await room.execute(seat, command)


@router.get("/tables/{campaign_id}/characters/{character_id}/crop", include_in_schema=False)
async def crop_form(site: TheSite, seated: Seated, campaign_id: Id, character_id: Id) -> Response:
    room, seat = seated
    character = playable(room.table, seat, character_id)
    if character.portrait is None:
        raise Missing(_("There is no such portrait."))
    path = PATH.format(campaign_id=campaign_id, character_id=character_id) + f"/{character.portrait}"
    copies = len(lookalikes(room.table, character)) if seat.gm else 0
    crop = present_crop(character, character.portrait)
    return site.pages.response("characters/crop.html", path=path, crop=crop, copies=copies)


@router.get("/tables/{campaign_id}/characters/{character_id}/icons", include_in_schema=False)
async def icon_picker(site: TheSite, seated: Seated, character_id: Id) -> Response:
    room, seat = seated
    character = playable(room.table, seat, character_id)
    c = {"id": character.id, "portrait": character.portrait, "icon": shown_icon(character.icon, character.name)}
    return site.pages.response("characters/icons.html", c=c, groups=GROUPS, no_icon=NO_ICON)


@router.get("/display/{token}/characters/{character_id}/portrait/{picture_id}", include_in_schema=False)
async def display_portrait(site: TheSite, token: Id, character_id: Id, picture_id: Id) -> Response:
    return await portrait(site, await site.display_seat(token), character_id, picture_id)


def square(picture: Image.Image, crop: Crop = _FIRST_CROP) -> Image.Image:
    return stored.cropped(picture, SIDE, crop.x, crop.y, crop.size)
