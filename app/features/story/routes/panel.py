"""The HTML fragments of the story so far."""

from typing import Literal

from fastapi import APIRouter, Response

from app.features.story.routes.parameters import SearchQuery, TheStory
from app.features.story.search import Search
from app.rules import Id, Refusal
from app.web.site import TheSite

HITS_PER_PAGE = 25

router = APIRouter(prefix="/tables/{campaign_id}/story")


@router.get("")
async def panel(site: TheSite, story: TheStory) -> Response:
    seats = [{"id": seat.id, "name": seat.name} for seat in story.table.seats.values() if not seat.display]
    facts = {"campaign": story.table.campaign.id, "gm": story.viewer.gm, "seats": seats}
    return site.pages.response("story/so_far.html", nights=[night.view() for night in story.nights], **facts)


@router.get("/around/{entry_id}")
async def around(site: TheSite, story: TheStory, entry_id: Id) -> Response:
    entries = await story.around(entry_id)
    return site.pages.response("story/around.html", entries=entries, found=entry_id, search=Search())


@router.get("/{shown}")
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
        return site.pages.response("story/refused.html", detail=str(refusal))
    titles = {number: story.night(number).view() for e in found["entries"] if (number := e["game_night"])}
    viewer = {"id": story.viewer.id, "gm": story.viewer.gm}
    facts = {"query": query, "search": query.search, "nights": titles, "viewer": viewer}
    return site.pages.response("story/hits.html", **found, **facts)
