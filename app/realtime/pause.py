"""The pause as screens show it, which runs ahead of the database so that it never waits for one."""

from collections import deque
from typing import NamedTuple

from app.engine import Table, Transaction
from app.features.safety import tools as safety
from app.features.tracker import rounds
from app.rules import Stale
from app.storage import Receipt

UNATTENDED_SECONDS = 300


class Shown(NamedTuple):
    pause: str | None
    notes: tuple[str, ...]

    @classmethod
    def of(cls, table: Table) -> "Shown":
        return cls(table.pause, table.pause_notes)


class Pause:
    """What is unstored is kept as edits, since another process may store a tap or a note meanwhile."""

    def __init__(self, now: int) -> None:
        self.unstored = False
        self.receipts: list[Receipt] = []
        """Of resumes that were shown and are not yet stored."""
        self._tap: str | None = None
        self._notes: set[str] = set()
        # Pauses that may be in the database: those behind the one on the screens, and those that were resumed.
        # To forget one only means that the table stays paused.
        self._covered: deque[str | None] = deque(maxlen=16)
        self._lifted: deque[str | None] = deque(maxlen=16)
        self._attended = now

    def edit(self, before: Shown, after: Shown) -> None:
        self.unstored = True
        if after.pause != before.pause and self._tap is None:
            self._covered.append(before.pause)
        if after.pause is None:
            self._lifted.extend(self._covered)
            self._tap, self._notes = None, set()
        else:
            self._tap = self._tap if after.pause == before.pause else after.pause
            self._notes |= {*after.notes} - {*before.notes}

    def over(self, stored: Table) -> Shown:
        """A resume lifts only a pause that its screens had shown."""
        if not self.unstored:
            return Shown.of(stored)
        pause, notes = (None, ()) if stored.pause in self._lifted else Shown.of(stored)
        pause = self._tap or pause
        return Shown(pause, tuple(sorted({*notes, *self._notes})) if pause else ())

    def apply(self, tx: Transaction) -> None:
        if self._tap and self._tap not in self._covered:
            self._covered.append(self._tap)
        if tx.table.pause and tx.table.pause in self._lifted:
            safety.record_resume(tx)
        tx.set_pause(*self.over(tx.table))
        if tx.table.pause is None:
            rounds.restart_timer(tx)

    def apply_resume(self, tx: Transaction) -> None:
        if tx.table.pause not in (None, self._tap, *self._lifted):
            raise Stale("Another process has stored a newer tap.")
        self.apply(tx)

    def stored(self) -> None:
        self.unstored, self._tap, self._notes = False, None, set()
        self._covered.clear()
        self._lifted.clear()

    def attend(self, at: int) -> None:
        """A pause has begun, or a GM has done something that is not anonymous."""
        self._attended = max(self._attended, at)

    def is_unattended(self, now: int) -> bool:
        return now - self._attended >= UNATTENDED_SECONDS
