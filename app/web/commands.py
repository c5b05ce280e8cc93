"""The routes that take commands. Which commands there are depends on the games."""

from collections.abc import Iterable
from typing import Annotated, Any

from fastapi import APIRouter, Body

from app.engine import Features
from app.engine.commands import one_of
from app.rules import Move, System
from app.web.responses import Json
from app.web.site import Seated


def router(features: Features, systems: Iterable[System]) -> APIRouter:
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
