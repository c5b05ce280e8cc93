"""Limits the share of the event loop that goes to snapshots and whole feeds, so that tables can play meanwhile."""

import asyncio
import time

SECONDS_PER_PASS = 0.004
# Several, since the same work done back to back is quicker.
WAITERS_PER_PASS = 6


class TimeBudget:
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
