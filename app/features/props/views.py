"""Props as items of the map."""

from typing import NotRequired, TypedDict

from app.engine import ViewerRole
from app.features.maps.geometry.ground import Sectors
from app.features.maps.model import Scene, ShownScene, Whereabouts
from app.features.maps.views.kinds import FOG, ItemKind, MapChange
from app.features.maps.visibility import Vision
from app.features.props.model import Prop, SeenProps, props_on
from app.features.props.remembering import is_remembering
from app.features.props.visibility import Seen, remembered, seen_of, surroundings


class WholeProp(TypedDict):
    x: float
    y: float
    width: float
    height: float
    turn: float
    picture: str
    name: NotRequired[str]
    """For a GM, like the rest. A file's name may say what the prop really is."""
    hidden: NotRequired[bool]
    locked: NotRequired[bool]


class PartView(TypedDict):
    x: int
    y: int
    stamp: str


class PropInParts(TypedDict):
    """A prop that is partly under the fog. Its size and its picture would tell what is there."""

    side: int
    parts: list[PartView]


def _seen(vision: Vision, prop: Prop | None, gm: bool) -> Seen | None:
    if prop is None or prop.scene != vision.scene.id:
        return None
    return Seen(prop.place, None) if gm else seen_of(vision, prop)


def _prop(vision: Vision, key: str, role: ViewerRole) -> WholeProp | PropInParts | None:
    prop = vision.table.find(Prop, key)
    if prop is None or (seen := _seen(vision, prop, role.gm)) is None:
        return None
    place, parts = seen
    if parts:
        return {"side": parts[0].side, "parts": [{"x": part.x, "y": part.y, "stamp": part.stamp} for part in parts]}
    item: WholeProp = {
        "x": float(place.x),
        "y": float(place.y),
        "width": float(place.width),
        "height": float(place.height),
        "turn": float(place.turn),
        "picture": prop.digest,
    }
    return {**item, "name": prop.name, "hidden": prop.hidden, "locked": prop.locked} if role.gm else item


class StackItem(TypedDict):
    props: list[str]
    """From the bottom up."""


def _stack(vision: Vision, key: str, role: ViewerRole) -> StackItem | None:
    props = props_on(vision.table, vision.scene)
    if not role.gm and is_remembering(vision):
        places = remembered(vision)
        props = [prop for prop in props if prop.id in places]
    layers = {prop.id: seen.place.layer for prop in props if (seen := _seen(vision, prop, role.gm))}
    return {"props": sorted(layers, key=layers.__getitem__)} if len(layers) > 1 else None


def _affected_props(change: MapChange) -> set[str]:
    before, after = change.before, change.after
    keys = {prop.id for prop in change.records(Prop) if prop.scene == after.scene.id}
    if change.gm or not after.table.all(Prop):
        return keys
    remembers = is_remembering(before) and is_remembering(after)
    if change.has(Scene, ShownScene, Whereabouts) or (not remembers and (change.sight_changed or change.known_changed)):
        return keys | {prop.id for prop in props_on(after.table, after.scene)}
    old, new = remembered(before), remembered(after)
    if change.has(SeenProps):
        keys.update(key for key in old.keys() | new.keys() if old.get(key) != new.get(key))
    if sectors := set(change.known_changed):
        under = Sectors.of(after.scene).under
        for key, place in new.items():
            prop = after.table.find(Prop, key)
            if prop and not sectors.isdisjoint(under(*surroundings(after.scene.cell, place, prop.pixels).box)):
                keys.add(key)
    return keys


def _affected_stack(change: MapChange) -> list[str]:
    def layer(vision: Vision, key: str) -> int | None:
        seen = _seen(vision, vision.table.find(Prop, key), change.gm)
        return seen.place.layer if seen else None

    return [""] if any(layer(change.before, key) != layer(change.after, key) for key in _affected_props(change)) else []


_READS = FOG | {Prop, SeenProps}
ITEMS = [
    ItemKind("prop", _prop, _READS, _affected_props, lambda table, scene: (p.id for p in props_on(table, scene))),
    ItemKind("stack", _stack, _READS, _affected_stack),
]
