"""`Transaction`, which collects what one command changes and logs. Nothing is stored unless the command succeeds."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from app.dice import Dice
from app.engine.fields import check_bounds
from app.engine.limits import Limits
from app.engine.log import Audience, Entry, Flag, Kind
from app.engine.model import Seat
from app.engine.records import Listed, Record
from app.engine.table import Table
from app.engine.undo.steps import UndoStep
from app.i18n import Text, _, dump
from app.rules import Refusal, Stale
from app.slow import slow_work

MANY_CHANGES = 50
"""An action that changes more records than this is worked out in a thread."""


@dataclass(frozen=True, slots=True)
class World:
    """The dice, ids, clock and settings that commands use. They are passed in so that commands stay pure."""

    dice: Dice
    new_id: Callable[[], str]
    new_token: Callable[[], str]
    now: Callable[[], int]
    limits: Limits
    exact_now: Callable[[], float] | None = None

    def now_ms(self) -> int:
        return round(1_000 * (self.exact_now or self.now)())


class Signature(NamedTuple):
    """The author of an old entry, whose seat may be gone."""

    id: str | None
    name: str | None


class Change(NamedTuple):
    """Two versions of a record. `before` is None for a new record, and `after` for a deleted one."""

    before: Record | None
    after: Record | None


@dataclass(frozen=True, slots=True)
class Outcome:
    """What a finished transaction hands over to be stored."""

    table: Table
    changes: tuple[Change, ...]
    answer: dict[str, Any]
    token: str | None
    """A new seat token. It is in the first answer only, and not in the receipt."""


class Transaction:
    def __init__(self, table: Table, world: World, subject: Entry | None = None) -> None:
        self.table = table
        """The table with the changes so far."""
        self.world = world
        self.subject = subject
        """The log entry that the command's `subject` names. The rest of the log is not in memory."""
        self.answer: dict[str, Any] = {}
        self.preview: dict[str, object] = {}
        """The `chance` of the move's roll and the `reasons` for it."""
        self.preview_reasons: Callable[[], list[str]] | None = None
        """Replaces `preview` for a roll with no single chance. It is slow, so only a preview calls it."""
        self.undo_subject = ""
        """The name that the Undo button adds to the command's label. A command about a character need not set it."""
        self.undoable = True
        """A command clears it for a change that the GM must not learn of, such as one to a private page."""
        self.token: str | None = None
        self.rolled = False
        self.unattended = False
        """Whether the pause has gone so long with no sign of a GM that anyone may resume."""
        self.changes: dict[str, Change] = {}
        self.flags: dict[str, dict[Flag, bool]] = {}
        """By entry id, the flags to set on earlier entries. The committer loads those and calls `apply_flags`."""
        self.turn_end: tuple[Table, int] | None = None
        """After a command that `ends_turn`: the table and the number of entries before the next turn began."""
        self._position = table.last_position

    def roll(self, sides: int) -> int:
        self.rolled = True
        return self.world.dice(sides)

    def id_and_position(self) -> tuple[str, int]:
        """The first two fields of a new record. Each call gives new ones."""
        self._position += 1
        return self.world.new_id(), self._position

    def put(self, record: Record) -> None:
        """Add a record, or replace the one with its id. If the kind is not `Listed`, any earlier one's id stays."""
        if not record.spec.loaded:
            self.changes[record.id] = Change(None, record)
            return
        if record.id not in self.table.all(kind := type(record)):
            if isinstance(record, Listed):
                self.require_room(kind, 1)
            elif earlier := self.table.one(kind):
                record = replace(record, id=earlier.id)
        record = record.with_unique_values(self.table)
        self._add_change(record, record)
        self.table = self.table.with_record(record)

    def require_room(self, kind: type[Record], more: int) -> None:
        """Refuse unless the campaign can hold `more` records of a kind. `put` checks this for each."""
        if len(self.table.all(kind)) + more > (limit := kind.spec.limit(self.world.limits)):
            raise Refusal(kind.spec.too_many(limit))

    def drop(self, record: Record, cascade: bool = True) -> None:
        """Delete a record. With `cascade`, the features' `on_delete` hooks run first."""
        if not record.spec.loaded:
            self.changes[record.id] = Change(record, None)
            return
        for hook in self.table.features.on_delete[type(record)] if cascade else ():
            hook(self, record)
        self._add_change(record, None)
        self.table = self.table.with_record(record, keep=False)

    def _add_change(self, record: Record, after: Record | None) -> None:
        if len(self.changes) > MANY_CHANGES:
            slow_work()
        earlier = self.changes.get(record.id)
        self.changes[record.id] = Change(earlier.before if earlier else self.table.find(type(record), record.id), after)

    def set_pause(self, pause: str | None, notes: tuple[str, ...] = ()) -> None:
        self.table = self.table._replace(pause=pause, pause_notes=notes)

    def log(self, kind: Kind, audience: Audience, author: Seat | Signature | None, text: str, **more: Any) -> None:
        """Add an entry. A marked text is stored as an event, and any other as it is."""
        signed = (author.id, author.name) if author else (None, None)
        stored = ("", dump(text)) if isinstance(text, Text) else (text, None)
        if seat := author and self.table.seats.get(author.id or ""):
            more["colour"] = seat.colour
        entry = Entry(*self.id_and_position(), self.world.now(), kind, audience, *signed, *stored, **more)
        self.changes[entry.id] = Change(None, entry)

    def log_for(
        self, witnesses: Collection[str] | None, kind: Kind, author: Seat | Signature | None, text: str, **more: Any
    ) -> None:
        """Add an entry for the GMs, its author and the seats with these ids. With None it is public."""
        if witnesses is None:
            self.log(kind, "public", author, text, **more)
        elif seats := [seat for seat in self.table.seats.values() if seat.id in witnesses]:
            ids, names = " ".join(seat.id for seat in seats), ", ".join(seat.name for seat in seats)
            self.log(kind, "witnesses", author, text, recipient_id=ids, recipient=names, **more)
        else:
            self.log(kind, "gm", author, text, **more)

    def notice(self, text: str, audience: Audience = "public") -> None:
        self.log("notice", audience, None, text)

    def rewrite(self, before: Entry | None, after: Entry) -> None:
        """Replace a log entry. `before` is None for one that this transaction added."""
        self.changes[after.id] = Change(before, after)

    @property
    def entries(self) -> list[Entry]:
        """The log entries that this transaction has added."""
        return [after for before, after in self.changes.values() if before is None and isinstance(after, Entry)]

    def adopt_log(self, trial: "Transaction") -> None:
        """Take the entries and the answer of a transaction on a copy of this table."""
        self.changes |= {entry.id: Change(None, entry) for entry in trial.entries}
        self.answer |= trial.answer
        self.rolled |= trial.rolled
        self._position = max(self._position, trial._position)

    def flag(self, entry_id: str, flag: Flag, value: bool) -> None:
        self.flags.setdefault(entry_id, {})[flag] = value

    def apply_flags(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            flags: dict[Any, Any] = self.flags[entry.id]
            if entry.amended and flags.get("amended"):
                raise Stale(_("That roll has been amended in another way since."))
            if not entry.is_erased:
                self.rewrite(entry, replace(entry, **flags))

    def outcome(self) -> Outcome:
        changes = tuple(change for change in self.changes.values() if change.before != change.after)
        for before, after in changes:
            # The log and undo steps are left out for speed: their values were checked on their way in.
            if after and not isinstance(after, Entry | UndoStep):
                check_bounds(before, after, self.world.limits)
        return Outcome(self.table._replace(last_position=self._position), changes, self.answer, self.token)
