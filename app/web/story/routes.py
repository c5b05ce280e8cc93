"""The story so far, for programs."""

from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import StreamingResponse

from app.live.annals import night_view
from app.web.api import Json
from app.web.downloads import saved_as
from app.web.story.asking import Asking, NightNumber, OptionalId, TheAnnals
from app.web.story.transcript import transcript

MAX_HITS = 200

router = APIRouter(prefix="/api/campaigns/{campaign_id}", tags=["Story"])


@router.get("/nights")
async def nights(annals: TheAnnals) -> Json:
    """The game nights, oldest first."""
    return Json({"nights": [night_view(night) for night in annals.nights]})


@router.get("/search")
async def search(annals: TheAnnals, asked: Asking) -> Json:
    """Entries that this seat can read, newest first. Pass `next` as `before` until it is null."""
    return Json(await annals.search(asked.search, asked.night, asked.before, min(asked.limit, MAX_HITS)))


@router.get("/recap")
async def recap(annals: TheAnnals, night: NightNumber = 0) -> Json:
    """A night in a few lines, by default the latest."""
    return Json(await annals.recap(night))


@router.get("/dice")
async def dice(annals: TheAnnals, night: NightNumber = 0, who: OptionalId = "") -> Json:
    """Each player's dice beside what fair ones would show, from the rolls that this seat can see."""
    return Json(await annals.dice(night, who))


@router.get("/story.md")
async def story(
    annals: TheAnnals, night: NightNumber = 0, zone: Annotated[str, Query(max_length=100)] = ""
) -> StreamingResponse:
    """All that this seat can read of the log, or of one night, as Markdown."""
    name = annals.table.campaign.name + (f" night {annals.night(night).number}" if night else "")
    return StreamingResponse(transcript(annals, night, zone), media_type="text/markdown", headers=saved_as(name, ".md"))
