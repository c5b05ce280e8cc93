"""The connections that this process has to one table."""

import logging
from collections import deque

from app.live.connection import Connection
from app.table import Table
from app.table.maps.signals import Signal
from app.views import Broadcast

MAX_EARLY_SIGNALS = 100

logger = logging.getLogger("storytable")


class Audience:
    def __init__(self) -> None:
        self.connections: set[Connection] = set()
        self._early: deque[tuple[int, str, Signal]] = deque(maxlen=MAX_EARLY_SIGNALS)

    def follow(self, table: Table, revision: int, broadcast: Broadcast | None) -> None:
        for connection in self.connections:
            try:
                connection.follow(table, broadcast)
            except Exception:
                # What is stored stands, and the other screens must still hear of it.
                logger.exception("A change could not be shown.")
                connection.follow(table, None)
        while self._early and self._early[0][0] <= revision:
            self.signal(table, *self._early.popleft()[1:])

    def signal(self, table: Table, seat_id: str, signal: Signal) -> bool:
        """One that is not allowed is dropped, since it would be stale by the time that its sender heard."""
        sender = table.seats.get(seat_id)
        if sender is None or not signal.is_allowed(table, sender):
            return False
        for connection in self.connections:
            connection.hear(table, sender, signal)
        return True

    def signal_at(self, revision: int, seat_id: str, signal: Signal) -> None:
        """Hold one that has outrun its table: what it shows may have been hidden in a revision still to be read."""
        self._early.append((revision, seat_id, signal))
