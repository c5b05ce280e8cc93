"""Following a scene: all of it at first, and then what each change alters."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from app.table import Change, Character, Encounter, Entry, Seat, Table
from app.table.maps import areas, seeing
from app.table.maps.finding import layer, tokens_on
from app.table.maps.records import Area, Drawing, Fittings, Paint, Point, Scene, Showing, Token, Walls
from app.views.characters import summary
from app.views.maps.items import KINDS, is_own, wall_view
from app.views.standing import Standing, View

Key = tuple[str, str]
_RANKS = {kind: rank for rank, kind in enumerate(KINDS)}


class Watch(NamedTuple):
    """What a connection asked for. It counts only while its seat is a GM's."""

    scene: str | None = None
    as_player: bool = False

    def scene_at(self, table: Table, seat: Seat) -> Scene | None:
        return (table.scenes.get(self.scene) if seat.gm and self.scene else None) or table.shown_scene

    def as_gm(self, seat: Seat) -> bool:
        return seat.gm and not self.as_player

    def standing(self, table: Table, seat: Seat, kind: str, key: str) -> Standing:
        own = not (seat.gm and self.as_player) and is_own(table, kind, key, seat)
        return Standing(self.as_gm(seat), (key,) if own else ())


def item(kind: str, key: str, value: View | None) -> View:
    return {"kind": kind, "id": key or None, "value": value}


def ground_for(table: Table, seat: Seat, scene: Scene, as_player: bool = False) -> Area | None:
    """What of a scene's picture a viewer may be sent. None is all of it."""
    if seat.gm and not as_player:
        return None
    return seeing.known_ground(table, scene) if seat.gm or table.shows(scene.id) else ""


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
                if view := kind.view(table, scene, key, watch.standing(table, seat, name, key)):
                    items.append(item(name, key, view))
    return items


class MapChanges:
    """Each item is compared once for each standing, however many are watching."""

    def __init__(self, before: Table, after: Table, changes: Sequence[Change]) -> None:
        self._before, self._after, self._changes = before, after, changes
        self._touched: dict[tuple[Watch, bool], tuple[Scene, Scene, list[Key]]] = {}
        self._items: dict[object, View | None] = {}
        self._frames: dict[tuple[int, ...], str] = {}
        self._still = all(isinstance(change.after, Entry) for change in changes)

    def frame(self, seat: Seat, watch: Watch, encode: Callable[[list[View]], str]) -> str | None:
        """The `items`, encoded once for all who get the same. With no items it is empty."""
        if not (items := self.items(seat, watch)):
            return None if items is None else ""
        if (same := tuple(map(id, items))) not in self._frames:
            self._frames[same] = encode(items)
        return self._frames[same]

    def items(self, seat: Seat, watch: Watch) -> list[View] | None:
        """None if the viewer is now on another scene."""
        if self._still:
            return []
        if (audience := (watch, seat.gm)) not in self._touched:
            was, now = watch.scene_at(self._before, seat), watch.scene_at(self._after, seat)
            if was is None or now is None or was.id != now.id:
                return [] if was is now else None
            # In a fixed order: which change came first may depend on a secret.
            keys = {*self._changed(was, now), *self._lit_up(was, now, watch.as_gm(seat))}
            self._touched[audience] = was, now, sorted(keys, key=lambda key: (_RANKS[key[0]], key[1]))
        was, now, touched = self._touched[audience]
        return [found for key in touched if (found := self._item(was, now, key, seat, watch))]

    def _item(self, was: Scene, now: Scene, key: Key, seat: Seat, watch: Watch) -> View | None:
        old = new = watch.standing(self._before, seat, *key)
        if self._before.characters is not self._after.characters or self._before.drawings is not self._after.drawings:
            new = watch.standing(self._after, seat, *key)
        if (audience := (now.id, key, old, new)) not in self._items:
            view = KINDS[key[0]].view
            value = view(self._after, now, key[1], new)
            self._items[audience] = None if value == view(self._before, was, key[1], old) else item(*key, value)
        return self._items[audience]

    def _changed(self, was: Scene, now: Scene) -> Iterator[Key]:
        before, after = self._before, self._after
        for change in self._changes:
            match record := change.after or change.before:
                case Scene() | Showing():
                    yield "scene", ""
                case Character() if _looks(change.before) != _looks(change.after):
                    yield "token", record.id
                case Encounter():
                    yield from (("token", key) for key, _ in _marked(before) ^ _marked(after))
                case Token(scene=now.id):
                    yield "token", record.character
                case Drawing(scene=now.id):
                    yield "drawing", record.id
                case Paint(scene=now.id):
                    yield "hindering", ""
                case Walls(scene=now.id):
                    yield from _unlike("wall", layer(before, Walls, was).segments, layer(after, Walls, now).segments)
                case Fittings(scene=now.id):
                    old, new = layer(before, Fittings, was), layer(after, Fittings, now)
                    yield from (*_unlike("door", old.doors, new.doors), *_unlike("light", old.lights, new.lights))

    def _lit_up(self, was: Scene, now: Scene, gm: bool) -> Iterator[Key]:
        """What the fog's moving may have shown or hidden."""
        before, after = self._before, self._after
        if seeing.known_ground(before, was) != seeing.known_ground(after, now):
            yield from (("fog", ""), ("hindering", ""))
            yield from () if gm else (("drawing", key) for key in KINDS["drawing"].keys(after, now))
        old, new = seeing.ground_in_sight(before, was), seeing.ground_in_sight(after, now)
        if before.showing is not after.showing:
            yield from (("token", key) for key in KINDS["token"].keys(after, now))
        if old == new and was.cell == now.cell:
            return
        yield "fog", ""
        tokens, fittings = tokens_on(after, now), layer(after, Fittings, now)
        yield from (("token", token.character) for token in tokens if token.size >= 2)
        yield from _crossed("token", old, new, {token.character: (token.x, token.y) for token in tokens})
        if not gm:
            doors = {key: door.middle for key, door in fittings.doors.items()}
            yield from _crossed("door", old, new, doors, seeing.DOOR_MARGIN)
            yield from _crossed("light", old, new, {key: (light.x, light.y) for key, light in fittings.lights.items()})


def _crossed(kind: str, old: Area | None, new: Area | None, places: dict[str, Point], margin: float = 0) -> list[Key]:
    """Those that the edge of sight has passed over."""
    before, after = (areas.touches(area, list(places.values()), margin) for area in (old, new))
    return [(kind, key) for key, was, now in zip(places, before, after, strict=True) if was != now]


def _unlike(kind: str, old: Mapping[str, object], new: Mapping[str, object]) -> list[Key]:
    return [] if old is new else [(kind, key) for key in old.keys() | new.keys() if old.get(key) != new.get(key)]


def _looks(character: object) -> object:
    """All that a token takes from its character."""
    return isinstance(character, Character) and (summary(character, True), character.owner_id, character.borrower_id)


def _marked(table: Table) -> set[tuple[str, object]]:
    """What the fight adds to tokens, by character."""
    if (encounter := table.encounter) is None:
        return set()
    marks: set[tuple[str, object]] = {(mark.character, mark) for mark in encounter.marks.values()}
    return marks | {(encounter.active, None)} if encounter.active else marks
