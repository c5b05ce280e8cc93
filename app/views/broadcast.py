"""What one change to a table means for each viewer: the parts whose views differ before and after."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field

from app.table import Change, Entry, Seat, Table
from app.views import maps
from app.views.characters import roster
from app.views.log import entry_standing, entry_view
from app.views.standing import Standing, View
from app.views.table import PARTS
from app.views.touching import Key, touched, undoers

_UNDO = ("undo", "")


@dataclass(slots=True)
class Update:
    """A part as it now is, or None if it is gone. A `new` one goes `before` another of its kind, or last."""

    kind: str
    key: str
    view: View | None
    new: bool
    before: str | None = None
    was: View | None = None
    """What the viewer holds of it, for a door that sends less than the whole."""
    _renderings: dict[Hashable, str] = field(default_factory=dict, compare=False)

    def rendering(self, door: Hashable, render: Callable[["Update"], str]) -> str:
        """Rendered once for each door, however large the audience."""
        if (text := self._renderings.get(door)) is None:
            text = self._renderings[door] = render(self)
        return text


class Projections:
    """The views that earlier changes left on screens. Kept between broadcasts, they spare projecting `before` again."""

    def __init__(self) -> None:
        self.table: Table | None = None
        self.views: dict[Key, dict[Standing, View | None]] = {}

    def advance(self, before: Table, after: Table, parts: Sequence[Key]) -> dict[Key, dict[Standing, View | None]]:
        """Gives up those of `parts`, which may not hold for `after`."""
        if self.table is not before:
            self.views.clear()
        self.table = after
        return {part: self.views.pop(part, {}) for part in parts}


class Broadcast:
    def __init__(
        self, before: Table, after: Table, changes: Sequence[Change] = (), kept: Projections | None = None
    ) -> None:
        self._before, self._after = before, after
        # In a fixed order: which change came first may depend on a secret.
        self._touched = sorted(set(touched(before, after, changes)))
        self._undoers = undoers(after, changes)
        self._entries = [change for change in changes if isinstance(change.after, Entry)]
        self._sheets = {key for kind, key in self._touched if kind == "character"}
        if (
            before.seats is not after.seats
            or before.notes is not after.notes
            or before.campaign.house_rules != after.campaign.house_rules
        ):
            self._sheets.update(after.characters)
        self._kept = kept or Projections()
        stale = [*self._touched, *[("sheet", key) for key in self._sheets], *[_UNDO] * bool(self._undoers)]
        self._held = self._kept.advance(before, after, stale)
        self.map = maps.MapChanges(before, after, changes)
        self._by_standing: dict[Hashable, Update | None] = {}
        self._distinct: dict[Key, list[Update]] = {}

    def updates(self, viewer: Seat, sheet: str | None = None) -> list[Update]:
        """For a viewer whose own seat did not change, with the id of the sheet that they have open."""
        parts = self._touched
        if viewer.id in self._undoers:
            parts = [*parts, _UNDO]
        if sheet and sheet in self._sheets:
            parts = [*parts, ("sheet", sheet)]
        updates = [update for part in parts if (update := self._part(part, viewer))] if parts else []
        if self._sheets:
            updates = self._placed(updates, viewer)
        for change in self._entries:
            if update := self._entry(change, viewer):
                updates.append(update)
        return updates

    def _part(self, which: Key, viewer: Seat) -> Update | None:
        kind, key = which
        part, gm = PARTS[kind], viewer.gm
        owned, owns = part.own(self._before, key, viewer), part.own(self._after, key, viewer)
        if (audience := (which, gm, owned, owns)) not in self._by_standing:
            was, now = Standing(gm, owned), Standing(gm, owns)
            old, new = self._held[which], self._kept.views.setdefault(which, {})
            if was not in old:
                old[was] = part.view(self._before, key, was)
            if now not in new:
                new[now] = part.view(self._after, key, now)
            self._by_standing[audience] = self._difference(kind, key, old[was], new[now])
        return self._by_standing[audience]

    def _entry(self, change: Change, viewer: Seat) -> Update | None:
        before, after = change
        assert isinstance(after, Entry)
        # An erased entry has lost its author, so who held it must be asked of the old one.
        standing = entry_standing(before if isinstance(before, Entry) else after, viewer)
        if (audience := (after.id, standing)) not in self._by_standing:
            was = entry_view(before, standing) if isinstance(before, Entry) else None
            now = entry_view(after, entry_standing(after, viewer) if before else standing)
            self._by_standing[audience] = self._difference("entry", after.id, was, now)
        return self._by_standing[audience]

    def _difference(self, kind: str, key: str, was: View | None, now: View | None) -> Update | None:
        return None if was == now else self._shared(Update(kind, key, now, was is None, None, was))

    def _shared(self, update: Update) -> Update:
        """Audiences that see the same thing get the same object, and so one rendering."""
        seen = self._distinct.setdefault((update.kind, update.key), [])
        for other in seen:
            if other == update:
                return other
        seen.append(update)
        return update

    def _placed(self, updates: list[Update], viewer: Seat) -> list[Update]:
        """Say where characters go that have entered the viewer's roster, or moved in it."""
        entering = {u.key: u for u in updates if u.kind == "character" and u.view and self._enters(u)}
        if not entering:
            return updates
        placed = [u for u in updates if entering.get(u.key) is not u]
        placed += [self._shared(Update(u.kind, u.key, None, False)) for u in entering.values() if not u.new]
        # Each goes before one that was already there, since a page finds every target before it swaps any.
        arrivals, successor = [], None
        for key in reversed(roster(self._after, viewer)):
            if key in entering:
                arrivals.append(self._shared(Update("character", key, entering[key].view, True, successor)))
            else:
                successor = key
        return placed + arrivals[::-1]

    def _enters(self, update: Update) -> bool:
        return update.new or self._before.characters[update.key].npc != self._after.characters[update.key].npc
