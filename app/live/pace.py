"""The limit on a seat's commands."""

import time
from collections import defaultdict, deque

from app.table import TooFast


class Pace:
    """A moving window of one second. A limit of 0 is no limit."""

    def __init__(self, per_second: int) -> None:
        self._limit = per_second
        self._recent: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=per_second))

    def check(self, seat_id: str) -> None:
        if not self._limit:
            return
        recent, now = self._recent[seat_id], time.monotonic()
        if len(recent) == self._limit and now - recent[0] < 1:
            raise TooFast(f"A seat can send at most {self._limit} commands a second.")
        recent.append(now)
