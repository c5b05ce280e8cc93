"""Following a map: all of its items at first, and then the items that each change alters."""

from collections.abc import Hashable
from functools import cache, partial
from typing import Any, Literal, NamedTuple, TypedDict

from pydantic_core import to_json

from app.engine import Record, Seat, Table, ViewerRole, slow_work
from app.engine.feature import Features
from app.engine.messages import Feed
from app.engine.views.broadcast import Broadcast, Difference, Update, Version
from app.engine.views.declarations import Value, restricted
from app.features.maps.model import Scene, shown_scene
from app.features.maps.views import outlines
from app.features.maps.views.fog import FOG_IN_PARTS, WHOLE_FOG
from app.features.maps.views.items import SCENE
from app.features.maps.views.kinds import ItemKind, MapChange
from app.features.maps.visibility import Vision
from app.i18n import ENGLISH, current_language, translated
from app.rules import Id

MANY_ITEMS = 150
_SENT_AS_DIFFERENCES = {kind.name for kind in FOG_IN_PARTS}
_COORDINATES = {"outline", "reached", "points", "waypoints", "moves"}


class Item(TypedDict):
    kind: str
    id: str | None
    value: Value | None


def item(kind: str, key: str, value: Value | None) -> Item:
    return {"kind": kind, "id": key or None, "value": value}


def frame(items: list[Item]) -> bytes:
    return to_json({"map": items}) if items else b""


def for_reader(value: Value) -> Value:
    """An item's or a signal's value in the current language. Its coordinates are not searched for texts."""
    if current_language() is ENGLISH:
        return value
    return {name: part if name in _COORDINATES else translated(part) for name, part in value.items()}


class Audience(NamedTuple):
    """Viewers with the same audience see the same of a map, apart from what they own."""

    scene_id: str
    seat_id: str | None
    """As in `Vision`."""
    gm: bool

    def vision(self, table: Table) -> Vision:
        return Vision(table, table.all(Scene)[self.scene_id], self.seat_id)


