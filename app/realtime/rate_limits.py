"""The limits on what one seat can ask of this process."""

import time
from collections import defaultdict, deque
from typing import NamedTuple

from app.i18n import _
from app.rules import TooFast

# The messages that are read without delay: what a page may have saved up while it was offline.
BURST = 1_000
# Each message past the burst counts as this many more, so that a flood is read more slowly than fair play.
PENALTY = 3
BYTES_PER_MESSAGE = 4_000


class RateLimits(NamedTuple):
    commands_per_second: int
    """0 lifts every rate limit."""
    signals_per_second: int
    sockets: int


class MovingWindow:
    """Admits so many events in any second from each seat. A limit of 0 is no limit."""

    def __init__(self, per_second: int) -> None:
        self.limit = per_second
        self._recent: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=per_second))

    def admits(self, seat_id: str) -> bool:
        if not self.limit:
            return True
        recent, now = self._recent[seat_id], time.monotonic()
        if len(recent) == self.limit and now - recent[0] < 1:
            return False
        recent.append(now)
        return True


class RateLimiter:
    def __init__(self, rate_limits: RateLimits) -> None:
        commands = rate_limits.commands_per_second
        signals = rate_limits.signals_per_second if commands else 0
        self._commands, self.signals = MovingWindow(commands), MovingWindow(signals)
        self._messages_per_second = 2 * (commands + signals)
        self._bucket_empty_at: dict[str, float] = {}

    def check(self, seat_id: str) -> None:
        if not self._commands.admits(seat_id):
            raise TooFast(_("A seat can send at most {limit} commands a second.", limit=self._commands.limit))

    def delay_after(self, seat_id: str, size: int) -> float:
        """How long to leave a socket unread after a message, by a leaky bucket. Even a refusal takes time to make."""
        if not (rate := self._messages_per_second):
            return 0
        now = time.monotonic()
        level = max(self._bucket_empty_at.get(seat_id, now) - now, 0) * rate + 1 + size // BYTES_PER_MESSAGE
        if level > BURST:
            level += PENALTY
        self._bucket_empty_at[seat_id] = now + level / rate
        return max(0, level - BURST) / rate
