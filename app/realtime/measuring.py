"""Finding the ways of drags in a thread, since a search of a large map would hold up every table."""

import asyncio
import logging
from collections.abc import Callable
from time import monotonic

from app.engine import Seat, Table
from app.features.maps.signals import Drag
from app.features.maps.views.signals import MeasureView, measure_of

logger = logging.getLogger("storytable")


class DragMeasurer:
    """Each seat has one search under way at most, and of the drags that it sends meanwhile only the last is kept."""

    def __init__(self) -> None:
        self._waiting: dict[str, tuple[Table, Seat, Drag, Callable[[MeasureView | None], None]]] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._wanted: set[str] = set()

    def start(self, table: Table, sender: Seat, drag: Drag, deliver: Callable[[MeasureView | None], None]) -> None:
        self._waiting[sender.id] = table, sender, drag, deliver
        if sender.id not in self._tasks:
            self._tasks[sender.id] = asyncio.create_task(self._work(sender.id), name="measure drags")

    def cancel(self, seat_id: str) -> None:
        """The drag has ended, so no measure of it may follow."""
        self._waiting.pop(seat_id, None)
        self._wanted.discard(seat_id)

    async def _work(self, seat_id: str) -> None:
        try:
            while job := self._waiting.pop(seat_id, None):
                self._wanted.add(seat_id)
                (table, sender, drag, deliver), began = job, monotonic()
                measured = await asyncio.to_thread(measure_of, table, sender, drag)
                if seat_id in self._wanted:
                    deliver(measured)
                # The thread shares the interpreter with the event loop, so a seat gets half of its time at most.
                await asyncio.sleep(monotonic() - began)
        except Exception:
            logger.exception("A drag could not be measured.")
        finally:
            self.cancel(seat_id)
            del self._tasks[seat_id]
