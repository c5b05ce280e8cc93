"""The items that a map is made of, each as one viewer may see it."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import NamedTuple, NotRequired, TypedDict

from app.engine import Table, ViewerRole
from app.engine.views.declarations import Value
from app.engine.views.viewer import Owners
from app.features.characters.model import Character
from app.features.characters.views import MeterView, players_of, summary
from app.features.encounters.model import Encounter
from app.features.maps import visibility
from app.features.maps.geometry import areas
from app.features.maps.model import DoorsAndLights, DoorState, Drawing, Paint, Scene, Segment, Walls, shown_fields
from app.features.maps.views.scenes import SceneView, scene_view

Outline = list[list[int]]


class SceneItem(SceneView):
    gm: bool


def _scene(table: Table, scene: Scene, key: str, role: ViewerRole) -> SceneItem:
    return {**scene_view(table, scene), "gm": role.gm}


class FogItem(TypedDict):
    ground: Outline
    sight: Outline
    stamp: str


def _fog(table: Table, scene: Scene, key: str, role: ViewerRole) -> FogItem | None:
    ground, sight = visibility.known_ground(table, scene), visibility.ground_in_sight(table, scene)
    if ground is None or sight is None:
        return None
    return {"ground": areas.outline(ground), "sight": areas.outline(sight), "stamp": areas.stamp(ground)}


class PaintItem(TypedDict):
    covered: Outline
    revealed: Outline


def _paint(table: Table, scene: Scene, key: str, role: ViewerRole) -> PaintItem | None:
    """Where the GM has overridden line of sight. The fog does not show that where the two happen to agree."""
    paint = Paint.of(table, scene)
    if role.gm and scene.fog == "sight" and (paint.covered or paint.revealed):
        return {"covered": areas.outline(paint.covered), "revealed": areas.outline(paint.revealed)}
    return None


class HinderingItem(TypedDict):
    area: Outline


def _hindering(table: Table, scene: Scene, key: str, role: ViewerRole) -> HinderingItem | None:
    area = Paint.of(table, scene).hindering if role.gm else visibility.known_hindering(table, scene)
    return {"area": areas.outline(area)} if area else None


class TokenItem(TypedDict):
    """It also has each field that `Token` marks as shown."""

    id: str
    x: float
    y: float
    active: bool
    name: str
    initials: str
    portrait: str | None
    npc: bool
    ally: bool
    health: str
    health_level: int
    meters: list[MeterView]
    conditions: list[str]
    yours: bool
    can_move: bool
    hidden: bool
    seen: NotRequired[bool]
    """For a GM: whether the players see it."""


def _token(table: Table, scene: Scene, key: str, role: ViewerRole) -> Value | None:
    token = scene.token(table, key)
    if token is None or not ((seen := visibility.sees_token(table, scene, token)) or role.gm):
        return None
    encounter, character = table.one(Encounter), table.all(Character)[key]
    about, marks = summary(character, role.gm_or_owner, role.cache), encounter.marks.values() if encounter else ()
    letters, health_level = role.cache.call(key, _initials_and_health, character)
    conditions = sorted([mark for mark in marks if mark.character == key], key=attrgetter("position")) if marks else ()
    item: TokenItem = {
        "id": key,
        "x": float(token.x),
        "y": float(token.y),
        "active": encounter is not None and encounter.active == key,
        "name": about["name"],
        "initials": letters,
        "portrait": about["portrait"],
        "npc": about["npc"],
        "ally": about["ally"],
        "health": about["health"],
        "health_level": health_level,
        "meters": about["meters"],
        "conditions": [*about["tags"], *map(attrgetter("label"), conditions)],
        "yours": bool(role.owns),
        "can_move": role.gm_or_owner,
        "hidden": token.is_hidden(table),
    }
    if role.gm:
        item["seen"] = seen
    return {**item, **shown_fields(token)}


def _initials_and_health(character: Character) -> tuple[str, int]:
    return initials(character.name), character.sheet.health_level()


def initials(name: str) -> str:
    """`Little John` is LJ, and `Bandit 12` is B12."""
    words = [letters for word in name.split() if (letters := "".join(filter(str.isalnum, word)))] or [name]
    last = "" if len(words) == 1 else words[-1][:3] if words[-1].isdigit() else words[-1][0]
    return (words[0][0] + last).upper()


class WallItem(TypedDict):
    points: Segment


def _wall(table: Table, scene: Scene, key: str, role: ViewerRole) -> WallItem | None:
    segment = Walls.of(table, scene).segments.get(key) if role.gm else None
    return {"points": segment} if segment else None


class DoorItem(WallItem):
    state: DoorState
    secret: bool


def _door(table: Table, scene: Scene, key: str, role: ViewerRole) -> DoorItem | None:
    door = DoorsAndLights.of(table, scene).doors.get(key)
    if door and role.gm:
        return {"points": door.points, "state": door.state, "secret": door.secret}
    if door and visibility.sees_door(table, scene, door):
        return {"points": door.points, "state": "closed" if door.state == "locked" else door.state, "secret": False}
    return None


class LightItem(TypedDict):
    x: float
    y: float
    radius: float
    colour: str


def _light(table: Table, scene: Scene, key: str, role: ViewerRole) -> LightItem | None:
    light = DoorsAndLights.of(table, scene).lights.get(key)
    if light and (role.gm or areas.contains(visibility.ground_in_sight(table, scene), (light.x, light.y))):
        return {"x": light.x, "y": light.y, "radius": light.radius, "colour": light.colour}
    return None


class DrawingItem(TypedDict):
    lines: list[list[float]]
    x: float
    y: float
    text: str
    colour: str
    width: float
    hidden: bool
    can_erase: bool


def _drawing(table: Table, scene: Scene, key: str, role: ViewerRole) -> DrawingItem | None:
    """Players get a GM's drawing only as far as it is on ground that they know."""
    drawing = table.find(Drawing, key)
    if drawing is None or (drawing.hidden and not role.gm):
        return None
    known = None if role.gm or drawing.seat_id else visibility.known_ground(table, scene)
    lines: list[list[float]] = []
    if not drawing.text:
        lines = [list(drawing.points)] if known is None else areas.lines_within(known, drawing.points)
    x, y = (lines[0] if lines else drawing.points)[:2]
    if not (areas.contains(known, (x, y)) if drawing.text else lines):
        return None
    return {
        "lines": lines,
        "x": x,
        "y": y,
        "text": drawing.text,
        "colour": drawing.colour,
        "width": drawing.width,
        "hidden": drawing.hidden,
        "can_erase": role.gm_or_owner,
    }


