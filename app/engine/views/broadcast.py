"""What one change to a table means for each viewer: the values that differ before and after."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from app.engine.log import Entry
from app.engine.model import Seat
from app.engine.records import Record
from app.engine.table import Table
from app.engine.transaction import Change
from app.engine.views.cache import ViewCache
from app.engine.views.declarations import BaseView, ListView, Opened, Source, Value
from app.engine.views.log import entry_view, parties
from app.engine.views.viewer import Owners, ViewerRole
from app.i18n import current_language

T = TypeVar("T")
Args = TypeVarTuple("Args")
ByRole = Mapping[ViewerRole, Value | None]


@dataclass(slots=True, eq=False)
class Update:
    """A view's value as it now is, or None if it is gone. A `new` item goes `before` another of its list, or last."""

    kind: str
    key: str
    view: Value | None
    new: bool
    before: str | None = None
    was: Value | None = None
    """The value that the viewer has now, for an encoder that sends less than the whole."""
    _renderings: dict[Hashable, bytes] = field(default_factory=dict)

    def rendering(self, encoding: Hashable, render: Callable[["Update"], bytes], has_words: bool = True) -> bytes:
        """Render it once for each encoding and language, however many viewers get it."""
        if (text := self._renderings.get(key := (encoding, has_words and current_language()))) is None:
            text = self._renderings[key] = render(self)
        return text


class Version(NamedTuple):
    """One item, either before or after a change."""

    owners: Owners
    project: Callable[[ViewerRole], Value | None]


class Difference:
    """How one item changed. It is projected and compared once for each role, and only if a viewer has that role."""

    __slots__ = ("_cache", "_distinct", "_key", "_kind", "_new", "_old", "_sent", "_updates", "values")

    def __init__(self, kind: str, key: str, old: Version, new: Version, cache: ViewCache, sent: ByRole) -> None:
        """`sent` has the values before the change that need not be projected again."""
        self._kind, self._key, self._old, self._new, self._cache, self._sent = kind, key, old, new, cache, sent
        self.values: dict[ViewerRole, Value | None] = {}
        self._updates: dict[Hashable, Update | None] = {}
        self._distinct: list[Update] = []

    @property
    def owners(self) -> set[str | None]:
        return {*self._old.owners, *self._new.owners}

    def update(self, seat_id: str, gm: bool, display: bool = False) -> Update | None:
        """None if this viewer sees no difference."""
        owned, owns = self._old.owners.get(seat_id, ()), self._new.owners.get(seat_id, ())
        if (roles := (gm, owned, owns, display)) not in self._updates:
            role = ViewerRole(gm, owned, display, self._cache)
            was = self._sent[role] if role in self._sent else self._old.project(role)
            role = role if owns == owned else ViewerRole(gm, owns, display, self._cache)
            now = self.values[role] = self._new.project(role)
            self._updates[roles] = None if was == now else self.shared(now, was is None, None, was)
        return self._updates[roles]

    def shared(self, view: Value | None, new: bool, before: str | None = None, was: Value | None = None) -> Update:
        """Roles that see the same thing get the same `Update`, and so share its rendering."""
        for other in self._distinct:
            if (other.new, other.before, other.view, other.was) == (new, before, view, was):
                return other
        self._distinct.append(update := Update(self._kind, self._key, view, new, before, was))
        return update


Keys = dict[str, Difference | None]
"""The affected keys of one view, each with its difference once a viewer has needed that."""


