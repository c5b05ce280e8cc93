"""Who is shown as here. It lags on purpose: a phone that wakes to tap the X-Card must not be seen to."""

import asyncio
import random
from collections import Counter
from collections.abc import Callable

ABSENCE_SECONDS = 10.0
RETURN_SECONDS = (2.0, 5.0)
_ELSEWHERE = ""
_chance = random.SystemRandom()


class Presence:
    """Other processes are told only what has already lagged, so they learn no more than a screen does."""

    def __init__(
        self,
        elsewhere: frozenset[str],
        frozen: Callable[[], bool],
        changed: Callable[[], None],
        tell: Callable[[frozenset[str]], None],
    ) -> None:
        self.here = self._elsewhere = elsewhere
        self.connections: Counter[str] = Counter()
        self._own: frozenset[str] = frozenset()
        self._frozen, self._changed, self._tell = frozen, changed, tell
        self._timers: dict[str, asyncio.TimerHandle] = {}

    def seated(self, seat_id: str) -> None:
        """Someone who has only just joined has nothing to hide."""
        self._own |= {seat_id}
        self.here |= {seat_id}
        self._tell(self._own)
        self._after(ABSENCE_SECONDS, seat_id, self._settle)

    def arrive(self, seat_id: str) -> None:
        self.connections[seat_id] += 1
        if self.connections[seat_id] == 1:
            self._after(_soon(), seat_id, self._settle)

    def leave(self, seat_id: str) -> None:
        self.connections[seat_id] -= 1
        if not self.connections[seat_id]:
            del self.connections[seat_id]
            self._after(ABSENCE_SECONDS, seat_id, self._settle)

    def hear(self, elsewhere: frozenset[str]) -> None:
        self._elsewhere = elsewhere
        self._show()

    def stop(self) -> None:
        for timer in self._timers.values():
            timer.cancel()

    def _settle(self, seat_id: str) -> None:
        if (seat_id in self.connections) == (seat_id in self._own):
            return
        if self._frozen():
            self._after(_soon(), seat_id, self._settle if seat_id in self.connections else self._linger)
        else:
            self._own ^= {seat_id}
            self._tell(self._own)
            self._show()

    def _linger(self, seat_id: str) -> None:
        """Whoever moved to another process during a pause must show there before they go from here."""
        if self._frozen():
            self._after(_soon(), seat_id, self._linger)
        else:
            self._after(ABSENCE_SECONDS, seat_id, self._settle)

    def _show(self, _: str = _ELSEWHERE) -> None:
        if self.here == (here := self._own | self._elsewhere):
            return
        if self._frozen():
            self._after(_soon(), _ELSEWHERE, self._show)
        else:
            self.here = here
            self._changed()

    def _after(self, seconds: float, key: str, then: Callable[[str], None]) -> None:
        if timer := self._timers.get(key):
            timer.cancel()
        self._timers[key] = asyncio.get_running_loop().call_later(seconds, then, key)


def _soon() -> float:
    return _chance.uniform(*RETURN_SECONDS)
