"""The search by name, for programs and for the page."""

from typing import Annotated

from fastapi import APIRouter, Body, Query, Response

from app.features.search.finding import can_roll, find
from app.realtime import offload
from app.web import Json, Seated, TheSite

MAX_WORDS = 500

router = APIRouter(tags=["Table"])


@router.get("/api/campaigns/{campaign_id}/find")
async def find_by_name(seated: Seated, q: Annotated[str, Query(max_length=MAX_WORDS)] = "") -> Json:
    """What this seat knows of, with all the words of `q` in its name or its folder's. Up to 20 of each `kind`."""
    room, seat = seated
    links, more = await offload(find, room.table, seat, q, slow=True)
    found = [{"kind": kind.name, "id": to.id, "name": to.name, "folder": to.folder or None} for kind, to in links]
    return Json({"found": found, "more": more})


# A POST, since a proxy logs addresses, and someone may be looking for a safety tool.
@router.post("/tables/{campaign_id}/find", include_in_schema=False)
async def results(
    site: TheSite, seated: Seated, words: Annotated[str, Body(embed=True, max_length=MAX_WORDS)]
) -> Response:
    room, seat = seated
    table = room.table

    def render() -> Response:
        return site.pages.response(
            "search/results.html",
            found=find(table, seat, words),
            can_roll=can_roll(table, seat, words, site.settings.limits),
            table={"id": table.campaign.id, "can_drop": seat.gm and not table.campaign.archived},
        )

    return await offload(render, slow=True)
