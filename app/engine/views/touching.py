"""The parts that may look different after a change. Naming too many costs only time."""

from collections.abc import Iterator, Sequence

from app.engine.model import Campaign, Seat
from app.engine.table import Table
from app.engine.transaction import Change
from app.engine.undo.steps import UndoStep
from app.features.characters.model import Character
from app.features.characters.views import summary
from app.features.encounters.model import Encounter
from app.features.journal import views as journal
from app.features.maps import views as maps
from app.features.maps.model import ShownScene, Token
from app.features.rolls.model import RollRequest, Task
from app.features.safety.model import Safety
from app.features.tracker.model import TurnRolls

Key = tuple[str, str]
"""A part's kind, and the id of what it shows if there are many."""

_OWN: dict[type, tuple[str, ...]] = {
    Campaign: ("campaign", "clock", "encounter"),
    Character: ("asks",),
    Encounter: ("encounter",),
    TurnRolls: ("encounter",),
    Safety: ("safety",),
    RollRequest: ("asks", "encounter"),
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
    ShownScene: ("scene",),
}


def touched(before: Table, after: Table, changes: Sequence[Change]) -> Iterator[Key]:
    if (before.pause, before.pause_notes, before.unattended) != (after.pause, after.pause_notes, after.unattended):
        yield "pause", ""
    if before.here is not after.here:
        yield from (("seat", seat) for seat in before.here ^ after.here)
    yield from ((part, "") for part in journal.touched(before, after))
    encounter = after.one(Encounter)
    for old, new in changes:
        record = new or old
        for part in _FOLLOWERS.get(type(record), ()):
            if part != ("asks", "") or before.all(RollRequest) or after.all(RollRequest):
                yield part
        match record:
            case Seat():
                yield "seat", record.id
                yield from (("character", c.id) for c in after.all(Character).values() if c.played_by(record))
            case Character():
                yield "character", record.id
                if encounter and (record.id == encounter.active or _figure(old) != _figure(new)):
                    yield "encounter", ""
            case Encounter() if _members(before) != _members(after):
                yield from (("character", key) for key in {*_members(before)} ^ {*_members(after)})
            case UndoStep() if before.history.last_turn is not after.history.last_turn:
                yield "encounter", ""


def undoers(table: Table, changes: Sequence[Change]) -> set[str | None]:
    """The seats whose Undo or Redo may have changed."""
    seats: set[str | None] = set()
    for old, new in changes:
        for act in (old, new):
            if isinstance(act, UndoStep):
                seats |= {act.seat_id, act.undone_by}
        for name in _UNDO_RESTS_ON.get(type(new or old), ()):
            if old is None or new is None or getattr(old, name) != getattr(new, name):
                return set(table.seats)
    return seats and seats | {seat.id for seat in table.seats.values() if seat.gm}


def _figure(character: object) -> object:
    """All that the tracker takes from a character who is not acting."""
    if not isinstance(character, Character):
        return None
    role = character.owner_id, character.borrower_id, character.is_able, character.in_peril
    return summary(character, insider=True), role


def _members(table: Table) -> tuple[str, ...]:
    encounter = table.one(Encounter)
    return encounter.members if encounter else ()
