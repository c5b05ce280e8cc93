"""Making snapshots for screens that connect. After an outage they all connect at once."""

import asyncio
import time
from collections.abc import Awaitable, Callable

from cachetools import TTLCache

from app.engine import Entry, Seat, Table
from app.engine.views.cache import ViewCache
from app.engine.views.declarations import Opened
from app.engine.views.log import LogPage, LogPages, log_page
from app.engine.views.table import detail_views, merged, view_values
from app.realtime.connection import Snapshot
from app.realtime.offload import VIEW_POOL, offload
from app.slow import must_be_quick
from app.storage import Store, Unavailable

PAGE = 50
# Somewhat more than a page, so that one read is enough even for a seat that may not see all of it.
SHARED_ENTRIES = 60
READS_KEPT, READ_SECONDS = 1_000, 10
SECONDS_PER_PASS = 0.004
# Several, since the same work done back to back is quicker.
WAITERS_PER_PASS = 6

LogRead = asyncio.Task[list[Entry] | None]
"""Its result is None if the database is down."""


class SnapshotLoader:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.time_budget = TimeBudget()
        self.log_reads: TTLCache[tuple[str, int], tuple[LogRead, LogPages]] = TTLCache(READS_KEPT, READ_SECONDS)
        """By campaign and revision, so that screens which connect together share one read."""

    async def log(
        self, stored: Table, revision: int, seat: Seat, max_wait: float, is_urgent: Callable[[], bool]
    ) -> LogPage | None:
        """None if the database is silent for `max_wait`. If it is only busy, wait on, unless the screen is urgent."""
        shared, pages = self._shared_read(stored, revision)
        if (entries := await self._result(shared, max_wait, is_urgent)) is None:
            return None
        page = pages.page_for(entries, seat)
        if page["next"] or len(entries) < SHARED_ENTRIES:
            return page
        own = _start(self._store.log.entries(stored.campaign.id, seat, stored.last_position, PAGE + 1))
        try:
            entries = await self._result(own, max_wait, is_urgent)
        finally:
            own.cancel()
        return None if entries is None else log_page(entries, seat, PAGE)

    async def snapshot(
        self, table: Table, seat: Seat, opened: Opened, log: LogPage | None, cache: ViewCache
    ) -> Snapshot:
        """Returns in a pass of the loop that has time left, in which the caller renders it."""

        def project() -> tuple[Snapshot, bool]:
            values, details = view_values(table, seat, cache), detail_views(table, seat, opened, cache)
            return Snapshot(merged(table, seat, values), values, details, log), must_be_quick()

        await self.time_budget.wait()
        snapshot, in_this_pass = await offload(project, pool=VIEW_POOL)
        if not in_this_pass:
            await self.time_budget.wait()
        return snapshot

    def _shared_read(self, stored: Table, revision: int) -> tuple[LogRead, LogPages]:
        found = self.log_reads.get(key := (stored.campaign.id, revision))
        if found is None or _has_failed(found[0]):
            read = _start(self._store.log.latest(stored.campaign.id, stored.last_position, SHARED_ENTRIES))
            found = self.log_reads[key] = read, LogPages(PAGE)
        return found

    async def _result(self, read: LogRead, max_wait: float, is_urgent: Callable[[], bool]) -> list[Entry] | None:
        while not read.done():
            answered = self._store.database.answered
            await asyncio.wait([read], timeout=max_wait)
            if not read.done() and (is_urgent() or answered == self._store.database.answered):
                return None
        return read.result()


def _start(read: Awaitable[list[Entry]]) -> LogRead:
    async def attempt() -> list[Entry] | None:
        try:
            return await read
        except Unavailable:
            return None

    return asyncio.create_task(attempt())


def _has_failed(read: LogRead) -> bool:
    return read.done() and (read.cancelled() or read.exception() is not None or read.result() is None)


class TimeBudget:
    """Limits the share of the event loop that goes to snapshots and whole feeds, so that tables can play on."""

    def __init__(self) -> None:
        self._queue = asyncio.Semaphore(WAITERS_PER_PASS)
        self._started: float | None = None

    async def wait(self) -> None:
        """Wait, in order of arrival, for a pass of the loop that has time left."""
        async with self._queue:
            await asyncio.sleep(0)
            while not self.has_time():  # noqa: ASYNC110 - the next pass has time again
                await asyncio.sleep(0)

    def has_time(self) -> bool:
        """The clock starts at the first call in each pass of the loop."""
        now = time.monotonic()
        if self._started is None:
            self._started = now
            asyncio.get_running_loop().call_soon(self._reset)
        return now - self._started < SECONDS_PER_PASS

    def _reset(self) -> None:
        self._started = None
