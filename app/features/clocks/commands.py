"""The GM's commands for progress clocks."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.engine import Command, Seat, Transaction
from app.features.clocks.model import ProgressClock, Segments
from app.rules import Event, Id, Line, _

SHOWN = Event("clock.shown", "A clock: {name}, at {filled} of {segments}.")
PROGRESS = Event("clock.progress", "{name}: {filled} of {segments}.")
FULL = Event("clock.full", "{name}: the clock is full.")
EDITED = Event("clock.edited", "The clock {was} is now {name}, at {filled} of {segments}.")
HIDDEN = Event("clock.hidden", "The clock {name} is now secret.")
REMOVED = Event("clock.removed", "The clock {name} is gone.")


class ClockCommand(Command):
    gm_only = _("Only the GM can change a progress clock.")


class AddClock(ClockCommand):
    """Make a progress clock. The answer has `clock_id`."""

    label = _("New clock")
    type: Literal["add_clock"]
    name: Line
    segments: Segments = 4
    secret: bool = False

    def apply(self, tx: Transaction, actor: Seat) -> None:
        tx.put(clock := ProgressClock(*tx.id_and_position(), self.name, self.segments, secret=self.secret))
        _log(tx, SHOWN, clock)
        tx.answer["clock_id"] = clock.id


class TickClock(ClockCommand):
    """Fill in segments of a progress clock, or with a negative number empty them. It stops at empty and at full."""

    label = _("Tick")
    type: Literal["tick_clock"]
    clock: Id
    by: int = Field(1, title=_("Segments"), ge=-24, le=24)

    def apply(self, tx: Transaction, actor: Seat) -> None:
        clock = tx.table.get(ProgressClock, self.clock)
        if (filled := max(0, min(clock.filled + self.by, clock.segments))) != clock.filled:
            tx.put(clock := replace(clock, filled=filled))
            _log(tx, FULL if filled == clock.segments else PROGRESS, clock)


class EditClock(ClockCommand):
    """Rename or resize a progress clock, or show or hide it. Fields that are left out stay as they are."""

    label = _("Change to a clock")
    type: Literal["edit_clock"]
    clock: Id
    name: Line | None = None
    segments: Segments | None = None
    secret: bool | None = None

    def apply(self, tx: Transaction, actor: Seat) -> None:
        old = tx.table.get(ProgressClock, self.clock)
        filled = min(old.filled, self.segments or old.segments)
        if (new := replace(old, filled=filled, **self.given("name", "segments", "secret"))) != old:
            tx.put(new)
            if new.secret != old.secret:
                _log(tx, HIDDEN if new.secret else SHOWN, new)
            else:
                _log(tx, EDITED if new.name != old.name else PROGRESS, new, was=old.name)


class RemoveClock(ClockCommand):
    """Remove a progress clock."""

    label = _("Removed clock")
    type: Literal["remove_clock"]
    clock: Id

    def apply(self, tx: Transaction, actor: Seat) -> None:
        tx.drop(clock := tx.table.get(ProgressClock, self.clock))
        _log(tx, REMOVED, clock)


def _log(tx: Transaction, event: Event, clock: ProgressClock, **more: str) -> None:
    text = event(name=clock.name, filled=clock.filled, segments=clock.segments, **more)
    tx.notice(text, "gm" if clock.secret else "public")
    tx.undo_subject = clock.name
