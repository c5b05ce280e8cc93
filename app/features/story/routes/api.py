"""The JSON API of the story so far."""

from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import StreamingResponse

from app.features.story.routes.parameters import NightNumber, OptionalId, SearchQuery, TheStory
from app.features.story.routes.transcript import transcript
from app.web.responses import Json, saved_as

MAX_HITS = 200

router = APIRouter(prefix="/api/campaigns/{campaign_id}", tags=["Story"])


@router.get("/nights")
async def nights(story: TheStory) -> Json:
    """The game nights, oldest first."""
    return Json({"nights": [night.view() for night in story.nights]})


@router.get("/search")
async def search(story: TheStory, query: SearchQuery) -> Json:
    """Entries that this seat can read, newest first. Pass `next` as `before` until it is null."""
    return Json(await story.search(query.search, query.night, query.before, min(query.limit, MAX_HITS)))


@router.get("/recap")
async def recap(story: TheStory, night: NightNumber = 0) -> Json:
    """A night in a few lines, by default the latest."""
    return Json(await story.recap(night))


@router.get("/dice")
async def dice(story: TheStory, night: NightNumber = 0, who: OptionalId = "") -> Json:
    """Each player's dice beside what fair ones would show, from the rolls that this seat can see."""
    return Json(await story.dice(night, who))


@router.get("/story.md", name="story")
async def markdown(
    story: TheStory, night: NightNumber = 0, latest: bool = False, zone: Annotated[str, Query(max_length=100)] = ""
) -> StreamingResponse:
    """The log as Markdown, as this seat can read it: all of it, one `night`, or the `latest`."""
    night = night or (len(story.nights) if latest else 0)
    name = story.table.campaign.name + (f" night {story.night(night).number}" if night else "")
    return StreamingResponse(transcript(story, night, zone), media_type="text/markdown", headers=saved_as(name, ".md"))
