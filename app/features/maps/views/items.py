"""A scene and the things that stand on it, each as one viewer may see it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from operator import attrgetter
from typing import NotRequired, TypedDict

from app.engine import Seat, Table, ViewerRole
from app.engine.views.declarations import Value
from app.engine.views.viewer import Owners
from app.features.characters.faces import initials
from app.features.characters.model import Character
from app.features.characters.views import MeterView, players_of, summary
from app.features.encounters.model import Encounter
from app.features.maps.geometry import areas
from app.features.maps.model import (
    DarkSight,
    DoorsAndLights,
    DoorState,
    Drawing,
    Scene,
    Segment,
    ShownScene,
    Token,
    Walls,
    Whereabouts,
    shown_fields,
)
from app.features.maps.views.kinds import FOG, ItemKind, MapChange
from app.features.maps.views.scenes import gm_scene_view, scene_view
from app.features.maps.visibility import DOOR_MARGIN, Vision

_ROUGH_SHARES = (0, 0.35, 0.75)
"""For a viewer who may not know the numbers, by `health_level`: down, badly hurt and hurt."""


def _scene(vision: Vision, key: str, role: ViewerRole) -> Value:
    view = gm_scene_view if role.gm else scene_view
    return {**view(vision.table, vision.scene), "gm": role.gm}


class TokenItem(TypedDict):
    """It also has each field that `Token` marks as shown."""

    id: str
    x: float
    y: float
    active: bool
    name: str
    initials: str
    portrait: str | None
    icon: NotRequired[str]
    colour: NotRequired[int]
    npc: bool
    ally: bool
    health: str
    health_level: int
    health_share: NotRequired[float]
    """How full its ring is. An unhurt one has none."""
    meters: list[MeterView]
    conditions: list[str]
    yours: bool
    can_move: bool
    hidden: bool
    seen: NotRequired[bool]
    """For a GM: whether any player sees it."""
    dark_sight: NotRequired[float]


def _token(vision: Vision, key: str, role: ViewerRole) -> Value | None:
    table, token = vision.table, vision.scene.token(vision.table, key)
    if token is None or not ((seen := vision.sees_token(token)) or role.gm):
        return None
    encounter, character = table.one(Encounter), table.all(Character)[key]
    about, marks = summary(character, role.gm_or_owner, role.cache), encounter.marks.values() if encounter else ()
    letters, health_level, share = role.cache.call(key, _initials_and_health, character)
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
    if about["icon"]:
        item["icon"] = about["icon"]
    if about["colour"] is not None:
        item["colour"] = about["colour"]
    if health_level < len(_ROUGH_SHARES):
        item["health_share"] = share if about["meters"] and share is not None else _ROUGH_SHARES[health_level]
    if role.gm:
        own_sight = vision.scene.has_own_sight
        item["seen"] = any(each.sees_token(token) for each in vision.of_each_player) if own_sight else seen
    if role.gm_or_owner:
        item["dark_sight"] = DarkSight.of(table, key)
    return {**item, **shown_fields(token)}


def _initials_and_health(character: Character) -> tuple[str, int, float | None]:
    """The share is None if the lowest vital meter is not among those that a token shows."""
    sheet = character.sheet
    share = sheet.health_share()
    is_shown = any(meter.vital and meter.on_token and meter.value / meter.maximum == share for meter in sheet.meters())
    return initials(character.name), sheet.health_level(), round(max(share, 0), 6) if is_shown else None


class WallItem(TypedDict):
    points: Segment


def _wall(vision: Vision, key: str, role: ViewerRole) -> WallItem | None:
    segment = Walls.of(vision.table, vision.scene).segments.get(key)
    return {"points": segment} if segment else None


class DoorItem(WallItem):
    state: DoorState
    secret: bool


def _door(vision: Vision, key: str, role: ViewerRole) -> DoorItem | None:
    door = DoorsAndLights.of(vision.table, vision.scene).doors.get(key)
    if door and role.gm:
        return {"points": door.points, "state": door.state, "secret": door.secret}
    if door and vision.sees_door(door):
        return {"points": door.points, "state": "closed" if door.state == "locked" else door.state, "secret": False}
    return None


class LightItem(TypedDict):
    x: float
    y: float
    radius: float
    colour: str


def _light(vision: Vision, key: str, role: ViewerRole) -> LightItem | None:
    light = DoorsAndLights.of(vision.table, vision.scene).lights.get(key)
    if light and (role.gm or vision.sees((light.x, light.y))):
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


def _drawing(vision: Vision, key: str, role: ViewerRole) -> DrawingItem | None:
    """Players get a GM's drawing only as far as it is on ground that they know, and with own sight each other's too."""
    drawing = vision.table.find(Drawing, key)
    if drawing is None or (drawing.hidden and not role.gm):
        return None
    whole = role.gm_or_owner or (drawing.seat_id and vision.seat_id is None)
    known = None if whole or vision.known is None else vision.known.around(drawing.points)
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


def _affected_tokens(change: MapChange) -> Iterator[str]:
    before, after = change.before, change.after
    yield from (token.character for token in change.records(Token) if token.scene == after.scene.id)
    yield from (character.id for character in change.records(Character))
    yield from (sight.character for sight in change.records(DarkSight))
    if change.has(Encounter):
        yield from (key for key, badge in _badges(before.table) ^ _badges(after.table))
    if change.has(ShownScene, Whereabouts, Seat) or before.scene.has_own_sight != after.scene.has_own_sight:
        yield from (token.character for token in after.scene.tokens(after.table))
    elif change.gm and after.scene.has_own_sight:
        for old, new in zip(before.of_each_player, after.of_each_player, strict=True):
            yield from _tokens_at_the_edge(replace(change, before=old, after=new))
    else:
        yield from _tokens_at_the_edge(change)


def _tokens_at_the_edge(change: MapChange) -> Iterator[str]:
    """The tokens that a change of sight may have brought into it, or taken out."""
    if change.sight_changed or change.before.scene.cell != change.after.scene.cell:
        tokens = change.after.scene.tokens(change.after.table)
        yield from (token.character for token in tokens if token.size >= 2)
        yield from change.came_or_went({token.character: token.point for token in tokens})


def _badges(table: Table) -> set[tuple[str, object]]:
    """What the fight adds to tokens: each condition, and the mark of whoever is acting. Each has its character's id."""
    if (encounter := table.one(Encounter)) is None:
        return set()
    badges: set[tuple[str, object]] = {(mark.character, mark) for mark in encounter.marks.values()}
    return badges | {(encounter.active, None)} if encounter.active else badges


