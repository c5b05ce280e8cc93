"""Following a map: all of its items at first, and then the items that each change alters."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Literal, TypedDict

from pydantic_core import to_json

from app.engine import Record, Seat, Table, ViewerRole, slow_work
from app.engine.messages import Feed
from app.engine.views.broadcast import Broadcast, Difference, Version
from app.engine.views.declarations import Value, restricted
from app.features.characters.model import Character
from app.features.encounters.model import Encounter
from app.features.maps import model, visibility
from app.features.maps.geometry import areas
from app.features.maps.model import DoorsAndLights, Drawing, Paint, Scene, ShownScene, Sight, Token, Walls, shown_scene
from app.features.maps.views.items import KINDS
from app.rules import Id

MANY_ITEMS = 150
_FOG_READS = {Scene, ShownScene, Paint, Sight}
_READS: set[type[Record]] = {*_FOG_READS, Token, Drawing, Walls, DoorsAndLights, Character, Encounter}
_RANKS = {kind: rank for rank, kind in enumerate(KINDS)}

Key = tuple[str, str]
"""An item's kind and id."""


class Item(TypedDict):
    kind: str
    id: str | None
    value: Value | None


def item(kind: str, key: str, value: Value | None) -> Item:
    return {"kind": kind, "id": key or None, "value": value}


def frame(items: list[Item]) -> bytes:
    return to_json({"map": items}) if items else b""


class OpenMap(Feed, frozen=True):
    """With no `scene`, whichever is being shown. A GM can name another, and can see it as the players would."""

    type: Literal["open_map"] = "open_map"
    scene: Id | None = None
    as_player: bool = False

    def scene_for(self, table: Table, seat: Seat) -> Scene | None:
        return (table.find(Scene, self.scene) if seat.gm and self.scene else None) or shown_scene(table)

    def as_gm(self, seat: Seat) -> bool:
        return seat.gm and not self.as_player

    def _owner(self, seat: Seat) -> str:
        """A GM who looks as a player owns nothing."""
        return "" if seat.gm and self.as_player else seat.id

    def items(self, table: Table, seat: Seat) -> list[Item]:
        table, items = restricted(table, _READS), [item("reset", "", None)]
        if scene := self.scene_for(table, seat):
            gm, owner = self.as_gm(seat), self._owner(seat)
            keys = {name: list(kind.keys(table, scene)) for name, kind in KINDS.items() if gm or name != "wall"}
            if sum(map(len, keys.values())) > MANY_ITEMS:
                slow_work()
            for name, ids in keys.items():
                kind = KINDS[name]
                for key in ids:
                    if value := kind.show(table, scene, key, ViewerRole(gm, kind.owners(table, key).get(owner, ()))):
                        items.append(item(name, key, value))
        return items

    def first_frame(self, table: Table, seat: Seat) -> bytes:
        return frame(self.items(table, seat))

    def next_frame(self, broadcast: Broadcast, seat: Seat) -> bytes | None:
        if _READS.isdisjoint(broadcast.changes):
            return b""
        gm, owner = self.as_gm(seat), self._owner(seat)
        watching = OpenMap, self.scene if seat.gm else None, gm and not _FOG_READS.isdisjoint(broadcast.changes)
        found = broadcast.once(watching, self._differences, broadcast, seat)
        if found is None:
            return None
        differences, owners = found
        return broadcast.once((watching, gm, owner in owners and owner), _changes_frame, differences, owner, gm)

    def _differences(self, broadcast: Broadcast, seat: Seat) -> tuple[list[Difference], set[str | None]] | None:
        """The items that may have changed, and the seats that own any. None if the viewer is now on another scene."""
        before, after = broadcast.before, broadcast.after
        was, now = self.scene_for(before, seat), self.scene_for(after, seat)
        if was is None or now is None or was.id != now.id:
            return None if was or now else ([], set())
        keys = set(_changed_items(broadcast, was, now))
        if not _FOG_READS.isdisjoint(broadcast.changes):
            keys.update(_items_affected_by_fog(before, after, was, now, self.as_gm(seat)))
        if len(keys) > MANY_ITEMS:
            slow_work()
        differences = []
        # Sorted, since the order of the changes may depend on a secret.
        for name, key in sorted(keys, key=lambda key: (_RANKS[key[0]], key[1])):
            kind = KINDS[name]
            old = Version(kind.owners(before, key), partial(kind.show, before, was, key))
            new = Version(kind.owners(after, key), partial(kind.show, after, now, key))
            differences.append(Difference(name, key, old, new, broadcast.cache, {}))
        return differences, {owner for difference in differences for owner in difference.owners}


