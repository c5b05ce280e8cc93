"""Making a scene from a file, giving one a new picture, and the forms of the GM's list of scenes."""

from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from math import isclose
from typing import IO, Annotated, Any

from fastapi import APIRouter, Request, Response

from app.engine import Seat
from app.features.maps import limits
from app.features.maps.commands.imports import GridSource, ImportScene, ReplacePicture, from_plan, grid_of
from app.features.maps.model import DoorsAndLights, Kind, Scene, viewable_scene
from app.features.maps.naming import name_of, name_of_copy
from app.features.maps.routes.pictures import visible_picture
from app.features.maps.routes.tiles import tile_response
from app.i18n import ENGLISH, Language, current_language, dump, load
from app.imaging.pages import Page
from app.imaging.plan import DrawnGrid, Plan
from app.imaging.tiles import levels
from app.realtime import Hub, Room, offload
from app.rules import Id, Refusal, _
from app.settings import Settings
from app.web import TAKES_A_PICTURE, Json, Site, TheSite, language_for_names, once, only_gms, uploaded
from app.web.picture_uploads import cutting, page_of

router = APIRouter(prefix="/api/campaigns/{campaign_id}/scenes", tags=["Table"])
page_router = APIRouter(prefix="/tables/{campaign_id}/scenes", include_in_schema=False)


AsGm = Annotated[tuple[Room, Seat], only_gms(_("Only the GM can make or change a scene."))]


@router.post("", status_code=201, openapi_extra=TAKES_A_PICTURE)
async def upload_scene(request: Request, site: TheSite, seated: AsGm) -> Json:
    """A picture, a PDF or a Universal VTT map in `file` becomes a private scene. Places are answered in squares."""
    if len(seated[0].table.all(Scene)) >= limits.MAX_SCENES:
        raise Refusal(Scene.spec.too_many(limits.MAX_SCENES))
    async with uploaded(request) as (file, form):
        if form.get("kind", "map") not in ("map", "mood"):
            raise Refusal(_("kind: A scene from a file is a `map` or, for a picture with no tokens, `mood`."))
        kind: Kind = "mood" if form.get("kind") == "mood" else "map"
        name = site.settings.limits.name(form["name"]) if form.get("name") else None
        filename, page = file.filename or "", page_of(form)
        store = partial(import_scene, site.hub, site.settings, seated, file.file, filename, name, kind, page=page)
        in_language = partial(store, language=language_for_names(request))
        return scene_response(await once(site.hub, seated[1], form, in_language))


async def import_scene(
    hub: Hub,
    settings: Settings,
    seated: tuple[Room, Seat],
    file: IO[bytes],
    filename: str = "",
    name: str | None = None,
    kind: Kind = "map",
    command_id: str | None = None,
    page: Page = 1,
    language: Language = ENGLISH,
) -> dict[str, Any]:
    room, seat = seated
    async with cutting(file, settings, page, find_grid=kind == "map") as cut:
        plan = cut.plan
        squares, source = grid_of(plan, filename)
        name = name or name_of(filename, settings.limits, int(page) if plan.pages > 1 else None, language=language)
        made = await offload(from_plan, plan, kind, squares.cell, (squares.x, squares.y), slow=True)
        campaign_id = room.table.campaign.id
        async with (
            hub.files.adding_tiles(campaign_id, cut.tiles, cut.size) if plan.has_picture else nullcontext() as picture
        ):
            contents = replace(made, picture=picture, report=_report(plan, squares, source))
            command = ImportScene(id=command_id or hub.world.new_id(), name=name, contents=contents)
            return await room.execute(seat, command)


def scene_response(answer: dict[str, Any]) -> Json:
    """An answer holds its warnings as stored texts, so that a repeat from its receipt can be translated too."""
    return Json(answer | {"warnings": load(answer.get("warnings", []))}, 201)


def _report(plan: Plan, squares: DrawnGrid, source: GridSource | None) -> dict[str, Any]:
    return {
        "columns": _squares(plan.width / squares.cell),
        "rows": _squares(plan.height / squares.cell),
        "aligned": source is not None,
        "grid": source and {"source": source, "cell": squares.cell, "offset_x": squares.x, "offset_y": squares.y},
        "pages": plan.pages,
        "walls": plan.walls,
        "doors": [door.line for door in plan.doors],
        "windows": sum(not door.closed for door in plan.doors),
        "lights": [lamp._asdict() for lamp in plan.lights],
        "warnings": dump(plan.warnings),
    }


@router.post("/{scene_id}/picture", status_code=201, openapi_extra=TAKES_A_PICTURE)
async def upload_picture(request: Request, site: TheSite, seated: AsGm, scene_id: Id) -> Json:
    """Adds or replaces a scene's picture. Everything on the scene grows or shrinks with the picture's width."""
    room, seat = seated
    scene = viewable_scene(room.table, seat, scene_id)
    async with uploaded(request) as (file, form):
        store = partial(_replace_picture, site, seated, scene, file.file, page_of(form))
        return scene_response(await once(site.hub, seat, form, store))


async def _replace_picture(
    site: Site, seated: tuple[Room, Seat], scene: Scene, file: IO[bytes], page: Page, command_id: str
) -> dict[str, Any]:
    room, seat = seated
    async with cutting(file, site.settings, page) as cut:
        plan = cut.plan
        if not plan.has_picture:
            raise Refusal(_("That map has no picture in it."))
        warnings = [_("Only the map's picture was taken, and not its walls.")] if plan.square else plan.warnings
        if not isclose(plan.width / plan.height, scene.width / scene.height, rel_tol=0.01):
            warnings.append(
                _("This picture has another shape than the scene had. Check the grid, the walls and the fog.")
            )
        async with site.hub.files.adding_tiles(room.table.campaign.id, cut.tiles, cut.size) as picture:
            command = ReplacePicture(
                id=command_id,
                scene=scene.id,
                picture=picture,
                width=plan.width,
                height=plan.height,
                warnings=dump(warnings),
            )
            return await room.execute(seat, command)


def _squares(count: float) -> float:
    return round(count) if abs(count - round(count)) < 0.02 else round(count, 4)


@page_router.get("")
async def new_scene_form(site: TheSite, seated: AsGm) -> Response:
    return site.pages.response("maps/new_scene.html", max_bytes=site.settings.max_upload_bytes)


@page_router.get("/{scene_id}")
async def change_scene_form(site: TheSite, seated: AsGm, scene_id: Id) -> Response:
    room, seat = seated
    scene = viewable_scene(room.table, seat, scene_id)
    windows = len(DoorsAndLights.of(room.table, scene).windows)
    copy_name = name_of_copy(scene.name, site.settings.limits, current_language())
    return site.pages.response("maps/change_scene.html", scene=scene, windows=windows, copy_name=copy_name)


@page_router.get("/{scene_id}/thumbnail")
async def thumbnail(site: TheSite, seated: AsGm, scene_id: Id, v: str = "") -> Response:
    visible = await visible_picture(*seated, scene_id)
    return await tile_response(site.hub, visible, levels(visible.scene.width, visible.scene.height) - 1, 0, 0, v)
