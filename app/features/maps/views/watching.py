"""Following a scene: all of it at first, and then what each change alters."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from app.engine import Change, Entry, Seat, Table, UndoStep
from app.engine.views.viewer import Owners, View, ViewerRole
from app.features.characters.model import Character
from app.features.characters.views import summary
from app.features.encounters.model import Encounter
from app.features.maps import visibility
from app.features.maps.geometry import areas
from app.features.maps.model import (
    Area,
    DoorsAndLights,
    Drawing,
    Paint,
    Point,
    Scene,
    ShownScene,
    Token,
    Walls,
    is_scene_shown,
    layer,
    shown_scene,
    tokens_on,
)
from app.features.maps.views.items import KINDS, owners_of, wall_view
from app.features.tracker.model import TurnRolls

Key = tuple[str, str]
_RANKS = {kind: rank for rank, kind in enumerate(KINDS)}


class Watch(NamedTuple):
    """What a connection asked for. It counts only while its seat is a GM's."""

    scene: str | None = None
    as_player: bool = False

    def scene_at(self, table: Table, seat: Seat) -> Scene | None:
        return (table.all(Scene).get(self.scene) if seat.gm and self.scene else None) or shown_scene(table)

    def as_gm(self, seat: Seat) -> bool:
        return seat.gm and not self.as_player

    def as_seat(self, seat: Seat) -> str:
        """Whose things count as the viewer's own."""
        return "" if seat.gm and self.as_player else seat.id


def item(kind: str, key: str, value: View | None) -> View:
    return {"kind": kind, "id": key or None, "value": value}


def ground_for(table: Table, seat: Seat, scene: Scene, as_player: bool = False) -> Area | None:
    """What of a scene's picture a viewer may be sent. None is all of it."""
    if seat.gm and not as_player:
        return None
    return visibility.known_ground(table, scene) if seat.gm or is_scene_shown(table, scene.id) else ""


def whole_map(table: Table, seat: Seat, watch: Watch) -> list[View]:
    items = [item("reset", "", None)]
    if scene := watch.scene_at(table, seat):
        for name, kind in KINDS.items():
            if name == "wall":
                # Directly, since there can be ten thousand.
                walls = layer(table, Walls, scene).segments if watch.as_gm(seat) else {}
                items += [item(name, key, wall_view(segment)) for key, segment in walls.items()]
                continue
            for key in kind.keys(table, scene):
                role = ViewerRole(watch.as_gm(seat), owners_of(table, name, key).get(watch.as_seat(seat), ()))
                if view := kind.view(table, scene, key, role):
                    items.append(item(name, key, view))
    return items


class _Touched(NamedTuple):
    was: Scene
    now: Scene
    keys: list[tuple[Key, Owners, Owners]]
    """Each with its owners before and after."""
    owners: set[str | None]


