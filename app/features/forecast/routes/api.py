"""Asking for a forecast, as figures or as a part of the page."""

from typing import Annotated

from fastapi import APIRouter, Request
from pydantic import BaseModel, ConfigDict, Field

from app.engine import Seat, Table, World
from app.features.forecast import line_up
from app.features.forecast.chart import chart_of
from app.features.forecast.routes import jobs
from app.features.forecast.tally import ForecastView
from app.realtime import Room
from app.realtime.offload import VIEW_POOL, offload
from app.rules import Id, Missing, Refusal, _
from app.web import Json, Site, TheSite, only_gms

router = APIRouter()
AsGm = Annotated[tuple[Room, Seat], only_gms(_("Only the GM can ask for a forecast."))]
_MAX_NAMED = 2_000


class Question(BaseModel):
    model_config = ConfigDict(extra="forbid")

    characters: list[Id] | None = Field(
        None, max_length=_MAX_NAMED, fail_fast=True, description="Left out with `saved`: every hero who is not away."
    )
    surprised: list[Id] = Field([], max_length=_MAX_NAMED, fail_fast=True, description="Those who skip round 1.")
    saved: Id | None = Field(None, description="A saved encounter whose characters join as well.")
    running: bool = Field(False, description="In place of the others: the fight that is going on, as it stands.")
    wait: float = Field(
        30, ge=0, le=60, title=_("The wait"), description="Seconds. If `done` is then false, ask again to go on."
    )


@router.post("/api/campaigns/{campaign_id}/forecast", tags=["Table"])
async def forecast(request: Request, site: TheSite, seated: AsGm, question: Question) -> Json:
    """Play a fight 1,000 times on a copy: `runs`, the party's chance to `win` and of a hero's `death`, and `rounds`."""
    return Json(await _answer(request, site, seated, question))


@router.post("/tables/{campaign_id}/forecast", include_in_schema=False)
async def forecast_for_page(request: Request, site: TheSite, seated: AsGm, question: Question) -> Json:
    """A line-up that has no forecast is no error here, since the page asks after every tick."""
    try:
        view = await _answer(request, site, seated, question)
    except Missing:
        raise
    except Refusal as refusal:
        return Json({"done": True, "html": site.pages.render("forecast/refused.html", reason=refusal.detail)})
    values = {"f": view, "chart": chart_of(view["lengths"]), "running": question.running}
    values["folded"] = question.characters is not None
    return Json({"done": view["done"], "html": site.pages.render("forecast/figures.html", **values)})


async def _answer(request: Request, site: Site, seated: tuple[Room, Seat], question: Question) -> ForecastView:
    room, seat = seated
    with jobs.waiting(room.table.campaign.id):
        asked = await offload(_line_up, room.table, site.hub.world, seat, question, pool=VIEW_POOL)
        return await jobs.forecast(asked, question.wait, request.is_disconnected)


def _line_up(table: Table, world: World, gm: Seat, question: Question) -> line_up.LineUp:
    is_new = question.characters is not None or question.saved is not None
    if is_new == question.running:
        raise Refusal(_("Ask for a forecast of some characters or a saved encounter, or else of the running fight."))
    if question.running:
        return line_up.of_running_fight(table)
    return line_up.of_new_fight(table, world, gm, question.characters, question.saved, question.surprised)
