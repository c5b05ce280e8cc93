"""Looking up how to make a roll again, and the form that edits a seat's saved rolls."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from app.features.saved_rolls.again import again
from app.features.saved_rolls.views import saved_rolls_view
from app.rules import Id
from app.web import Json, Seated, TheSite

router = APIRouter(prefix="/tables/{campaign_id}", include_in_schema=False)
api = APIRouter(tags=["Table"])


@api.get("/api/campaigns/{campaign_id}/log/{entry_id}/again")
async def roll_again(site: TheSite, seated: Seated, entry_id: Id, card: Annotated[int, Query(ge=0)] = 0) -> Json:
    """The `command` that makes a roll of the log again, and a `name` to save it under. Nothing is rolled."""
    room, seat = seated
    entry = await room.entry(entry_id)
    return Json(again(room.table, seat, entry, site.settings.limits, card))


@router.get("/saved-rolls")
async def edit_saved_rolls(site: TheSite, seated: Seated) -> Response:
    room, seat = seated
    return site.pages.response(
        "saved_rolls/edit.html", system=room.table.system.id, **saved_rolls_view(room.table, seat)
    )
