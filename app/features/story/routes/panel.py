"""The story so far, on the table page."""

from typing import Literal

from fastapi import APIRouter, Response

from app.features.story.routes.asking import Asking, TheStory
from app.features.story.routes.reader import night_view
from app.features.story.words import Search
from app.rules import Id, Refusal
from app.web.site import TheSite

HITS = 25

router = APIRouter(prefix="/tables/{campaign_id}/story")


@router.get("")
async def panel(site: TheSite, story: TheStory) -> Response:
    seats = [{"id": seat.id, "name": seat.name} for seat in story.table.seats.values() if not seat.display]
    facts = {"campaign": story.table.campaign.id, "gm": story.viewer.gm, "seats": seats}
    return site.pages.response("story/so_far.html", nights=list(map(night_view, story.nights)), **facts)


@router.get("/around/{entry_id}")
async def around(site: TheSite, story: TheStory, entry_id: Id) -> Response:
    entries = await story.around(entry_id)
    return site.pages.response("story/around.html", entries=entries, found=entry_id, search=Search())


@router.get("/{shown}")
async def results(site: TheSite, story: TheStory, shown: Literal["search", "recap", "dice"], asked: Asking) -> Response:
    try:
        if shown == "recap":
            return site.pages.response("story/recap.html", recap=await story.recap(asked.night))
        if shown == "dice":
            return site.pages.response("story/dice.html", **await story.dice(asked.night, asked.who))
        found = await story.search(asked.search, asked.night, asked.before, HITS)
    except Refusal as refusal:
        # The page does not swap in a refusal, and this one belongs where the results would be.
        return site.pages.response("story/refused.html", detail=str(refusal))
    titles = {number: night_view(story.night(number)) for e in found["entries"] if (number := e["game_night"])}
    viewer = {"id": story.viewer.id, "gm": story.viewer.gm}
    facts = {"asked": asked, "search": asked.search, "nights": titles, "viewer": viewer}
    return site.pages.response("story/hits.html", **found, **facts)
