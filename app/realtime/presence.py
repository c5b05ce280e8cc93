"""Who is shown as here. It lags on purpose: a phone that wakes to tap the X-Card must not be seen to."""

import asyncio
import random
from collections import Counter
from collections.abc import Callable

ABSENCE_SECONDS = 10.0
RETURN_SECONDS = (2.0, 5.0)
# The key of the timer that is for no one seat.
_ALL_SEATS = ""
_random = random.SystemRandom()


class Presence:
    """It stands still during a pause. Other processes get only the lagged set, so they learn no more than a screen."""

    def __init__(
        self,
        elsewhere: frozenset[str],
        is_paused: Callable[[], bool],
        on_change: Callable[[], None],
        publish: Callable[[frozenset[str]], None],
    ) -> None:
        self.here = self._elsewhere = elsewhere
        self.connections: Counter[str] = Counter()
        self._local: frozenset[str] = frozenset()
        self._is_paused, self._on_change, self._publish = is_paused, on_change, publish
        self._timers: dict[str, asyncio.TimerHandle] = {}

    def show_new_seat(self, seat_id: str) -> None:
        """Show a seat without the lag. Someone who has only just joined has no tap to hide."""
        self._local |= {seat_id}
        self.here |= {seat_id}
        self._publish(self._local)
        self._schedule(ABSENCE_SECONDS, seat_id, self._update_seat)

    def arrive(self, seat_id: str) -> None:
        self.connections[seat_id] += 1
        if self.connections[seat_id] == 1:
            self._schedule(_random_delay(), seat_id, self._update_seat)

    def leave(self, seat_id: str) -> None:
        self.connections[seat_id] -= 1
        if not self.connections[seat_id]:
            del self.connections[seat_id]
            self._schedule(ABSENCE_SECONDS, seat_id, self._update_seat)

    def set_elsewhere(self, elsewhere: frozenset[str]) -> None:
        self._elsewhere = elsewhere
        self._show()

    def stop(self) -> None:
        for timer in self._timers.values():
            timer.cancel()

    def _update_seat(self, seat_id: str) -> None:
        if (seat_id in self.connections) == (seat_id in self._local):
            return
        if self._is_paused():
            self._schedule(
                _random_delay(), seat_id, self._update_seat if seat_id in self.connections else self._leave_after_pause
            )
        else:
            self._local ^= {seat_id}
            self._publish(self._local)
            self._show()

    def _leave_after_pause(self, seat_id: str) -> None:
        """A seat that moved to another process during a pause must show there before it goes from here."""
        if self._is_paused():
            self._schedule(_random_delay(), seat_id, self._leave_after_pause)
        else:
            self._schedule(ABSENCE_SECONDS, seat_id, self._update_seat)

    def _show(self, _: str = _ALL_SEATS) -> None:
        if self.here == (here := self._local | self._elsewhere):
            return
        if self._is_paused():
            self._schedule(_random_delay(), _ALL_SEATS, self._show)
        else:
            self.here = here
            self._on_change()

    def _schedule(self, seconds: float, key: str, then: Callable[[str], None]) -> None:
        if timer := self._timers.get(key):
            timer.cancel()
        self._timers[key] = asyncio.get_running_loop().call_later(seconds, then, key)


def _random_delay() -> float:
    return _random.uniform(*RETURN_SECONDS)
