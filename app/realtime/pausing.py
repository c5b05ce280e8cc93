"""Taps, notes and resumes: shown at once, and stored when the database lets them be."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from app.engine import Table, Transaction, World
from app.features.safety import tools as safety
from app.features.safety.commands import PauseNote, Resume
from app.realtime.committer import Answer, Committer
from app.realtime.pause import Pause, Shown
from app.realtime.taps import Taps
from app.rules import BaseCommand, Refusal, Stale
from app.storage import Receipt, Store, Unavailable


class Pausing:
    """`shown` gives the table as screens have it, and `show` brings them up to date."""

    def __init__(
        self, committer: Committer, store: Store, world: World, shown: Callable[[], Table], show: Callable[[], None]
    ) -> None:
        self.pause, self.taps = Pause(world.now()), Taps()
        self._committer, self._store, self._world, self._shown, self._show = committer, store, world, shown, show

    def tap(self, tap_id: str, note: str) -> None:
        self._show_once(tap_id, partial(safety.tap, note=note))

    async def note(self, note: PauseNote) -> Answer:
        if self._shown().pause is None and self._store.shared:
            async with self._committer.lock:
                await self._committer.refresh()
        self._show_once(note.id, note.apply)
        return await self.stored()

    async def resume(
        self, resume: Resume, decide: Callable[[Transaction, BaseCommand], None], receipt: Receipt, patience: float
    ) -> Answer:
        """Stored first like any command, unless the database keeps everyone waiting."""
        key = f"\0{receipt.seat_id}\0{receipt.command_id}"
        # With no guard it is meant for the pause as it is now, and not for a tap that arrives while it waits.
        guard, taps = resume.pause or self._shown().pause, self.taps.count

        async def find_guard() -> None:
            nonlocal guard
            with suppress(Unavailable):
                stored = await self._store.pause(self._committer.table.campaign.id)
                guard = stored if taps == self.taps.count else guard

        def lift(tx: Transaction) -> None:
            decide(tx, resume.model_copy(update={"pause": guard or "none"}))

        def show_anyway() -> None:
            with suppress(Refusal, Unavailable):
                if key not in self.taps:
                    self._show_once(key, lift)
                    self.pause.receipts.append(receipt)

        may_be_behind = self._store.shared and not (resume.pause or self.pause.unstored)
        finding = asyncio.create_task(find_guard()) if may_be_behind else None
        impatience = asyncio.get_running_loop().call_later(patience, show_anyway)
        try:
            async with self._committer.lock:
                if finding:
                    await finding
                await self.store()
                answer = await self._committer.commit(lift, receipt)
        except Unavailable:
            show_anyway()
            raise
        finally:
            impatience.cancel()
        self.taps.remember(key)
        return answer

    async def stored(self) -> Answer:
        async with self._committer.lock:
            await self.store()
        return {}

    async def store(self) -> None:
        """Hold the ledger's turn."""
        pause, committer = self.pause, self._committer
        while pause.unstored:
            if pause.receipts:
                with suppress(Stale):
                    await committer.commit(pause.apply_resume, pause.receipts[0])
                del pause.receipts[0]
            elif pause.over(committer.table) != Shown.of(committer.table):
                await committer.commit(pause.apply)
            else:
                pause.stored()

    def _show_once(self, key: str, decide: Callable[[Transaction], None]) -> None:
        if key not in self.taps:
            decide(tx := Transaction(self._shown(), self._world))
            self.pause.edit(Shown.of(self._shown()), Shown.of(tx.table))
            self._show()
        self.taps.remember(key)
