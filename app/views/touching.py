"""The parts that may look different after a change. Naming too many costs only time."""

from collections.abc import Iterator, Sequence

from app.table import Act, Ask, Campaign, Change, Character, Encounter, Memory, Safety, Seat, Table, Task
from app.table.maps.records import Showing, Token
from app.views import journal, maps
from app.views.characters import summary

Key = tuple[str, str]
"""A part's kind, and the id of what it shows if there are many."""

_OWN: dict[type, tuple[str, ...]] = {
    Campaign: ("campaign", "clock", "encounter"),
    Character: ("asks",),
    Encounter: ("encounter",),
    Memory: ("encounter",),
    Safety: ("safety",),
    Ask: ("asks", "encounter"),
    Task: ("tasks",),
}
_FOLLOWERS = {
    kind: [(part, "") for followers in (_OWN, journal.FOLLOWERS, maps.FOLLOWERS) for part in followers.get(kind, ())]
    for kind in _OWN | journal.FOLLOWERS | maps.FOLLOWERS
}
# All that `history` asks of other records before it lets a player undo.
_UNDO_RESTS_ON: dict[type, tuple[str, ...]] = {
    Character: ("owner_id", "borrower_id"),
    Encounter: ("members",),
    Token: ("hidden",),
    Showing: ("scene",),
}


def touched(before: Table, after: Table, changes: Sequence[Change]) -> Iterator[Key]:
    if (before.pause, before.pause_notes, before.unattended) != (after.pause, after.pause_notes, after.unattended):
        yield "pause", ""
    if before.here is not after.here:
        yield from (("seat", seat) for seat in before.here ^ after.here)
    yield from ((part, "") for part in journal.touched(before, after))
    for old, new in changes:
        record = new or old
        for part in _FOLLOWERS.get(type(record), ()):
            if part != ("asks", "") or before.asks or after.asks:
                yield part
        match record:
            case Seat():
                yield "seat", record.id
                yield from (("character", c.id) for c in after.characters.values() if c.played_by(record))
            case Character():
                yield "character", record.id
                if after.encounter and (record.id == after.encounter.active or _figure(old) != _figure(new)):
                    yield "encounter", ""
            case Encounter() if _members(before) != _members(after):
                yield from (("character", key) for key in {*_members(before)} ^ {*_members(after)})
            case Act() if before.acts.last_turn is not after.acts.last_turn:
                yield "encounter", ""


def undoers(table: Table, changes: Sequence[Change]) -> set[str | None]:
    """The seats whose Undo or Redo may have changed."""
    seats: set[str | None] = set()
    for old, new in changes:
        for act in (old, new):
            if isinstance(act, Act):
                seats |= {act.seat_id, act.undone_by}
        for name in _UNDO_RESTS_ON.get(type(new or old), ()):
            if old is None or new is None or getattr(old, name) != getattr(new, name):
                return set(table.seats)
    return seats and seats | {seat.id for seat in table.seats.values() if seat.gm}


def _figure(character: object) -> object:
    """All that the tracker takes from a character who is not acting."""
    if not isinstance(character, Character):
        return None
    standing = character.owner_id, character.borrower_id, character.is_able, character.in_peril
    return summary(character, insider=True), standing


def _members(table: Table) -> tuple[str, ...]:
    return table.encounter.members if table.encounter else ()
