"""The forms and look-ups that the table page fetches when someone opens them."""

import hashlib
from typing import Annotated

from fastapi import APIRouter, Path, Query, Request, Response

from app.features.desk.views import amendment_view, desk_view, journey_view, reference_view
from app.features.folders.routes import AsGm
from app.features.sheets.views import found, in_folder
from app.realtime.offload import VIEW_POOL, offload
from app.rules import Id, Missing, _
from app.web import Json, Seated, TheSite

router = APIRouter(prefix="/tables/{campaign_id}", include_in_schema=False)
api = APIRouter(tags=["Table"])
FormName = Annotated[str, Path(pattern="^[a-z_]{1,30}$")]
Distance = Annotated[float, Query(gt=0, le=10**12)]


@api.get("/api/campaigns/{campaign_id}/desk")
async def desk(seated: Seated) -> Json:
    """What some commands need: saved encounters, the campaign's stats, catalogues, travel speeds."""
    room, seat = seated
    return Json(await offload(desk_view, room.table, seat, pool=VIEW_POOL))


@router.get("/forms/{name}")
async def form(
    request: Request, site: TheSite, seated: Seated, name: FormName, character: str = "", about: str = ""
) -> Response:
    room, seat = seated
    desk = await offload(desk_view, room.table, seat, character, pool=VIEW_POOL)
    if (template := site.pages.form(desk["system"], name)) is None:
        raise Missing(_("There is no such form."))
    return _with_etag(request, site.pages.response(template, desk=desk, about=about))


@router.get("/amend/{entry_id}")
async def amend(request: Request, site: TheSite, seated: Seated, entry_id: Id) -> Response:
    room, seat = seated
    amendment = amendment_view(room.table, seat, await room.entry(entry_id))
    desk = await offload(desk_view, room.table, seat, pool=VIEW_POOL)
    return _with_etag(request, site.pages.response("rolls/amend.html", amendment=amendment, desk=desk))


@router.get("/roster")
async def search(site: TheSite, seated: Seated, words: Annotated[str, Query(max_length=100)] = "") -> Response:
    room, seat = seated
    return site.pages.response("sheets/found.html", characters=found(room.table, seat, words))


@router.get("/roster/folders/{folder_id}")
async def folder(site: TheSite, seated: AsGm, folder_id: Id) -> Response:
    table, seat = seated[0].table, seated[1]

    def render() -> Response:
        return site.pages.response("sheets/found.html", characters=in_folder(table, seat, folder_id))

    return await offload(render, slow=True)


@router.get("/reference")
async def reference(request: Request, site: TheSite, seated: Seated) -> Response:
    return _with_etag(request, site.pages.response("desk/reference.html", **reference_view(seated[0].table)))


@router.get("/journey")
async def journey(site: TheSite, seated: Seated, pace: Id, distance: Distance) -> Response:
    return site.pages.response("downtime/journey.html", journey=journey_view(seated[0].table, pace, distance))


def _with_etag(request: Request, form: Response) -> Response:
    """Answer 304 if the page has this form already. An open form is fetched again after every change to the table."""
    tag = f'"{hashlib.blake2s(form.body, digest_size=12).hexdigest()}"'
    response = Response(status_code=304) if request.headers.get("if-none-match") == tag else form
    response.headers["etag"] = tag
    return response
