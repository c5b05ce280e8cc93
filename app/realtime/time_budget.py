"""Sharing the event loop between tables that play and screens that want all of a table or a map."""

import asyncio
import time

SECONDS_A_PASS = 0.004
# Several, since the same work done back to back is quicker.
SCREENS_A_PASS = 6


class TimeBudget:
    def __init__(self) -> None:
        self._places = asyncio.Semaphore(SCREENS_A_PASS)
        self._opened: float | None = None

    def is_open(self) -> bool:
        """Until a moment after it was first asked in this pass of the loop."""
        now = time.monotonic()
        if self._opened is None:
            self._opened = now
            asyncio.get_running_loop().call_soon(self._reset)
        return now - self._opened < SECONDS_A_PASS

    async def turn(self) -> None:
        """In order of arrival."""
        async with self._places:
            await asyncio.sleep(0)
            while not self.is_open():  # noqa: ASYNC110 - it opens again with the next pass
                await asyncio.sleep(0)

    def _reset(self) -> None:
        self._opened = None
