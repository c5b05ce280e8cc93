"""The scene on the players' screens, and the GM's list of them all."""

from app.engine import Table
from app.engine.fields import fields_of
from app.engine.views.viewer import View, ViewerRole
from app.features.maps.model import Scene, is_scene_shown, shown_scene


def scene_view(table: Table, scene: Scene) -> View:
    view = fields_of(scene)
    del view["position"]
    return view | {"shown": is_scene_shown(table, scene.id)}


def showing_view(table: Table, key: str, role: ViewerRole) -> View:
    scene = shown_scene(table)
    return {"showing": scene and {"id": scene.id, "name": scene.name, "kind": scene.kind}}


def scenes_view(table: Table, key: str, role: ViewerRole) -> View:
    scenes = [scene_view(table, scene) for scene in table.all(Scene).values()] if role.gm else []
    return {"id": table.campaign.id, "scenes": scenes}