class MapChanges:
    """Each item is compared once for each standing, however many are watching."""

    def __init__(self, before: Table, after: Table, changes: Sequence[Change]) -> None:
        self._before, self._after, self._changes = before, after, changes
        self._touched: dict[tuple[Watch, bool], _Touched | None] = {}
        self._keys: dict[str, set[Key]] = {}
        self._items: dict[object, View | None] = {}
        self._frames: dict[object, bytes | None] = {}
        self.stirs = any(_bears_on_a_map(before, after, change) for change in changes)
        """If not, nobody gets any items."""

    def frame(self, seat: Seat, watch: Watch, encode: Callable[[list[View]], bytes]) -> bytes | None:
        """The `items`, encoded once for all who get the same. With no items it is empty."""
        touched = self._touched_for(seat, watch)
        audience = watch, seat.gm, touched and seat.id in touched.owners and seat.id
        if audience not in self._frames:
            items = self.items(seat, watch)
            self._frames[audience] = None if items is None else encode(items) if items else b""
        return self._frames[audience]

    def items(self, seat: Seat, watch: Watch) -> list[View] | None:
        """None if the viewer is now on another scene."""
        if not self.stirs:
            return []
        if (touched := self._touched_for(seat, watch)) is None:
            return None if watch.scene_at(self._before, seat) or watch.scene_at(self._after, seat) else []
        gm, who, items = watch.as_gm(seat), watch.as_seat(seat), []
        for key, owned, owns in touched.keys:
            audience = touched.now.id, key, gm, (old := owned.get(who, ())), (new := owns.get(who, ()))
            if audience not in self._items:
                view = KINDS[key[0]].view
                value = view(self._after, touched.now, key[1], ViewerRole(gm, new))
                same = value == view(self._before, touched.was, key[1], ViewerRole(gm, old))
                self._items[audience] = None if same else item(*key, value)
            if found := self._items[audience]:
                items.append(found)
        return items

    def _touched_for(self, seat: Seat, watch: Watch) -> _Touched | None:
        """None unless the viewer is on the same scene before and after."""
        if (audience := (watch, seat.gm)) not in self._touched:
            was, now = watch.scene_at(self._before, seat), watch.scene_at(self._after, seat)
            touched = self._touch(was, now, watch.as_gm(seat)) if was and now and was.id == now.id else None
            self._touched[audience] = touched
        return self._touched[audience]

    def _touch(self, was: Scene, now: Scene, gm: bool) -> _Touched:
        if now.id not in self._keys:
            self._keys[now.id] = set(self._changed(was, now))
        # In a fixed order: which change came first may depend on a secret.
        keys = sorted(self._keys[now.id].union(self._lit_up(was, now, gm)), key=lambda key: (_RANKS[key[0]], key[1]))
        owned = [(key, owners_of(self._before, *key), owners_of(self._after, *key)) for key in keys]
        return _Touched(was, now, owned, {seat for _, old, new in owned for seat in (*old, *new)})

    def _changed(self, was: Scene, now: Scene) -> Iterator[Key]:
        before, after = self._before, self._after
        for change in self._changes:
            match record := change.after or change.before:
                case Scene() | ShownScene():
                    yield from (("scene", ""), ("paint", ""))
                case Character() if _looks(change.before) != _looks(change.after):
                    yield "token", record.id
                case Encounter():
                    yield from (("token", key) for key, _ in _marked(before) ^ _marked(after))
                case Token(scene=now.id):
                    yield "token", record.character
                case Drawing(scene=now.id):
                    yield "drawing", record.id
                case Paint(scene=now.id):
                    yield from (("hindering", ""), ("paint", ""))
                case Walls(scene=now.id):
                    yield from _unlike("wall", layer(before, Walls, was).segments, layer(after, Walls, now).segments)
                case DoorsAndLights(scene=now.id):
                    old, new = layer(before, DoorsAndLights, was), layer(after, DoorsAndLights, now)
                    yield from (*_unlike("door", old.doors, new.doors), *_unlike("light", old.lights, new.lights))

    def _lit_up(self, was: Scene, now: Scene, gm: bool) -> Iterator[Key]:
        """What the fog's moving may have shown or hidden."""
        before, after = self._before, self._after
        if visibility.known_ground(before, was) != visibility.known_ground(after, now):
            yield from (("fog", ""), ("hindering", ""))
            yield from () if gm else (("drawing", key) for key in KINDS["drawing"].keys(after, now))
        old, new = visibility.ground_in_sight(before, was), visibility.ground_in_sight(after, now)
        if before.one(ShownScene) is not after.one(ShownScene):
            yield from (("token", key) for key in KINDS["token"].keys(after, now))
        if old == new and was.cell == now.cell:
            return
        yield "fog", ""
        tokens, fittings = tokens_on(after, now), layer(after, DoorsAndLights, now)
        yield from (("token", token.character) for token in tokens if token.size >= 2)
        yield from _crossed("token", old, new, {token.character: (token.x, token.y) for token in tokens})
        if not gm:
            doors = {key: door.middle for key, door in fittings.doors.items()}
            yield from _crossed("door", old, new, doors, visibility.DOOR_MARGIN)
            yield from _crossed("light", old, new, {key: (light.x, light.y) for key, light in fittings.lights.items()})


def _bears_on_a_map(before: Table, after: Table, change: Change) -> bool:
    kind = type(change.after or change.before)
    if kind is Character:
        return _looks(change.before) != _looks(change.after)
    return _marked(before) != _marked(after) if kind is Encounter else kind not in (Entry, UndoStep, TurnRolls)


def _crossed(kind: str, old: Area | None, new: Area | None, places: dict[str, Point], margin: float = 0) -> list[Key]:
    """Those that the edge of sight has passed over."""
    before, after = (areas.contains_each(area, list(places.values()), margin) for area in (old, new))
    return [(kind, key) for key, was, now in zip(places, before, after, strict=True) if was != now]


def _unlike(kind: str, old: Mapping[str, object], new: Mapping[str, object]) -> list[Key]:
    return [] if old is new else [(kind, key) for key in old.keys() | new.keys() if old.get(key) != new.get(key)]


def _looks(character: object) -> object:
    """All that a token takes from its character."""
    return isinstance(character, Character) and (summary(character, True), character.owner_id, character.borrower_id)


def _marked(table: Table) -> set[tuple[str, object]]:
    """What the fight adds to tokens, by character."""
    if (encounter := table.one(Encounter)) is None:
        return set()
    marks: set[tuple[str, object]] = {(mark.character, mark) for mark in encounter.marks.values()}
    return marks | {(encounter.active, None)} if encounter.active else marks
