"""A sheet in the JSON API."""

from fastapi import APIRouter

from app.engine.views.table import view_for
from app.realtime.offload import VIEW_POOL, offload
from app.rules import Id, Missing, _
from app.web import Json, Seated

router = APIRouter(tags=["Table"])


@router.get("/api/campaigns/{campaign_id}/characters/{character_id}")
async def sheet(seated: Seated, character_id: Id) -> Json:
    """A sheet with its readings, such as the exact chance of every check."""
    room, seat = seated
    if found := await offload(view_for, room.table, seat, "sheet", character_id, pool=VIEW_POOL):
        return Json(found)
    raise Missing(_("There is no such sheet for this seat to read."))
