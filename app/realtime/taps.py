"""The ids of recent X-Card taps, so that a resent one does not pause a table that has resumed."""

import time
from collections import OrderedDict

REMEMBERED_SECONDS = 300
# Taps are never limited, so memory is. To forget one early only means that it would pause again.
REMEMBERED_TAPS = 1_000


class Taps:
    def __init__(self) -> None:
        self._seen: OrderedDict[str, float] = OrderedDict()
        self.count = 0

    def __contains__(self, tap_id: str) -> bool:
        self.forget_old()
        return tap_id in self._seen

    def remember(self, tap_id: str) -> None:
        self.count += 1
        # A repeat counts from now, since a page keeps resending for as long as an outage lasts.
        self._seen[tap_id] = time.monotonic()
        self._seen.move_to_end(tap_id)
        if len(self._seen) > REMEMBERED_TAPS:
            self._seen.popitem(last=False)

    def forget_old(self) -> None:
        while self._seen and next(iter(self._seen.values())) < time.monotonic() - REMEMBERED_SECONDS:
            self._seen.popitem(last=False)
