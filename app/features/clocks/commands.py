"""The GM's commands for progress clocks."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.engine import Command, Seat, Transaction
from app.features.clocks.model import Filled, ProgressClock, Segments
from app.rules import Event, Id, Line, _

PROGRESS = Event("clock.progress", "{name}: {filled} of {segments}.")
FULL = Event("clock.full", "{name}: the clock is full.")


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
        clock = ProgressClock(*tx.stamp(), self.name, self.segments, secret=self.secret)
        _put_and_log(tx, clock)
        tx.answer["clock_id"] = clock.id


class EditClock(ClockCommand):
    """Tick a progress clock, rename or resize it, or show or hide it. Fields that are left out stay as they are."""

    label = _("Change to a clock")
    type: Literal["edit_clock"]
    clock: Id
    filled: Filled | None = Field(None, description="How many segments are filled afterwards.")
    name: Line | None = None
    segments: Segments | None = None
    secret: bool | None = None

    def apply(self, tx: Transaction, actor: Seat) -> None:
        clock = tx.table.get(ProgressClock, self.clock)
        given = self.given("filled", "name", "segments", "secret")
        edited = replace(clock, **{"filled": min(clock.filled, self.segments or clock.segments), **given})
        if edited != clock:
            _put_and_log(tx, edited)


class RemoveClock(ClockCommand):
    """Remove a progress clock."""

    label = _("Removed clock")
    type: Literal["remove_clock"]
    clock: Id

    def apply(self, tx: Transaction, actor: Seat) -> None:
        tx.drop(tx.table.get(ProgressClock, self.clock))


def _put_and_log(tx: Transaction, clock: ProgressClock) -> None:
    tx.put(clock)
    progress = PROGRESS(name=clock.name, filled=clock.filled, segments=clock.segments)
    tx.notice(FULL(name=clock.name) if clock.filled == clock.segments else progress, "gm" if clock.secret else "public")
