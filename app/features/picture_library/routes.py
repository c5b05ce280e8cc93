"""Adding pictures to the library, listing and serving them, and making a scene from one."""

from enum import IntEnum
from io import BytesIO
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Request, Response
from PIL import Image
from pydantic import BaseModel, Field

from app.engine import Seat, require_unarchived
from app.engine.search import folded, has_terms, search_terms
from app.features.characters.model import Character
from app.features.characters.routes import open_picture, stored_picture
from app.features.folders.model import kind_named
from app.features.journal.routes.api import Words
from app.features.maps.naming import name_of
from app.features.maps.routes.cache import Cache
from app.features.maps.routes.uploads import import_scene, scene_response
from app.features.picture_library.commands import GM_ONLY, AddPicture
from app.features.picture_library.icons import ICONS
from app.features.picture_library.model import MAX_PICTURES, LibraryPicture, with_digest
from app.features.picture_library.views import pictures_view
from app.imaging import stored
from app.realtime import Hub, Room, offload
from app.rules import Id, Missing, Refusal, _
from app.web import TAKES_A_PICTURE, Json, Seated, TheSite, language_for_names, once, only_gms, uploaded, webp_response
from app.web.picture_uploads import page_of

router = APIRouter(prefix="/api/campaigns/{campaign_id}/pictures", tags=["Table"])
page_router = APIRouter(prefix="/tables/{campaign_id}/pictures", include_in_schema=False)
thumbnail_router = APIRouter(prefix="/api/campaigns/{campaign_id}/thumbnails", tags=["Table"])

THUMBNAIL_SIDE = 128

# Both are measured in bytes, with a little for each key.
_decoded = Cache[Image.Image](32_000_000, lambda picture: 4 * picture.width * picture.height + 500)
encoded = Cache[bytes](16_000_000, lambda data: len(data) + 500)


class Side(IntEnum):
    """The most pixels that a picture has each way."""

    SMALL = 256
    MEDIUM = 512
    LARGE = 1_024


async def decoded(hub: Hub, campaign_id: str, file_id: str) -> Image.Image:
    """The result is shared, so never modify it."""
    return await _decoded.get((campaign_id, file_id), lambda: stored_picture(hub, campaign_id, file_id))


async def scaled(hub: Hub, campaign_id: str, file_id: str, side: Side) -> bytes:
    async def make() -> bytes:
        picture = await decoded(hub, campaign_id, file_id)
        # A copy, since saving a picture sets attributes on it.
        return await offload(lambda: stored.webp(stored.fitted(picture, side).copy()), slow=True)

    return await encoded.get((campaign_id, file_id, side), make)


AsGm = Annotated[tuple[Room, Seat], only_gms(GM_ONLY)]


@router.get("")
async def pictures(seated: AsGm, q: Words = "") -> Json:
    """The picture library, newest first. With `q`, the pictures whose names hold all its words."""
    terms = search_terms(q)
    return Json({"pictures": [p for p in pictures_view(seated[0].table) if not terms or has_terms(p["name"], terms)]})


@router.post("", status_code=201, openapi_extra=TAKES_A_PICTURE)
async def add_picture(request: Request, site: TheSite, seated: AsGm, campaign_id: Id) -> Json:
    """Adds the picture in `file` to the library, unless it is there already. The answer has `picture_id`."""
    room, seat = seated
    limits = site.settings.limits
    require_unarchived(room.table)
    async with uploaded(request) as (file, form):
        given = form.get("name")
        from_file = name_of(file.filename or "", limits, unnamed=_("Picture"), language=language_for_names(request))
        name = limits.name(given) if given else from_file

        async def store(command_id: str) -> dict[str, Any]:
            # Without loss, or what is under the fog would show in the noise of the rest of a prop.
            opened = await open_picture(site.settings, file.file, page_of(form), lossless=True)
            if kept := with_digest(room.table, opened.digest):
                return {"picture_id": kept.id}
            if len(room.table.all(LibraryPicture)) >= MAX_PICTURES:
                raise Refusal(LibraryPicture.spec.too_many(MAX_PICTURES))
            files = await opened.store(site.hub, campaign_id)
            return await room.execute(seat, AddPicture(id=command_id, name=name, stored=files))

        return Json(await once(site.hub, seat, form, store), 201)


@router.get("/{picture_id}")
async def picture(site: TheSite, seated: AsGm, campaign_id: Id, picture_id: Id, side: Side = Side.LARGE) -> Response:
    """A picture of the library, as WebP."""
    file_id = seated[0].table.get(LibraryPicture, picture_id).picture
    return webp_response(await scaled(site.hub, campaign_id, file_id, side))


class NewScene(BaseModel, extra="forbid"):
    id: Id = Field(description="Of your own making. A repeat gets the first answer and changes nothing.")
    kind: Literal["map", "mood"] = "mood"


@router.post("/{picture_id}/scene", status_code=201)
async def scene_from_picture(site: TheSite, seated: AsGm, campaign_id: Id, picture_id: Id, asked: NewScene) -> Json:
    """Makes a private scene from a picture of the library. It answers as an uploaded scene does."""
    room, seat = seated
    kept = room.table.get(LibraryPicture, picture_id)
    if (answer := await site.hub.store.answer(seat.id, asked.id)) is None:
        file = BytesIO(await site.hub.files.get(campaign_id, kept.picture) or b"")
        answer = await import_scene(
            site.hub, site.settings, seated, file, name=kept.name, kind=asked.kind, command_id=asked.id
        )
    return scene_response(answer)


@thumbnail_router.get("/{kind}/{row_id}")
async def thumbnail(
    site: TheSite, seated: Seated, campaign_id: Id, kind: Literal["page", "item", "sound"], row_id: Id
) -> Response:
    """A page's first picture, or an item's or a sound's, as a small square WebP. For those who can see the row."""
    table, seat = seated[0].table, seated[1]
    if (file_id := kind_named(table, kind).picture(table, seat, row_id)) is None:
        raise Missing(_("There is no such picture."))

    async def make() -> bytes:
        whole = await stored_picture(site.hub, campaign_id, file_id)
        return await offload(lambda: stored.webp(stored.cropped(whole, THUMBNAIL_SIDE, 0.5, 0.5, 1)), slow=True)

    return webp_response(await encoded.get((campaign_id, file_id, THUMBNAIL_SIDE), make))


@page_router.get("/for/{kind}/{row_id}")
async def picker(site: TheSite, seated: AsGm, campaign_id: Id, kind: Literal["item", "sound"], row_id: Id) -> Response:
    table, gm = seated[0].table, seated[1]
    current = kind_named(table, kind).picture(table, gm, row_id)
    values = {"campaign": campaign_id, "kind": kind, "row": row_id, "pictures": pictures_view(table)}
    values["current"] = next((each.id for each in table.all(LibraryPicture).values() if each.portrait == current), "")
    return site.pages.response("picture_library/picker.html", icons=ICONS[kind], **values)


@page_router.get("")
async def library(site: TheSite, seated: AsGm, campaign_id: Id) -> Response:
    table = seated[0].table
    characters = sorted(table.all(Character).values(), key=lambda c: (c.npc, folded(c.name)))
    return site.pages.response(
        "picture_library/library.html",
        campaign=campaign_id,
        pictures=pictures_view(table),
        characters=[{"id": character.id, "name": character.name} for character in characters],
    )
