"""The scene on the players' screens, and the GM's list of them all."""

from app.table import Table
from app.table.fields import fields_of
from app.table.maps.records import Scene
from app.views.standing import Standing, View


def scene_view(table: Table, scene: Scene) -> View:
    view = fields_of(scene)
    del view["position"]
    return view | {"shown": table.shows(scene.id)}


def showing_view(table: Table, key: str, standing: Standing) -> View:
    scene = table.shown_scene
    return {"showing": scene and {"id": scene.id, "name": scene.name, "kind": scene.kind}}


def scenes_view(table: Table, key: str, standing: Standing) -> View:
    scenes = [scene_view(table, scene) for scene in table.scenes.values()] if standing.gm else []
    return {"id": table.campaign.id, "scenes": scenes}