def _affected_walls(change: MapChange) -> list[str]:
    return _differing(*(Walls.of(each.table, each.scene).segments for each in (change.before, change.after)))


def _affected_doors(change: MapChange) -> Iterator[str]:
    old, new = (DoorsAndLights.of(each.table, each.scene).doors for each in (change.before, change.after))
    yield from _differing(old, new)
    if change.sight_changed and not change.gm:
        yield from change.came_or_went({key: door.middle for key, door in new.items()}, DOOR_MARGIN)


def _affected_lights(change: MapChange) -> Iterator[str]:
    old, new = (DoorsAndLights.of(each.table, each.scene).lights for each in (change.before, change.after))
    yield from _differing(old, new)
    if change.sight_changed and not change.gm:
        yield from change.came_or_went({key: (light.x, light.y) for key, light in new.items()})


def _differing(old: Mapping[str, object], new: Mapping[str, object]) -> list[str]:
    return [] if old is new else [key for key in old.keys() | new.keys() if old.get(key) != new.get(key)]


def _affected_drawings(change: MapChange) -> list[str]:
    drawings = [drawing for drawing in change.records(Drawing) if drawing.scene == change.after.scene.id]
    if not change.gm and change.known_changed:
        drawings += change.after.scene.drawings(change.after.table)
    return [drawing.id for drawing in drawings]


SCENE = ItemKind("scene", _scene, {Scene, ShownScene, Whereabouts, Seat})
ON_A_SCENE = [
    ItemKind(
        "wall", _wall, {Walls}, _affected_walls, lambda table, scene: Walls.of(table, scene).segments, for_gms_only=True
    ),
    ItemKind(
        "door",
        _door,
        FOG | {DoorsAndLights},
        _affected_doors,
        lambda table, scene: DoorsAndLights.of(table, scene).doors,
    ),
    ItemKind(
        "light",
        _light,
        FOG | {DoorsAndLights},
        _affected_lights,
        lambda table, scene: DoorsAndLights.of(table, scene).lights,
    ),
    ItemKind(
        "drawing",
        _drawing,
        FOG | {Drawing},
        _affected_drawings,
        lambda table, scene: (drawing.id for drawing in scene.drawings(table)),
        _artist,
    ),
    ItemKind(
        "token",
        _token,
        FOG | {Token, Character, Encounter, DarkSight, Seat},
        _affected_tokens,
        lambda table, scene: (token.character for token in scene.tokens(table)),
        _players,
        has_words=True,
    ),
]
