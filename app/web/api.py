"""The JSON API's routes that belong to no feature."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, Query, Request, Response
from pydantic import BaseModel, BeforeValidator

from app.engine import Features
from app.engine.commands import one_of
from app.engine.views.table import table_view
from app.realtime.offload import VIEW_POOL, offload
from app.rules import Id, Line, Move, System
from app.web.responses import Json
from app.web.site import BEARER, Seated, TheSite

_ODDS_POOL = ThreadPoolExecutor(1, "odds")
"""Anyone can ask for odds, so they wait only for each other."""

DESCRIPTION = """
Send `Authorization: Bearer TOKEN`. A token is one seat at one table; creating a campaign takes the host key.
A refusal is a 4xx with `{"detail"}`. A 503 means that the outcome is unknown: send the same command id again.

The socket at `/api/campaigns/{campaign_id}/events` takes the same header and the same commands. It sends
`{"view"}` first, then `{"changes"}` and `{"entries"}`, and answers each command with `{"ack"}`, `{"refused"}`
or `{"retry"}`.
"""

router = APIRouter()


async def _require_host_key(request: Request, site: TheSite, _: object = BEARER) -> None:
    site.require_may_create_campaign(request)


class Founding(BaseModel):
    name: Line
    system: Id
    gm_name: Line


class Joining(BaseModel):
    invite: Id
    name: Line


class Joined(BaseModel):
    campaign_id: str
    token: str


class Founded(Joined):
    invite: str


@router.get("/healthz", tags=["Server"])
async def health(site: TheSite) -> dict[str, str]:
    """200 when the database can be read and written."""
    await site.hub.ping()
    return {"status": "ok"}


@router.post("/api/campaigns", status_code=201, tags=["Seats"], dependencies=[Depends(_require_host_key)])
async def create_campaign(founding: Founding, site: TheSite) -> Founded:
    """Takes the host key as its token. The answer's token is the GM's seat."""
    campaign_id, token, invite = await site.hub.create_campaign(founding.name, founding.system, founding.gm_name)
    return Founded(campaign_id=campaign_id, token=token, invite=invite)


@router.post("/api/join", status_code=201, tags=["Seats"])
async def join(request: Request, joining: Joining, site: TheSite) -> Joined:
    """Always makes a new seat. A name that is taken gets a number."""
    room = await site.invited(request, joining.invite)
    return Joined(campaign_id=room.table.campaign.id, token=await room.join(joining.invite, joining.name))


@router.get("/api/campaigns/{campaign_id}", tags=["Table"])
async def view(seated: Seated) -> Json:
    """The table as this seat may see it."""
    room, seat = seated
    return Json(await offload(table_view, room.table, seat, room.broadcaster.cache, pool=VIEW_POOL))


@router.get("/api/campaigns/{campaign_id}/log", tags=["Table"])
async def log(
    seated: Seated,
    limit: Annotated[int, BeforeValidator(lambda given: given or 50), Query(ge=1)] = 50,
    before: str = Query("", pattern=r"^\w*$"),
) -> Json:
    """Newest first, and at most 500 at a time. Pass `next` as `before` until it is null."""
    room, seat = seated
    return Json(await room.log(seat, before, min(limit, 500)))


@router.get("/docs", include_in_schema=False)
async def docs(site: TheSite) -> Response:
    return site.pages.response("api.html")


def command_routes(features: Features, systems: Iterable[System]) -> APIRouter:
    """Made when the server starts, since the types of their bodies depend on the features and the games."""

    async def command(seated: Seated, command: Any) -> Json:
        """Answers once the command is on disk."""
        room, seat = seated
        return Json(await room.execute(seat, command))

    async def preview(seated: Seated, command: Any) -> Json:
        """The exact `chance` of a move's roll and the `reasons` for its edge, or the `detail` of its refusal."""
        room, seat = seated
        return Json(await room.preview(seat, command))

    types = features.commands(systems)
    command.__annotations__["command"] = Annotated[one_of(types), Body()]
    preview.__annotations__["command"] = Annotated[one_of(kind for kind in types if issubclass(kind, Move)), Body()]
    routes = APIRouter(prefix="/api/campaigns/{campaign_id}", tags=["Table"])
    routes.post("/commands")(command)
    routes.post("/preview")(preview)
    return routes


def game_routes(system: System) -> APIRouter:
    """A game's routes that need no table: exact odds and ready characters."""

    async def odds(query: Any) -> dict[str, float]:
        """The exact chance of success, from 0 to 1."""
        return {"success": float(await offload(query.success, pool=_ODDS_POOL))}

    async def examples() -> list[dict[str, Any]]:
        """The ready characters, which `add_character` can copy."""
        return [{"name": name, **example.summary} for name, example in system.examples.items()]

    async def opponents() -> list[dict[str, Any]]:
        """The ready opponents, which `add_opponents` can copy."""
        return [{"name": name, **example.summary} for name, example in system.opponents.items()]

    # Each game has its own query, so the type is known only now.
    odds.__annotations__["query"] = Annotated[system.odds, Query()]
    games = APIRouter(prefix=f"/api/systems/{system.id}", tags=["Games"])
    games.add_api_route("/odds", odds, summary=f"{system.name} odds")
    games.add_api_route("/examples", examples, summary=f"{system.name} examples")
    games.add_api_route("/opponents", opponents, summary=f"{system.name} opponents")
    return games
