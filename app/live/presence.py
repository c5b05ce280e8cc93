"""Who is shown as here. It lags on purpose: a phone that wakes to tap the X-Card must not be seen to."""

import asyncio
import random
from collections import Counter
from collections.abc import Callable

ABSENCE_SECONDS = 10.0
RETURN_SECONDS = (2.0, 5.0)


class Presence:
    def __init__(self, frozen: Callable[[], bool], changed: Callable[[], None]) -> None:
        self.here: frozenset[str] = frozenset()
        self._frozen, self._changed = frozen, changed
        self._connections: Counter[str] = Counter()
        self._timers: dict[str, asyncio.TimerHandle] = {}

    def seated(self, seat_id: str) -> None:
        """Someone who has only just joined has nothing to hide."""
        self.here |= {seat_id}
        self._settle_in(ABSENCE_SECONDS, seat_id)

    def arrive(self, seat_id: str) -> None:
        self._connections[seat_id] += 1
        if self._connections[seat_id] == 1:
            self._settle_soon(seat_id)

    def leave(self, seat_id: str) -> None:
        self._connections[seat_id] -= 1
        if not self._connections[seat_id]:
            del self._connections[seat_id]
            self._settle_in(ABSENCE_SECONDS, seat_id)

    def _settle_soon(self, seat_id: str) -> None:
        self._settle_in(random.SystemRandom().uniform(*RETURN_SECONDS), seat_id)

    def _settle_in(self, seconds: float, seat_id: str) -> None:
        if timer := self._timers.get(seat_id):
            timer.cancel()
        self._timers[seat_id] = asyncio.get_running_loop().call_later(seconds, self._settle, seat_id)

    def _settle(self, seat_id: str) -> None:
        del self._timers[seat_id]
        if (seat_id in self._connections) == (seat_id in self.here):
            return
        if self._frozen():
            self._settle_soon(seat_id)
        else:
            self.here ^= {seat_id}
            self._changed()

    def stop(self) -> None:
        for timer in self._timers.values():
            timer.cancel()
