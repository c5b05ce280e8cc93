"""Making the present for screens that arrive. After an outage they all arrive at once."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from app.engine import Entry, Seat, Table
from app.engine.views.log import LogPages, log_page
from app.engine.views.table import table_view, view_for
from app.engine.views.viewer import View
from app.features.characters.model import Character
from app.features.journal.model import Page
from app.realtime.connection import Snapshot
from app.realtime.time_budget import TimeBudget
from app.storage import Store, Unavailable

PAGE = 50
# Somewhat more than a page, so that one read is enough even for a seat that may not see all of it.
SHARED_ENTRIES = 60
TABLES_KEPT = 50
# A table with more characters and pages than this is viewed in a thread.
LARGE = 150

T = TypeVar("T")
Reading = asyncio.Task[list[Entry] | None]
# Just one, since the event loop takes turns at the GIL with every thread that wants it.
_thread = ThreadPoolExecutor(1, "viewing")


class SnapshotLoader:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._readings: dict[str, tuple[Table, Reading, LogPages]] = {}
        self.time_budget = TimeBudget()

    async def log(self, stored: Table, seat: Seat, patience: float, urgent: Callable[[], bool]) -> View | None:
        """None if the database does not answer. One that is only busy is waited for, unless the screen is `urgent`."""
        reading, pages = self._shared_reading(stored)
        entries = await self._outcome(reading, patience, urgent)
        if entries is None:
            return None
        page = pages.of(entries, seat)
        if page["next"] or len(entries) < SHARED_ENTRIES:
            return page
        own = _reading(self._store.log.entries(stored.campaign.id, seat, stored.last_position, PAGE + 1))
        try:
            entries = await self._outcome(own, patience, urgent)
        finally:
            own.cancel()
        return None if entries is None else log_page(entries, seat, PAGE)

    async def present(self, table: Table, seat: Seat, sheet: str | None, log: View | None) -> Snapshot:
        def present() -> Snapshot:
            return Snapshot(table_view(table, seat), view_for(table, seat, "sheet", sheet) if sheet else None, log)

        # Whoever asked renders it, in the same turn.
        viewed = await viewing(table, present) if _is_large(table) else None
        await self.time_budget.wait()
        return viewed or present()

    def _shared_reading(self, stored: Table) -> tuple[Reading, LogPages]:
        """Every commit makes a new table, so what was read for this very one still holds."""
        key = stored.campaign.id
        table, reading, pages = self._readings.pop(key, (None, None, LogPages(PAGE)))
        if reading is None or table is not stored or (reading.done() and not _succeeded(reading)):
            reading = _reading(self._store.log.latest(key, stored.last_position, SHARED_ENTRIES))
            reading.add_done_callback(self._forget_oldest)
            pages = LogPages(PAGE)
        self._readings[key] = stored, reading, pages
        return reading, pages

    def _forget_oldest(self, _: Reading) -> None:
        while len(self._readings) > TABLES_KEPT and self._readings[oldest := next(iter(self._readings))][1].done():
            del self._readings[oldest]

    async def _outcome(self, reading: Reading, patience: float, urgent: Callable[[], bool]) -> list[Entry] | None:
        while not reading.done():
            answered = self._store.database.answered
            await asyncio.wait([reading], timeout=patience)
            if not reading.done() and (urgent() or answered == self._store.database.answered):
                return None
        return reading.result()


async def viewing(table: Table, look: Callable[[], T]) -> T:
    """For work that grows with the table."""
    return await asyncio.wrap_future(_thread.submit(look)) if _is_large(table) else look()


def _is_large(table: Table) -> bool:
    return len(table.all(Character)) + len(table.all(Page)) > LARGE


def _reading(read: Coroutine[Any, Any, list[Entry]]) -> Reading:
    async def attempt() -> list[Entry] | None:
        try:
            return await read
        except Unavailable:
            return None

    return asyncio.create_task(attempt())


def _succeeded(reading: Reading) -> bool:
    return not (reading.cancelled() or reading.exception() or reading.result() is None)