class Broadcast:
    """Works out each viewer's updates for one change when they are asked for, and shares the work between viewers."""

    def __init__(
        self, before: Table, after: Table, changes: Sequence[Change] = (), cache: ViewCache | None = None
    ) -> None:
        self.before, self.after, self.cache = before, after, cache or ViewCache()
        self.changes = _by_source(before, after, changes)
        self._affected = _affected(before, after, self.changes)
        self._entries = [self._entry(old, new) for old, new in changes if type(new) is Entry]
        self._results: dict[Hashable, Any] = {}

    def once(self, key: Hashable, work: Callable[[*Args], T], *args: *Args) -> T:
        """The result of `work`, shared by all who ask this broadcast with the same key."""
        if key not in self._results:
            self._results[key] = work(*args)
        result: T = self._results[key]
        return result

    def updates(self, seat: Seat, opened: Opened) -> list[Update]:
        """What to send a connection whose own seat did not change."""
        updates = []
        for view, keys in self._affected:
            found = []
            for key in view.keys_for(seat, opened, keys):
                if update := (keys[key] or self._compare(view, key, keys)).update(seat.id, seat.gm, seat.display):
                    found.append(update)
            updates += self._placed(view, keys, found, seat) if found and isinstance(view, ListView) else found
        return updates + [update for entry in self._entries if (update := entry.update(seat.id, seat.gm))]

    def mark_sent(self) -> None:
        """Call it once every connection has this change. The next change is then compared with these values."""
        sent = self.cache.sent
        for view, keys in self._affected:
            for key, difference in keys.items():
                if difference and any(difference.values.values()):
                    sent[view.name, key] = difference.values
                else:
                    sent.pop((view.name, key), None)
        # A `SeatView` is given its seat without declaring that it reads it.
        if Seat in self.changes:
            sent.clear()

    def _compare(self, view: BaseView, key: str, keys: Keys) -> Difference:
        old = Version(view.owners_of(self.before, key), partial(view.value, self.before, key))
        new = Version(view.owners_of(self.after, key), partial(view.value, self.after, key))
        sent = self.cache.sent.get((view.name, key), {})
        difference = keys[key] = Difference(view.name, key if view.has_ids else "", old, new, self.cache, sent)
        return difference

    def _entry(self, before: Record | None, after: Entry) -> Difference:
        old = Version({}, lambda role: None)
        if isinstance(before, Entry):
            old = Version(parties(before), partial(entry_view, before))
        return Difference("entry", after.id, old, Version(parties(after), partial(entry_view, after)), self.cache, {})

    def _placed(self, view: ListView[Any], keys: Keys, updates: list[Update], seat: Seat) -> list[Update]:
        """Give a place to each item that has entered the viewer's list. One that has moved leaves and enters again."""
        entering = {u.key: u for u in updates if u.view and (u.new or view.has_moved(self.before, self.after, u.key))}
        if not entering:
            return updates
        placed, waiting = [update for update in updates if update.key not in entering], []
        differences = {key: keys[key] or self._compare(view, key, keys) for key in entering}
        placed += [differences[key].shared(None, False) for key, update in entering.items() if not update.new]
        hidden: set[str] = self.once((view, seat.gm, seat.display), set)
        # Each goes before an item that was already there, since a page finds every target before it swaps any.
        for key in [*self.once(view, view.ordered, self.after), None]:
            if key in entering:
                waiting.append(entering[key])
            elif waiting and key not in hidden and (key is None or self._is_listed(view, key, seat, hidden)):
                placed += [differences[update.key].shared(update.view, True, key) for update in waiting]
                waiting = []
        return placed

    def _is_listed(self, view: BaseView, key: str, seat: Seat, hidden: set[str]) -> bool:
        """An unlisted item that nobody owns is added to `hidden`, so that other seats can skip it."""
        owners = view.owners_of(self.after, key)
        value = view.value(self.after, key, ViewerRole(seat.gm, owners.get(seat.id, ()), seat.display, self.cache))
        if value is None and not any(owners):
            hidden.add(key)
        return value is not None


def _by_source(before: Table, after: Table, changes: Sequence[Change]) -> dict[Source, list[Change]]:
    sources: dict[Source, list[Change]] = {Record: list(changes)}
    for change in changes:
        if record := change.after or change.before:
            sources.setdefault(type(record), []).append(change)
    if (before.pause, before.pause_notes, before.unattended) != (after.pause, after.pause_notes, after.unattended):
        sources["pause"] = []
    if before.here != after.here:
        sources["here"] = []
    return sources


def _affected(before: Table, after: Table, changes: dict[Source, list[Change]]) -> list[tuple[BaseView, Keys]]:
    """The keys that may have a new value. They are sorted, since the order of the changes may depend on a secret."""
    found: dict[str, set[str]] = {}
    for source, changed in changes.items():
        for view, affected in after.features.readers.get(source, ()):
            if keys := affected(before, after, changed):
                every: Iterable[str] = (*view.keys(before), *view.keys(after)) if keys is True else keys
                found.setdefault(view.name, set()).update(every)
    return [(after.features.views[name], dict.fromkeys(sorted(found[name]))) for name in sorted(found)]