def _changes_frame(differences: list[Difference], seat_id: str, gm: bool) -> bytes:
    updates = [difference.update(seat_id, gm) for difference in differences]
    return frame([item(update.kind, update.key, update.view) for update in updates if update])


def ground_for(table: Table, seat: Seat, scene: Scene, as_player: bool = False) -> model.Area | None:
    """The part of a scene's picture that a viewer may be sent. None is all of it."""
    if seat.gm and not as_player:
        return None
    return visibility.known_ground(table, scene) if seat.gm or scene.is_shown(table) else ""


def _changed_items(broadcast: Broadcast, was: Scene, now: Scene) -> Iterator[Key]:
    before, after = broadcast.before, broadcast.after
    for change in [change for kind, changes in broadcast.changes.items() if kind in _READS for change in changes]:
        match record := change.after or change.before:
            case Scene() | ShownScene():
                yield from (("scene", ""), ("paint", ""))
            case Character():
                yield "token", record.id
            case Encounter():
                yield from (("token", key) for key, badge in _badges(before) ^ _badges(after))
            case Token(scene=now.id):
                yield "token", record.character
            case Drawing(scene=now.id):
                yield "drawing", record.id
            case Paint(scene=now.id):
                yield from (("hindering", ""), ("paint", ""))
            case Walls(scene=now.id):
                yield from _differing("wall", Walls.of(before, was).segments, Walls.of(after, now).segments)
            case DoorsAndLights(scene=now.id):
                old, new = DoorsAndLights.of(before, was), DoorsAndLights.of(after, now)
                yield from (*_differing("door", old.doors, new.doors), *_differing("light", old.lights, new.lights))


def _items_affected_by_fog(before: Table, after: Table, was: Scene, now: Scene, gm: bool) -> Iterator[Key]:
    """The items that a change in what the party sees or knows may have shown or hidden."""
    if visibility.known_ground(before, was) != visibility.known_ground(after, now):
        yield from (("fog", ""), ("hindering", ""))
        yield from () if gm else (("drawing", key) for key in KINDS["drawing"].keys(after, now))
    old, new = visibility.ground_in_sight(before, was), visibility.ground_in_sight(after, now)
    if before.one(ShownScene) != after.one(ShownScene):
        yield from (("token", key) for key in KINDS["token"].keys(after, now))
    if old == new and was.cell == now.cell:
        return
    yield "fog", ""
    tokens, fittings = now.tokens(after), DoorsAndLights.of(after, now)
    yield from (("token", token.character) for token in tokens if token.size >= 2)
    yield from _crossed("token", old, new, {token.character: token.point for token in tokens})
    if not gm:
        doors = {key: door.middle for key, door in fittings.doors.items()}
        yield from _crossed("door", old, new, doors, visibility.DOOR_MARGIN)
        yield from _crossed("light", old, new, {key: (light.x, light.y) for key, light in fittings.lights.items()})


def _crossed(
    kind: str, old: model.Area | None, new: model.Area | None, places: dict[str, model.Point], margin: float = 0
) -> list[Key]:
    """The items that are inside just one of the two areas."""
    before, after = (areas.contains_each(area, list(places.values()), margin) for area in (old, new))
    return [(kind, key) for key, was, now in zip(places, before, after, strict=True) if was != now]


def _differing(kind: str, old: Mapping[str, object], new: Mapping[str, object]) -> list[Key]:
    return [] if old == new else [(kind, key) for key in old.keys() | new.keys() if old.get(key) != new.get(key)]


def _badges(table: Table) -> set[tuple[str, object]]:
    """What the fight adds to tokens: each condition, and the mark of whoever is acting. Each has its character's id."""
    if (encounter := table.one(Encounter)) is None:
        return set()
    badges: set[tuple[str, object]] = {(mark.character, mark) for mark in encounter.marks.values()}
    return badges | {(encounter.active, None)} if encounter.active else badges
