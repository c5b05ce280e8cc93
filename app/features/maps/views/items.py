"""A scene as items, each as one viewer may see it."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from app.engine import Table
from app.engine.views.viewer import Owners, View, ViewerRole
from app.features.characters.model import Character
from app.features.characters.views import plays, summary
from app.features.encounters.model import Encounter
from app.features.maps import visibility
from app.features.maps.geometry import areas
from app.features.maps.model import (
    DoorsAndLights,
    Drawing,
    Paint,
    Scene,
    Segment,
    Walls,
    drawings_on,
    is_hidden,
    layer,
    token_of,
    tokens_on,
)
from app.features.maps.views.scenes import scene_view


def _scene(table: Table, scene: Scene, key: str, role: ViewerRole) -> View:
    return scene_view(table, scene) | {"gm": role.gm}


def _fog(table: Table, scene: Scene, key: str, role: ViewerRole) -> View | None:
    ground, sight = visibility.known_ground(table, scene), visibility.ground_in_sight(table, scene)
    if ground is None or sight is None:
        return None
    return {"ground": areas.outline(ground), "sight": areas.outline(sight), "stamp": areas.stamp(ground)}


def _paint(table: Table, scene: Scene, key: str, role: ViewerRole) -> View | None:
    """What overrides line of sight. The fog alone does not show it, where the paint agrees with the party's view."""
    paint = layer(table, Paint, scene)
    if role.gm and scene.fog == "sight" and (paint.covered or paint.revealed):
        return {"covered": areas.outline(paint.covered), "revealed": areas.outline(paint.revealed)}
    return None


def _hindering(table: Table, scene: Scene, key: str, role: ViewerRole) -> View | None:
    area = layer(table, Paint, scene).hindering if role.gm else visibility.known_hindering(table, scene)
    return {"area": areas.outline(area)} if area else None


def _token(table: Table, scene: Scene, key: str, role: ViewerRole) -> View | None:
    token = token_of(table, scene, key)
    if token is None or not ((seen := visibility.sees_token(table, scene, token)) or role.gm):
        return None
    encounter, insider = table.one(Encounter), role.insider
    about = summary(table.all(Character)[key], insider)
    marks = encounter and encounter.marks and [mark for mark in encounter.marks.values() if mark.character == key]
    labels = [mark.label for mark in sorted(marks, key=lambda mark: mark.position)] if marks else []
    view = {
        "id": key,
        "x": float(token.x),
        "y": float(token.y),
        "active": encounter is not None and encounter.active == key,
        "name": about["name"],
        "initials": initials(about["name"]),
        "portrait": about["portrait"],
        "npc": about["npc"],
        "ally": about["ally"],
        "health": about["health"],
        "meters": about["meters"],
        "size": float(token.size),
        "light": float(token.light),
        "conditions": about["tags"] + labels,
        "yours": bool(role.own),
        "can_move": insider,
        "hidden": is_hidden(table, token),
    }
    if role.gm:
        view["seen"] = seen
    return view


@lru_cache(maxsize=4096)
def initials(name: str) -> str:
    """`Little John` is LJ, and `Bandit 12` is B12."""
    words = [letters for word in name.split() if (letters := "".join(filter(str.isalnum, word)))] or [name]
    last = "" if len(words) == 1 else words[-1][:3] if words[-1].isdigit() else words[-1][0]
    return (words[0][0] + last).upper()


def _wall(table: Table, scene: Scene, key: str, role: ViewerRole) -> View | None:
    segment = layer(table, Walls, scene).segments.get(key) if role.gm else None
    return wall_view(segment) if segment else None


def wall_view(segment: Segment) -> View:
    return {"points": segment}


def _door(table: Table, scene: Scene, key: str, role: ViewerRole) -> View | None:
    door = layer(table, DoorsAndLights, scene).doors.get(key)
    if door and role.gm:
        return {"points": door.points, "state": door.state, "secret": door.secret}
    if door and visibility.sees_door(table, scene, door):
        return {"points": door.points, "state": "closed" if door.state == "locked" else door.state, "secret": False}
    return None


def _light(table: Table, scene: Scene, key: str, role: ViewerRole) -> View | None:
    light = layer(table, DoorsAndLights, scene).lights.get(key)
    if light and (role.gm or areas.contains(visibility.ground_in_sight(table, scene), (light.x, light.y))):
        return {"x": light.x, "y": light.y, "radius": light.radius, "colour": light.colour}
    return None


def _drawing(table: Table, scene: Scene, key: str, role: ViewerRole) -> View | None:
    drawing = table.all(Drawing).get(key)
    if drawing is None or (drawing.hidden and not role.gm):
        return None
    known, (x, y) = None if role.gm or drawing.seat_id else visibility.known_ground(table, scene), drawing.points[:2]
    if drawing.text:
        shape = areas.contains(known, (x, y)) and {"lines": [], "x": x, "y": y}
    else:
        lines = [list(drawing.points)] if known is None else areas.lines_within(known, drawing.points)
        shape = bool(lines) and {"lines": lines, "x": lines[0][0], "y": lines[0][1]}
    style = {"text": drawing.text, "colour": drawing.colour, "width": drawing.width, "hidden": drawing.hidden}
    return {**shape, **style, "can_erase": role.insider} if shape else None


class Kind(NamedTuple):
    view: Callable[[Table, Scene, str, ViewerRole], View | None]
    keys: Callable[[Table, Scene], Iterable[str]] = lambda table, scene: ("",)


KINDS = {
    "scene": Kind(_scene),
    "fog": Kind(_fog),
    "paint": Kind(_paint),
    "hindering": Kind(_hindering),
    "wall": Kind(_wall, lambda table, scene: layer(table, Walls, scene).segments),
    "door": Kind(_door, lambda table, scene: layer(table, DoorsAndLights, scene).doors),
    "light": Kind(_light, lambda table, scene: layer(table, DoorsAndLights, scene).lights),
    "drawing": Kind(_drawing, lambda table, scene: (drawing.id for drawing in drawings_on(table, scene))),
    "token": Kind(_token, lambda table, scene: (token.character for token in tokens_on(table, scene))),
}


def owners_of(table: Table, kind: str, key: str) -> Owners:
    if kind == "token":
        return plays(table, key)
    return {table.all(Drawing)[key].seat_id: (key,)} if kind == "drawing" and key in table.all(Drawing) else {}
