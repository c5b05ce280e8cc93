"""The limits on what one seat can ask of this process."""

import time
from collections import defaultdict, deque
from typing import NamedTuple

from app.rules import TooFast

# What a page may have saved up while it was offline, in messages.
BURST = 1_000
# What each message past the burst counts for besides, which leaves a flood less than fair play gets.
SURCHARGE = 3
BYTES_A_MESSAGE = 4_000


class RateLimits(NamedTuple):
    commands_per_second: int
    """0 lifts every rate limit."""
    signals_per_second: int
    sockets: int


class Window:
    """A moving window of one second for each seat. A limit of 0 is no limit."""

    def __init__(self, per_second: int) -> None:
        self._limit = per_second
        self._recent: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=per_second))

    def admits(self, seat_id: str) -> bool:
        if not self._limit:
            return True
        recent, now = self._recent[seat_id], time.monotonic()
        if len(recent) == self._limit and now - recent[0] < 1:
            return False
        recent.append(now)
        return True


class RateLimiter:
    def __init__(self, rate_limits: RateLimits) -> None:
        commands = self._limit = rate_limits.commands_per_second
        signals = rate_limits.signals_per_second if commands else 0
        self._commands, self.signals = Window(commands), Window(signals)
        self._messages_per_second = 2 * (commands + signals)
        self._paid_until: dict[str, float] = {}

    def check(self, seat_id: str) -> None:
        if not self._commands.admits(seat_id):
            raise TooFast(f"A seat can send at most {self._limit} commands a second.")

    def rest_after(self, seat_id: str, size: int) -> float:
        """How long to leave a socket unread. Even refusing a message takes time, which a flood must not have."""
        if not (rate := self._messages_per_second):
            return 0
        now = time.monotonic()
        owed = max(self._paid_until.get(seat_id, now) - now, 0) * rate + 1 + size // BYTES_A_MESSAGE
        if owed > BURST:
            owed += SURCHARGE
        self._paid_until[seat_id] = now + owed / rate
        return max(0, owed - BURST) / rate
