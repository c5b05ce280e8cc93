"""The scene on the players' screens, and the GM's list of all scenes."""

from typing import TypedDict

from app.engine import Campaign, Panel, Table, View, ViewerRole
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


def showing_view(table: Table, role: ViewerRole) -> ShowingView:
    scene = shown_scene(table)
    return {"showing": {"id": scene.id, "name": scene.name, "kind": scene.kind} if scene else None}


class ScenesView(TypedDict):
    id: str
    """The campaign's."""
    scenes: list[SceneView]


def scenes_view(table: Table, role: ViewerRole) -> ScenesView:
    scenes = [scene_view(table, scene) for scene in table.all(Scene).values()] if role.gm else []
    return {"id": table.campaign.id, "scenes": scenes}


SHOWING = View(
    "showing",
    showing_view,
    reads=[Scene, ShownScene, Whereabouts],
    panels=[Panel("maps/panel.html", "showing", region="map")],
)
SCENES = View(
    "scenes",
    scenes_view,
    reads=[Scene, ShownScene, Whereabouts],
    reads_part_of={Campaign: lambda before, after, changes: False},
    panels=[Panel("maps/scenes.html", "scenes", region="scenes")],
)
