"""Making a scene from a file, and giving one a new picture."""

import asyncio
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import replace
from math import isclose
from typing import IO, Annotated, Any

from fastapi import APIRouter, Depends, Request

from app.engine import Seat
from app.features.maps.commands.imports import ImportScene, ReplacePicture
from app.features.maps.imported_scene import USUAL_SQUARE, from_plan, name_of, square_of
from app.features.maps.model import Kind, viewable_scene
from app.features.maps.validation import require_room
from app.realtime import Hub, Room
from app.rules import Forbidden, Id, Refusal
from app.settings import Settings
from app.web.picture_uploads import Cut, cutting
from app.web.responses import Json
from app.web.site import Seated, TheSite
from app.web.uploads import TAKES_A_FILE, uploaded

router = APIRouter(prefix="/api/campaigns/{campaign_id}/scenes", tags=["Table"])


async def _as_gm(seated: Seated) -> tuple[Room, Seat]:
    if not seated[1].gm:
        raise Forbidden("Only the GM can make or change a scene.")
    return seated


AsGm = Annotated[tuple[Room, Seat], Depends(_as_gm)]


@router.post("", status_code=201, openapi_extra=TAKES_A_FILE)
async def upload_scene(request: Request, site: TheSite, seated: AsGm) -> Json:
    """A PNG, JPEG, WebP or Universal VTT map in `file` becomes a private scene. Places are answered in squares."""
    require_room(seated[0].table)
    async with uploaded(request) as (file, form):
        if form.get("kind", "map") not in ("map", "mood"):
            raise Refusal("kind: A scene from a file is a `map` or, for a picture with no tokens, `mood`.")
        kind: Kind = "mood" if form.get("kind") == "mood" else "map"
        name = site.settings.limits.name(form["name"]) if form.get("name") else None
        return Json(
            await import_scene(site.hub, site.settings, seated, file.file, file.filename or "", name, kind), 201
        )


async def import_scene(
    hub: Hub,
    settings: Settings,
    seated: tuple[Room, Seat],
    file: IO[bytes],
    filename: str = "",
    name: str | None = None,
    kind: Kind = "map",
) -> dict[str, Any]:
    room, seat = seated
    async with cutting(file, settings) as cut:
        plan = cut.plan
        require_room(room.table, len(plan.walls), len(plan.doors), len(plan.lights))
        known = square_of(plan, filename)
        square, name = known or USUAL_SQUARE, name or name_of(filename, settings.limits)
        made = await asyncio.to_thread(from_plan, plan, kind, square)
        async with _kept(hub, settings, room, cut) if plan.has_picture else nullcontext() as picture:
            command = ImportScene(id=hub.world.new_id(), name=name, contents=replace(made, picture=picture))
            scene_id = (await room.execute(seat, command))["scene_id"]
    return {
        "id": scene_id,
        "columns": _squares(plan.width / square),
        "rows": _squares(plan.height / square),
        "aligned": known is not None,
        "walls": plan.walls,
        "doors": [door.line for door in plan.doors],
        "lights": [lamp._asdict() for lamp in plan.lights],
        "warnings": plan.warnings,
    }


@router.post("/{scene_id}/picture", status_code=201, openapi_extra=TAKES_A_FILE)
async def upload_picture(request: Request, site: TheSite, seated: AsGm, scene_id: Id) -> Json:
    """Adds or replaces a scene's picture. All on the scene grows or shrinks with the picture's width."""
    room, seat = seated
    scene = viewable_scene(room.table, seat, scene_id)
    async with uploaded(request) as (file, _), cutting(file.file, site.settings) as cut:
        plan = cut.plan
        if not plan.has_picture:
            raise Refusal("That map has no picture in it.")
        async with _kept(site.hub, site.settings, room, cut) as picture:
            size = {"width": plan.width, "height": plan.height}
            await room.execute(seat, ReplacePicture(id=picture, scene=scene_id, picture=picture, **size))
    warnings = ["Only the map's picture was taken, and not its walls."] if plan.square else plan.warnings
    if not isclose(plan.width / plan.height, scene.width / scene.height, rel_tol=0.01):
        warnings.append("This picture has another shape than the scene had. Check the grid, the walls and the fog.")
    return Json({"id": scene_id, "warnings": warnings}, 201)


def _kept(hub: Hub, settings: Settings, room: Room, cut: Cut) -> AbstractAsyncContextManager[str]:
    return hub.files.adding_tiles(room.table.campaign.id, cut.tiles, cut.size)


def _squares(count: float) -> float:
    return round(count) if abs(count - round(count)) < 0.02 else round(count, 4)
