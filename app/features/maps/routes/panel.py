"""What the GM's list of scenes fetches when it is opened."""

from fastapi import APIRouter, Response

from app.features.maps.model import viewable_scene
from app.features.maps.routes.tiles import jpeg_response, tile_of, visible_picture
from app.features.maps.routes.uploads import AsGm
from app.rules import Id
from app.web.site import TheSite

router = APIRouter(prefix="/tables/{campaign_id}/scenes", include_in_schema=False)


@router.get("")
async def new_scene_form(site: TheSite, seated: AsGm) -> Response:
    return site.pages.response("maps/new_scene.html", max_bytes=site.settings.max_upload_bytes)


@router.get("/{scene_id}")
async def change_scene_form(site: TheSite, seated: AsGm, scene_id: Id) -> Response:
    room, seat = seated
    return site.pages.response("maps/change_scene.html", scene=viewable_scene(room.table, seat, scene_id))


@router.get("/{scene_id}/thumbnail")
async def thumbnail(site: TheSite, seated: AsGm, scene_id: Id, v: str = "") -> Response:
    visible = await visible_picture(*seated, scene_id)
    return jpeg_response(await tile_of(site.hub, visible, visible.cover.levels - 1, 0, 0), lasting=v == visible.picture)
