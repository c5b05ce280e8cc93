"""Taps, notes and resumes of the X-Card's pause. Screens get them at once, and the database when it answers."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from cachetools import TTLCache

from app.engine import Table, Transaction, World, pause
from app.realtime.committer import Answer, Committer
from app.rules import BaseCommand, Refusal, Stale
from app.storage import Receipt, Store, Unavailable

UNATTENDED_SECONDS = 300
# Taps are never limited, so their memory is. If one is forgotten early, its resend only pauses the table again.
REMEMBERED_IDS, REMEMBERED_SECONDS = 1_000, 300


class PauseState(NamedTuple):
    id: str | None
    notes: tuple[str, ...]

    @classmethod
    def of(cls, table: Table) -> "PauseState":
        return cls(table.pause, table.pause_notes)


class UnstoredEdits:
    """Changes to the pause that are shown and not yet stored.

    They are kept as edits, and not as a state, because another process may store a tap or a note meanwhile.
    """

    def __init__(self) -> None:
        self.any = False
        self.receipts: list[Receipt] = []
        """The receipts of the resumes among the edits."""
        self._tap: str | None = None
        self._notes: set[str] = set()
        # The ids of pauses that may be in the database, and that a tap has replaced or a resume has lifted.
        # If one is forgotten, the table only stays paused.
        self._replaced: deque[str | None] = deque(maxlen=16)
        self._lifted: deque[str | None] = deque(maxlen=16)

    def add(self, before: PauseState, after: PauseState) -> None:
        self.any = True
        if after.id != before.id and self._tap is None:
            self._replaced.append(before.id)
        if after.id is None:
            self._lifted.extend(self._replaced)
            self._tap, self._notes = None, set()
        else:
            self._tap = self._tap if after.id == before.id else after.id
            self._notes |= {*after.notes} - {*before.notes}

    def applied_to(self, stored: Table) -> PauseState:
        """A resume lifts only a pause that this process's screens had shown."""
        if not self.any:
            return PauseState.of(stored)
        pause_id, notes = (None, ()) if stored.pause in self._lifted else PauseState.of(stored)
        pause_id = self._tap or pause_id
        return PauseState(pause_id, tuple(sorted({*notes, *self._notes})) if pause_id else ())

    def apply(self, tx: Transaction) -> None:
        if self._tap and self._tap not in self._replaced:
            self._replaced.append(self._tap)
        state = self.applied_to(tx.table)
        if state.id is None or (tx.table.pause and tx.table.pause in self._lifted):
            pause.resume(tx)
        tx.set_pause(*state)

    def apply_resume(self, tx: Transaction) -> None:
        if tx.table.pause not in (None, self._tap, *self._lifted):
            # No user reads this: the table just stays paused.
            raise Stale("Another process has stored a newer tap.")
        self.apply(tx)

    def clear(self) -> None:
        self.any, self._tap, self._notes = False, None, set()
        self._replaced.clear()
        self._lifted.clear()


class PauseController:
    """One table's pause. `shown` returns the table as screens have it, and `show` brings them up to date."""

    def __init__(
        self, committer: Committer, store: Store, world: World, shown: Callable[[], Table], show: Callable[[], None]
    ) -> None:
        self.unstored = UnstoredEdits()
        self._committer, self._store, self._world, self._shown, self._show = committer, store, world, shown, show
        self._attended_at = world.now()
        self._recent: TTLCache[str, bool] = TTLCache(REMEMBERED_IDS, REMEMBERED_SECONDS)
        """The ids of what was shown, so that a resent tap does not pause a table that has resumed."""
        self._received = 0

    def attend(self, at: int) -> None:
        """Restart the wait after which any seat may resume: a pause has begun, or a GM has acted openly."""
        self._attended_at = max(self._attended_at, at)

    def is_unattended(self, now: int) -> bool:
        return now - self._attended_at >= UNATTENDED_SECONDS

    def forget_old_ids(self) -> None:
        self._recent.expire()

    def tap(self, tap_id: str, note: str) -> None:
        self._show_once(tap_id, partial(pause.tap, note=note))

    async def add_note(self, note: pause.PauseNote) -> None:
        if self._shown().pause is None and self._store.shared:
            async with self._committer.lock:
                await self._committer.refresh()
        self._show_once(note.id, note.apply)

    async def resume(
        self, command: pause.Resume, run: Callable[[Transaction, BaseCommand], None], receipt: Receipt, max_wait: float
    ) -> Answer:
        """A resume is stored before it is shown, like any command, unless the database takes longer than `max_wait`."""
        key = f"\0{receipt.seat_id}\0{receipt.command_id}"
        # If it names no pause, it is meant for the one that is on now, and not for a tap that arrives while it waits.
        target, received = command.pause or self._shown().pause, self._received

        async def read_stored_pause() -> None:
            nonlocal target
            with suppress(Unavailable):
                stored = await self._store.pause(self._committer.table.campaign.id)
                target = stored if received == self._received else target

        def lift(tx: Transaction) -> None:
            run(tx, command.model_copy(update={"pause": target or "none"}))

        def show_unstored() -> None:
            with suppress(Refusal, Unavailable):
                if key not in self._recent:
                    self._show_once(key, lift)
                    self.unstored.receipts.append(receipt)

        may_be_behind = self._store.shared and not (command.pause or self.unstored.any)
        reading = asyncio.create_task(read_stored_pause()) if may_be_behind else None
        timer = asyncio.get_running_loop().call_later(max_wait, show_unstored)
        try:
            async with self._committer.lock:
                if reading:
                    await reading
                await self.store()
                answer = await self._committer.commit(lift, receipt)
        except Unavailable:
            show_unstored()
            raise
        finally:
            timer.cancel()
        self._remember(key)
        return answer

    async def store(self) -> None:
        """Commit the unstored edits. The caller holds the committer's lock."""
        edits, committer = self.unstored, self._committer
        while edits.any:
            if edits.receipts:
                with suppress(Stale):
                    await committer.commit(edits.apply_resume, edits.receipts[0])
                del edits.receipts[0]
            elif edits.applied_to(committer.table) != PauseState.of(committer.table):
                await committer.commit(edits.apply)
            else:
                edits.clear()

    def _show_once(self, key: str, apply: Callable[[Transaction], None]) -> None:
        if key not in self._recent:
            apply(tx := Transaction(self._shown(), self._world))
            self.unstored.add(PauseState.of(self._shown()), PauseState.of(tx.table))
            self._show()
        self._remember(key)

    def _remember(self, key: str) -> None:
        # A repeat is remembered afresh, since a page keeps resending for as long as an outage lasts.
        self._recent[key] = True
        self._received += 1