class OpenMap(Feed, frozen=True):
    """With no `scene`, whichever is being shown. A GM can name another, and can see it as the players or one would."""

    type: Literal["open_map"] = "open_map"
    scene: Id | None = None
    as_player: bool = False
    as_seat: Id | None = None
    differences: bool = False

    def player(self, table: Table, seat: Seat) -> Seat | None:
        """The player through whose eyes a seat looks. None for a GM who has picked nobody."""
        if not seat.gm:
            return seat
        picked = table.seats.get(self.as_seat) if self.as_seat else None
        return picked if picked and not picked.gm else None

    def audience(self, table: Table, seat: Seat) -> Audience | None:
        player = self.player(table, seat)
        scene = (table.find(Scene, self.scene) if seat.gm and self.scene else None) or shown_scene(table, player)
        if scene is None:
            return None
        own = player.id if player and scene.has_own_sight else None
        return Audience(scene.id, own, gm=player is None and not self.as_player)

    def _owner(self, table: Table, seat: Seat) -> str:
        """A GM who looks as the players owns nothing."""
        player = self.player(table, seat)
        return player.id if player else "" if self.as_player else seat.id

    def _onlooker(self, seat: Seat) -> str | None:
        return seat.id if seat.gm and self.as_seat else None

    def items(self, table: Table, seat: Seat) -> list[Item]:
        table, items = restricted(table, _reads(table.features)), [item("reset", "", None)]
        if audience := self.audience(table, seat):
            vision, owner = audience.vision(table), self._owner(table, seat)
            kinds = _kinds(table.features, audience.gm, self.differences)
            keys = [(kind, key) for kind in kinds for key in kind.keys(table, vision.scene)]
            if len(keys) > MANY_ITEMS:
                slow_work()
            for kind, key in keys:
                owns = kind.owners_for(table, key, self._onlooker(seat)).get(owner, ())
                if value := kind.show(vision, key, ViewerRole(audience.gm, owns)):
                    items.append(item(kind.name, key, for_reader(value) if kind.has_words else value))
        return items

    def first_frame(self, table: Table, seat: Seat) -> bytes:
        return frame(self.items(table, seat))

    def next_frame(self, broadcast: Broadcast, seat: Seat) -> bytes | None:
        before, after = broadcast.before, broadcast.after
        if _reads(after.features).isdisjoint(broadcast.changes):
            return b""
        audience = self.audience(after, seat)
        if not broadcast.changes.keys().isdisjoint(SCENE.reads) and audience != self.audience(before, seat):
            return None
        if audience is None:
            return b""
        watching: Hashable = OpenMap, audience, self.differences, (onlooker := self._onlooker(seat))
        differences, owners = broadcast.once(watching, self._differences, broadcast, audience, onlooker)
        owner = self._owner(after, seat)
        shared = watching, owner in owners and owner, current_language()
        return broadcast.once(shared, _changes_frame, differences, owner, audience.gm, _with_words(after.features))

    def _differences(
        self, broadcast: Broadcast, audience: Audience, onlooker: str | None
    ) -> tuple[list[Difference], set[str | None]]:
        """The items that may have changed, and the seats that own any."""
        before, after = broadcast.before, broadcast.after
        visions = broadcast.once((Vision, *audience[:2]), lambda: (audience.vision(before), audience.vision(after)))
        change, differences = MapChange(*visions, broadcast.changes, audience.gm), []
        for kind in _kinds(after.features, audience.gm, self.differences):
            # Sorted, since the order of the changes may depend on a secret.
            for key in () if broadcast.changes.keys().isdisjoint(kind.reads) else sorted({*kind.affected(change)}):
                # GMs and players who have the same vision share it, and so what it works out and renders.
                shared = *audience[:2], onlooker, kind.name, key
                differences.append(broadcast.once(shared, _difference, broadcast, visions, kind, key, onlooker))
        if len(differences) > MANY_ITEMS:
            slow_work()
        return differences, {owner for difference in differences for owner in difference.owners}


def _difference(
    broadcast: Broadcast, visions: tuple[Vision, Vision], kind: ItemKind, key: str, onlooker: str | None
) -> Difference:
    old, new = (
        Version(kind.owners_for(vision.table, key, onlooker), partial(kind.show, vision, key)) for vision in visions
    )
    return Difference(kind.name, key, old, new, broadcast.cache, {})


@cache
def _kinds(features: Features, gm: bool, differences: bool) -> list[ItemKind]:
    """In the order in which they are sent."""
    kinds = [SCENE, *(FOG_IN_PARTS if differences else WHOLE_FOG), *features.extensions(ItemKind)]
    return [kind for kind in kinds if gm or not kind.for_gms_only]


@cache
def _reads(features: Features) -> set[type[Record]]:
    return {Seat, *(source for kind in _kinds(features, True, True) for source in kind.reads)}


@cache
def _with_words(features: Features) -> set[str]:
    return {kind.name for kind in features.extensions(ItemKind) if kind.has_words}


def _changes_frame(differences: list[Difference], seat_id: str, gm: bool, with_words: set[str]) -> bytes:
    updates = [difference.update(seat_id, gm) for difference in differences]
    items = [
        update.rendering(OpenMap, _as_json_for_reader)
        if update.kind in with_words
        else update.rendering(OpenMap, _as_json, has_words=False)
        for update in updates
        if update
    ]
    return b'{"map":[%b]}' % b",".join(items) if items else b""


def _as_json(update: Update) -> bytes:
    was: Any = update.was
    now: Any = update.view
    if update.kind in _SENT_AS_DIFFERENCES and was and now:
        now = {"rings": outlines.difference(was["rings"], now["rings"])}
    return to_json(item(update.kind, update.key, now))


def _as_json_for_reader(update: Update) -> bytes:
    return to_json(item(update.kind, update.key, update.view and for_reader(update.view)))