def _players(table: Table, key: str) -> Owners:
    character = table.find(Character, key)
    return dict.fromkeys(players_of(character), (key,)) if character else {}


def _artist(table: Table, key: str) -> Owners:
    drawing = table.find(Drawing, key)
    return {drawing.seat_id: (key,)} if drawing else {}


class ItemKind(NamedTuple):
    show: Callable[[Table, Scene, str, ViewerRole], Value | None]
    keys: Callable[[Table, Scene], Iterable[str]] = lambda table, scene: ("",)
    owners: Callable[[Table, str], Owners] = lambda table, key: {}


KINDS = {
    "scene": ItemKind(_scene),
    "fog": ItemKind(_fog),
    "paint": ItemKind(_paint),
    "hindering": ItemKind(_hindering),
    "wall": ItemKind(_wall, lambda table, scene: Walls.of(table, scene).segments),
    "door": ItemKind(_door, lambda table, scene: DoorsAndLights.of(table, scene).doors),
    "light": ItemKind(_light, lambda table, scene: DoorsAndLights.of(table, scene).lights),
    "drawing": ItemKind(_drawing, lambda table, scene: (drawing.id for drawing in scene.drawings(table)), _artist),
    "token": ItemKind(_token, lambda table, scene: (token.character for token in scene.tokens(table)), _players),
}
"""In the order in which they are sent."""
