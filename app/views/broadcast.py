"""What one change to a table means for each viewer: the parts whose views differ before and after."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field

from app.table import Act, Ask, Campaign, Change, Character, Encounter, Entry, Memory, Safety, Seat, Table, Task
from app.views import journal, maps
from app.views.characters import roster, summary
from app.views.log import entry_standing, entry_view
from app.views.standing import View
from app.views.table import PARTS

_FOLLOWERS: dict[type, tuple[str, ...]] = {
    Campaign: ("campaign", "clock", "encounter"),
    Character: ("asks", "undo"),
    Encounter: ("encounter", "undo"),
    Memory: ("encounter",),
    Safety: ("safety",),
    Ask: ("asks",),
    Task: ("tasks",),
    Act: ("undo",),
}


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


class Broadcast:
    def __init__(self, before: Table, after: Table, changes: Sequence[Change] = ()) -> None:
        self._before, self._after = before, after
        # In a fixed order: which change came first may depend on a secret.
        self._touched = dict.fromkeys(sorted(_touched(before, after, changes)))
        self._entries = [change for change in changes if isinstance(change.after, Entry)]
        self._all_sheets = (
            before.seats is not after.seats
            or before.notes is not after.notes
            or before.campaign.house_rules != after.campaign.house_rules
        )
        self.map = maps.MapChanges(before, after, changes)
        self._by_standing: dict[Hashable, Update | None] = {}
        self._distinct: dict[Hashable, list[Update]] = {}

    def updates(self, viewer: Seat, sheet: str | None = None) -> list[Update]:
        """For a viewer whose own seat did not change, with the id of the sheet that they have open."""
        parts = list(self._touched)
        if sheet and (self._all_sheets or ("character", sheet) in self._touched):
            parts.append(("sheet", sheet))
        updates = [update for kind, key in parts if (update := self._part(kind, key, viewer))]
        if updates:
            updates = self._placed(updates, viewer)
        return updates + [update for change in self._entries if (update := self._entry(change, viewer))]

    def _part(self, kind: str, key: str, viewer: Seat) -> Update | None:
        part = PARTS[kind]
        was, now = part.standing(self._before, key, viewer), part.standing(self._after, key, viewer)
        if (audience := (kind, key, was, now)) not in self._by_standing:
            views = part.view(self._before, key, was), part.view(self._after, key, now)
            self._by_standing[audience] = self._difference(kind, key, *views)
        return self._by_standing[audience]

    def _entry(self, change: Change, viewer: Seat) -> Update | None:
        before, after = change
        assert isinstance(after, Entry)
        # An erased entry has lost its author, so who held it must be asked of the old one.
        standing = entry_standing(before if isinstance(before, Entry) else after, viewer)
        if (audience := (after.id, standing)) not in self._by_standing:
            was = entry_view(before, standing) if isinstance(before, Entry) else None
            now = entry_view(after, entry_standing(after, viewer))
            self._by_standing[audience] = self._difference("entry", after.id, was, now)
        return self._by_standing[audience]

    def _difference(self, kind: str, key: str, was: View | None, now: View | None) -> Update | None:
        return None if was == now else self._shared(Update(kind, key, now, new=was is None, was=was))

    def _shared(self, update: Update) -> Update:
        """Audiences that see the same thing get the same object, and so one rendering."""
        seen = self._distinct.setdefault((update.kind, update.key), [])
        if update not in seen:
            seen.append(update)
        return seen[seen.index(update)]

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


def _touched(before: Table, after: Table, changes: Sequence[Change]) -> Iterator[tuple[str, str]]:
    """The parts that may look different. Naming too many costs only time."""
    if (before.pause, before.pause_notes, before.unattended) != (after.pause, after.pause_notes, after.unattended):
        yield "pause", ""
    if before.here is not after.here:
        yield from (("seat", seat) for seat in sorted(before.here ^ after.here))
    for change in changes:
        record = change.after or change.before
        for followers in (_FOLLOWERS, journal.FOLLOWERS, maps.FOLLOWERS):
            yield from ((kind, "") for kind in followers.get(type(record), ()))
        match record:
            case Seat():
                yield "seat", record.id
                yield from (("character", c.id) for c in after.characters.values() if c.played_by(record))
            case Character():
                yield "character", record.id
                if after.encounter and (
                    record.id == after.encounter.active or _figure(change.before) != _figure(change.after)
                ):
                    yield "encounter", ""
            case Encounter():
                yield from (("character", key) for key in sorted({*_members(before)} ^ {*_members(after)}))
            case Act(ended_turn=True):
                yield "encounter", ""


def _figure(character: object) -> object:
    """All that the tracker takes from a character who is not acting."""
    if not isinstance(character, Character):
        return None
    return summary(character, insider=True), character.owner_id, character.borrower_id, character.sheet.takes_turns


def _members(table: Table) -> tuple[str, ...]:
    return table.encounter.members if table.encounter else ()
