"""Making a scene from a file, and giving one a new picture."""

from contextlib import nullcontext
from dataclasses import replace
from math import isclose
from typing import IO, Annotated, Any

from fastapi import APIRouter, Depends, Request

from app.engine import Seat, Table
from app.features.maps import limits
from app.features.maps.commands.imports import ImportScene, ReplacePicture
from app.features.maps.imported_scene import USUAL_SQUARE, from_plan, name_of, square_of
from app.features.maps.model import Kind, Scene, viewable_scene
from app.features.maps.validation import require_room_for_walls
from app.i18n import _
from app.imaging.plan import Plan
from app.realtime import Hub, Room, offload
from app.rules import Forbidden, Id, Refusal
from app.settings import Settings
from app.web.picture_uploads import cutting
from app.web.responses import Json
from app.web.site import Seated, TheSite
from app.web.uploads import TAKES_A_FILE, uploaded

router = APIRouter(prefix="/api/campaigns/{campaign_id}/scenes", tags=["Table"])


async def _as_gm(seated: Seated) -> tuple[Room, Seat]:
    if not seated[1].gm:
        raise Forbidden(_("Only the GM can make or change a scene."))
    return seated


AsGm = Annotated[tuple[Room, Seat], Depends(_as_gm)]


@router.post("", status_code=201, openapi_extra=TAKES_A_FILE)
async def upload_scene(request: Request, site: TheSite, seated: AsGm) -> Json:
    """A PNG, JPEG, WebP or Universal VTT map in `file` becomes a private scene. Places are answered in squares."""
    if len(seated[0].table.all(Scene)) >= limits.MAX_SCENES:
        raise Refusal(Scene.spec.too_many(limits.MAX_SCENES))
    async with uploaded(request) as (file, form):
        if form.get("kind", "map") not in ("map", "mood"):
            raise Refusal(_("kind: A scene from a file is a `map` or, for a picture with no tokens, `mood`."))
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
        _require_room(room.table, plan)
        known = square_of(plan, filename)
        square, name = known or USUAL_SQUARE, name or name_of(filename, settings.limits)
        made = await offload(from_plan, plan, kind, square, slow=True)
        campaign_id = room.table.campaign.id
        async with (
            hub.files.adding_tiles(campaign_id, cut.tiles, cut.size) if plan.has_picture else nullcontext() as picture
        ):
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
    """Adds or replaces a scene's picture. Everything on the scene grows or shrinks with the picture's width."""
    room, seat = seated
    scene = viewable_scene(room.table, seat, scene_id)
    async with uploaded(request) as (file, _form), cutting(file.file, site.settings) as cut:
        plan = cut.plan
        if not plan.has_picture:
            raise Refusal(_("That map has no picture in it."))
        async with site.hub.files.adding_tiles(room.table.campaign.id, cut.tiles, cut.size) as picture:
            size = {"width": plan.width, "height": plan.height}
            await room.execute(seat, ReplacePicture(id=picture, scene=scene_id, picture=picture, **size))
    warnings = [_("Only the map's picture was taken, and not its walls.")] if plan.square else plan.warnings
    if not isclose(plan.width / plan.height, scene.width / scene.height, rel_tol=0.01):
        warnings.append(_("This picture has another shape than the scene had. Check the grid, the walls and the fog."))
    return Json({"id": scene_id, "warnings": warnings}, 201)


def _require_room(table: Table, plan: Plan) -> None:
    """Refuse a map that the command would refuse, before its picture is stored."""
    limits.check_walls(plan.walls)
    limits.check_doors(plan.doors)
    limits.check_lights(plan.lights)
    require_room_for_walls(table, len(plan.walls))


def _squares(count: float) -> float:
    return round(count) if abs(count - round(count)) < 0.02 else round(count, 4)
