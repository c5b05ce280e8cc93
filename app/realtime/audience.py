"""The connections that this process has to one table."""

import logging
from collections import deque
from functools import partial

from app.engine import Seat, Table
from app.engine.views.broadcast import Broadcast
from app.features.maps.signals import Drag, Signal
from app.features.maps.views.signals import MeasureView
from app.realtime.connection import Connection
from app.realtime.measuring import DragMeasurer

MAX_EARLY_SIGNALS = 100

logger = logging.getLogger("storytable")


class Audience:
    def __init__(self) -> None:
        self.connections: set[Connection] = set()
        self._early: deque[tuple[int, str, Signal]] = deque(maxlen=MAX_EARLY_SIGNALS)
        self._measurer = DragMeasurer()
        self._table: Table | None = None

    def follow(self, table: Table, revision: int, broadcast: Broadcast | None) -> None:
        self._table = table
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
        own = [connection for connection in self.connections if connection.seat.id == seat_id]
        later = isinstance(signal, Drag) and not signal.done
        for connection in self.connections.difference(own if later else ()):
            connection.hear(table, sender, signal)
        if isinstance(signal, Drag) and signal.done:
            self._measurer.cancel(seat_id)
        elif isinstance(signal, Drag) and own:
            self._table = table
            self._measurer.start(table, sender, signal, partial(self._answer, sender, signal))
        return True

    def _answer(self, sender: Seat, drag: Drag, measured: MeasureView | None) -> None:
        """Give a drag back to its sender with its measure, unless the seat or the table has changed too much since."""
        table = self._table
        if table and table.seats.get(sender.id) == sender and drag.is_allowed(table, sender):
            for connection in self.connections:
                if connection.seat.id == sender.id:
                    connection.hear(table, sender, drag, measured)

    def signal_at(self, revision: int, seat_id: str, signal: Signal) -> None:
        """Hold one that has outrun its table: what it shows may have been hidden in a revision still to be read."""
        self._early.append((revision, seat_id, signal))
