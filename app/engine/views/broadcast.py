"""What one change to a table means for each viewer: the parts whose views differ before and after."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

from app.engine.log import Entry
from app.engine.model import Seat
from app.engine.table import Table
from app.engine.transaction import Change
from app.engine.views.log import entry_view, parties
from app.engine.views.table import PARTS
from app.engine.views.touching import Key, touched, undoers
from app.engine.views.viewer import Owners, View, ViewerRole
from app.features.characters.model import Character
from app.features.characters.views import roster
from app.features.maps import views as maps
from app.features.sheets.model import Note

_UNDO = ("undo", "")
Views = dict[tuple[bool, tuple[str, ...]], View | None]
"""Of one part, by standing."""


@dataclass(slots=True, eq=False)
class Update:
    """A part as it now is, or None if it is gone. A `new` one goes `before` another of its kind, or last."""

    kind: str
    key: str
    view: View | None
    new: bool
    before: str | None = None
    was: View | None = None
    """What the viewer holds of it, for a door that sends less than the whole."""
    _renderings: dict[Hashable, bytes] = field(default_factory=dict)

    def rendering(self, door: Hashable, render: Callable[["Update"], bytes]) -> bytes:
        """Rendered once for each door, however large the audience."""
        if (text := self._renderings.get(door)) is None:
            text = self._renderings[door] = render(self)
        return text


class Projections:
    """The views that earlier changes left on screens. Kept between broadcasts, they spare projecting `before` again."""

    def __init__(self) -> None:
        self.table: Table | None = None
        self.views: dict[Key, Views] = {}

    def advance(self, before: Table, after: Table, parts: Sequence[Key]) -> dict[Key, Views]:
        """Gives up those of `parts`, which may not hold for `after`."""
        if self.table is not before:
            self.views.clear()
        self.table = after
        return {part: self.views.pop(part, {}) for part in parts}


@dataclass(slots=True)
class _Side:
    """One part, before or after."""

    owners: Owners
    project: Callable[[ViewerRole], View | None]
    views: Views

    def view(self, gm: bool, own: tuple[str, ...]) -> View | None:
        if (gm, own) not in self.views:
            self.views[gm, own] = self.project(ViewerRole(gm, own))
        return self.views[gm, own]


class _Difference:
    """What became of one part, worked out once for each standing."""

    __slots__ = ("_distinct", "_new", "_old", "_updates", "_which")

    def __init__(self, which: Key, old: _Side | None, new: _Side) -> None:
        self._which, self._old, self._new = which, old, new
        self._updates: dict[object, Update | None] = {}
        self._distinct: list[Update] = []

    def update(self, viewer: Seat) -> Update | None:
        old, new, gm = self._old, self._new, viewer.gm
        owned, owns = old.owners.get(viewer.id, ()) if old else (), new.owners.get(viewer.id, ())
        if (audience := (gm, owned, owns)) not in self._updates:
            was, now = old.view(gm, owned) if old else None, new.view(gm, owns)
            self._updates[audience] = None if was == now else self.shared(now, was is None, None, was)
        return self._updates[audience]

    def shared(self, view: View | None, new: bool, before: str | None = None, was: View | None = None) -> Update:
        """Audiences that see the same thing get the same object, and so one rendering."""
        for other in self._distinct:
            if (other.new, other.before, other.view, other.was) == (new, before, view, was):
                return other
        self._distinct.append(Update(*self._which, view, new, before, was))
        return self._distinct[-1]


class Broadcast:
    def __init__(
        self, before: Table, after: Table, changes: Sequence[Change] = (), kept: Projections | None = None
    ) -> None:
        self._before, self._after = before, after
        # In a fixed order: which change came first may depend on a secret.
        self._touched = sorted(set(touched(before, after, changes)))
        self._undoers = undoers(after, changes)
        self._entries = [_of_entry(old, new) for old, new in changes if type(new) is Entry]
        self._sheets = {key for kind, key in self._touched if kind == "character"}
        if (
            before.seats is not after.seats
            or before.all(Note) is not after.all(Note)
            or before.campaign.house_rules is not after.campaign.house_rules
        ):
            self._sheets.update(after.all(Character))
        self._kept = kept or Projections()
        stale = [*self._touched, *[("sheet", key) for key in self._sheets], *[_UNDO] * bool(self._undoers)]
        self._held = self._kept.advance(before, after, stale)
        self.map = maps.MapChanges(before, after, changes)
        self._differences: dict[Key, _Difference] = {}
        self._rosters: dict[object, list[str]] = {}

    def updates(self, viewer: Seat, sheet: str | None = None) -> list[Update]:
        """For a viewer whose own seat did not change, with the id of the sheet that they have open."""
        parts, updates = self._touched, []
        if viewer.id in self._undoers:
            parts = [*parts, _UNDO]
        if sheet and sheet in self._sheets:
            parts = [*parts, ("sheet", sheet)]
        for part in parts:
            if update := (self._differences.get(part) or self._compare(part)).update(viewer):
                updates.append(update)
        if self._sheets:
            updates = self._placed(updates, viewer)
        for entry in self._entries:
            if update := entry.update(viewer):
                updates.append(update)
        return updates

    def _compare(self, which: Key) -> _Difference:
        (owners, view), key = PARTS[which[0]], which[1]
        old = _Side(owners(self._before, key), partial(view, self._before, key), self._held[which])
        new = _Side(owners(self._after, key), partial(view, self._after, key), self._kept.views.setdefault(which, {}))
        return self._differences.setdefault(which, _Difference(which, old, new))

    def _placed(self, updates: list[Update], viewer: Seat) -> list[Update]:
        """Say where characters go that have entered the viewer's roster, or moved in it."""
        entering = {u.key: u for u in updates if u.kind == "character" and u.view and self._enters(u)}
        if not entering:
            return updates
        placed = [u for u in updates if entering.get(u.key) is not u]
        placed += [self._differences[u.kind, u.key].shared(None, False) for u in entering.values() if not u.new]
        # Each goes before one that was already there, since a page finds every target before it swaps any.
        arrivals, successor = [], None
        for key in reversed(self._roster(viewer)):
            if key in entering:
                arrivals.append(self._differences["character", key].shared(entering[key].view, True, successor))
            else:
                successor = key
        return placed + arrivals[::-1]

    def _roster(self, viewer: Seat) -> list[str]:
        if (audience := (viewer.gm, viewer.id in self._confidants and viewer.id)) not in self._rosters:
            self._rosters[audience] = roster(self._after, viewer)
        return self._rosters[audience]

    @cached_property
    def _confidants(self) -> set[str | None]:
        """The seats that play a character whom the others do not know."""
        return {
            seat for c in self._after.all(Character).values() if not c.shown for seat in (c.owner_id, c.borrower_id)
        }

    def _enters(self, update: Update) -> bool:
        return update.new or self._before.all(Character)[update.key].npc != self._after.all(Character)[update.key].npc


def _of_entry(before: object, after: Entry) -> _Difference:
    old = _Side(parties(before), partial(entry_view, before), {}) if isinstance(before, Entry) else None
    return _Difference(("entry", after.id), old, _Side(parties(after), partial(entry_view, after), {}))
