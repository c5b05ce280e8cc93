"""The scene on each seat's screen, and the GM's list of all scenes and of who is where."""

from typing import TypedDict

from app.engine import Campaign, Panel, Seat, SeatView, Table, View, ViewerRole
from app.features.folders.views import FolderView, folders_view
from app.features.maps.folders import SCENE_FOLDERS, SceneFolder
from app.features.maps.model import FogMode, Grid, Kind, Scene, Sharing, ShownScene, Unit, Whereabouts, shown_scene


class SceneName(TypedDict):
    id: str
    name: str
    kind: Kind


class SceneView(SceneName):
    width: int
    height: int
    picture: str | None
    grid: Grid
    cell: float
    offset_x: float
    offset_y: float
    scale: float
    unit: Unit
    fog: FogMode
    dark: bool
    sight: Sharing
    shown: bool


def scene_view(table: Table, scene: Scene) -> SceneView:
    return {
        "id": scene.id,
        "name": scene.name,
        "kind": scene.kind,
        "width": scene.width,
        "height": scene.height,
        "picture": scene.picture,
        "grid": scene.grid,
        "cell": scene.cell,
        "offset_x": scene.offset_x,
        "offset_y": scene.offset_y,
        "scale": scene.scale,
        "unit": scene.unit,
        "fog": scene.fog,
        "dark": scene.dark,
        "sight": scene.sight,
        "shown": scene.is_shown(table),
    }


class ShowingView(TypedDict):
    showing: SceneName | None


def showing_view(table: Table, seat: Seat) -> ShowingView:
    scene = shown_scene(table, seat)
    return {"showing": {"id": scene.id, "name": scene.name, "kind": scene.kind} if scene else None}


class GmSceneView(SceneView):
    apart: bool
    """Whether it is shown only to players who were sent there."""
    players: list[str]
    """The names of those who have it on their screens."""


def gm_scene_view(table: Table, scene: Scene) -> GmSceneView:
    view = scene_view(table, scene)
    players = [seat.name for seat in scene.players(table)] if view["shown"] else []
    return {**view, "apart": view["shown"] and not scene.is_shown_to(table, None), "players": players}


class WhereaboutsView(TypedDict):
    seat: str
    name: str
    scene: str | None
    """The scene that the player was sent to, or None for the table's."""


class ScenesView(TypedDict):
    id: str
    """The campaign's."""
    scenes: list[GmSceneView]
    scene_folders: list[FolderView]
    whereabouts: list[WhereaboutsView]


def scenes_view(table: Table, role: ViewerRole) -> ScenesView:
    if not role.gm:
        return {"id": table.campaign.id, "scenes": [], "scene_folders": [], "whereabouts": []}
    sent = {each.seat_id: each.scene for each in table.all(Whereabouts).values()}
    return {
        "id": table.campaign.id,
        "scenes": [gm_scene_view(table, scene) for scene in table.all(Scene).values()],
        "scene_folders": folders_view(table, SCENE_FOLDERS, table.all(Scene)),
        "whereabouts": [{"seat": seat.id, "name": seat.name, "scene": sent.get(seat.id)} for seat in table.players],
    }


SHOWING = SeatView(
    "showing",
    showing_view,
    reads=[Scene, ShownScene, Whereabouts, Seat],
    panels=[Panel("maps/panel.html", "showing", region="map")],
)
SCENES = View(
    "scenes",
    scenes_view,
    reads=[Scene, SceneFolder, ShownScene, Whereabouts, Seat],
    reads_part_of={Campaign: lambda before, after, changes: False},
    panels=[Panel("maps/scenes.html", "scenes", region="scenes")],
)
