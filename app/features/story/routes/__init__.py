"""The JSON API and the HTML fragments of the story so far."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, BeforeValidator, Field

from app.engine.views.log import ShownKind
from app.features.story.routes.markdown import transcript
from app.features.story.routes.reader import Story
from app.features.story.search import Search
from app.i18n import _, translated
from app.rules import Id, Refusal
from app.web import Json, Seated, TheSite, saved_as

MAX_HITS, HITS_PER_PAGE = 200, 25

# A form sends a blank for each parameter that was not filled in.
NightNumber = Annotated[int, BeforeValidator(lambda given: given or 0), Field(ge=0, le=10**9)]
OptionalId = Annotated[str, Field(max_length=100, pattern=r"^\w*$")]


class SearchForm(BaseModel):
    q: str = Field("", max_length=200, description="Words, and phrases in quotes. Case and accents do not count.")
    who: OptionalId = ""
    kind: ShownKind | Literal[""] = ""
    night: NightNumber = 0
    before: OptionalId = ""
    limit: Annotated[int, BeforeValidator(lambda given: given or 50), Field(ge=1)] = 50

    @property
    def search(self) -> Search:
        return Search.parse(self.q, self.who, self.kind)


async def _story(site: TheSite, seated: Seated) -> Story:
    room, seat = seated
    room.rate_limiter.check(seat.id)
    return await Story.open(site.hub.store, room.table, seat)


SearchQuery = Annotated[SearchForm, Query()]
TheStory = Annotated[Story, Depends(_story)]

api = APIRouter(prefix="/api/campaigns/{campaign_id}", tags=["Story"])
fragments = APIRouter(prefix="/tables/{campaign_id}/story", include_in_schema=False)


@api.get("/nights")
async def nights(story: TheStory) -> Json:
    """The game nights, oldest first."""
    return Json({"nights": [night.view() for night in story.nights]})


@api.get("/search")
async def search(story: TheStory, query: SearchQuery) -> Json:
    """Entries that this seat can read, newest first. Pass `next` as `before` until it is null."""
    return Json(await story.search(query.search, query.night, query.before, min(query.limit, MAX_HITS)))


@api.get("/recap")
async def recap(story: TheStory, night: NightNumber = 0) -> Json:
    """A night in a few lines, by default the latest."""
    return Json(await story.recap(night))


@api.get("/dice")
async def dice(story: TheStory, night: NightNumber = 0, who: OptionalId = "") -> Json:
    """Each player's dice beside what fair ones would show, from the rolls that this seat can see."""
    return Json(await story.dice(night, who))


@api.get("/story.md", name="story")
async def download(
    story: TheStory, night: NightNumber = 0, latest: bool = False, zone: Annotated[str, Query(max_length=100)] = ""
) -> StreamingResponse:
    """The log as Markdown, as this seat can read it: all of it, one `night`, or the `latest`."""
    night = night or (len(story.nights) if latest else 0)
    name = story.table.campaign.name
    if night:
        name = translated(_("{campaign} night {number}", campaign=name, number=story.night(night).number))
    return StreamingResponse(transcript(story, night, zone), media_type="text/markdown", headers=saved_as(name, ".md"))


@fragments.get("")
async def panel(site: TheSite, story: TheStory) -> Response:
    seats = [{"id": seat.id, "name": seat.name} for seat in story.table.seats.values() if not seat.display]
    facts = {"campaign": story.table.campaign.id, "gm": story.viewer.gm, "seats": seats}
    return site.pages.response("story/so_far.html", nights=[night.view() for night in story.nights], **facts)


@fragments.get("/around/{entry_id}")
async def around(site: TheSite, story: TheStory, entry_id: Id) -> Response:
    entries = await story.around(entry_id)
    return site.pages.response("story/around.html", entries=entries, found=entry_id, search=Search())


@fragments.get("/{shown}")
async def results(
    site: TheSite, story: TheStory, shown: Literal["search", "recap", "dice"], query: SearchQuery
) -> Response:
    try:
        if shown == "recap":
            return site.pages.response("story/recap.html", recap=await story.recap(query.night))
        if shown == "dice":
            return site.pages.response("story/dice.html", **await story.dice(query.night, query.who))
        found = await story.search(query.search, query.night, query.before, HITS_PER_PAGE)
    except Refusal as refusal:
        # The page does not swap in a refusal, and this one belongs where the results would be.
        return site.pages.response("story/refused.html", detail=refusal.detail)
    titles = {number: story.night(number).view() for e in found["entries"] if (number := e["game_night"])}
    viewer = {"id": story.viewer.id, "gm": story.viewer.gm}
    facts = {"query": query, "search": query.search, "nights": titles, "viewer": viewer}
    return site.pages.response("story/hits.html", **found, **facts)
