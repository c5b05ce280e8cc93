"""Passing one table's signals, such as pings and drags, on to its connections in this process."""

import asyncio
import logging
from collections import deque
from time import monotonic

from app.engine import Seat, Table
from app.engine.messages import Feed, Signal
from app.i18n import Language
from app.realtime.broadcaster import Broadcaster
from app.realtime.offload import offload

MAX_HELD_SIGNALS = 100

logger = logging.getLogger("storytable")
Key = tuple[str, type[Signal]]
"""A sender's seat, and a class of signal."""
Reader = tuple[Feed, Language]


class SignalRelay:
    def __init__(self, broadcaster: Broadcaster) -> None:
        self._broadcaster = broadcaster
        self._held: deque[tuple[int, str, Signal]] = deque(maxlen=MAX_HELD_SIGNALS)
        self._waiting: dict[Key, Signal] = {}
        """The newest slow signal whose frame for its sender is not yet begun."""
        self._under_way: set[Key] = set()
        self._tasks: dict[Key, asyncio.Task[None]] = {}

    def send(self, seat_id: str, signal: Signal) -> bool:
        """False if it is not allowed. The sender is not told, since the signal would be stale by then."""
        table, key = self._broadcaster.table, (seat_id, type(signal))
        sender = table.seats.get(seat_id)
        if sender is None or not signal.is_allowed(table, sender):
            return False
        frames: dict[object, bytes] = {}
        if not signal.is_slow_for_sender:
            self._cancel(key)
        for connection in self._broadcaster.connections:
            is_sender = connection.seat.id == seat_id
            for feed in connection.feeds_for_signals():
                if is_sender and signal.is_slow_for_sender:
                    self._waiting[key] = signal
                    continue
                viewer, language = connection.seat, connection.language
                if (role := (feed, feed.audience(table, viewer), viewer.gm, is_sender, language)) not in frames:
                    frames[role] = language.run(signal.frame, table, sender, viewer, feed)
                connection.queue(frames[role])
        if key in self._waiting and key not in self._tasks:
            self._tasks[key] = asyncio.create_task(self._answer_sender(key), name="slow signal")
        return True

    def hold(self, revision: int, seat_id: str, signal: Signal) -> None:
        """Keep a signal that is ahead of our table: what it shows may have been hidden in a revision still unread."""
        self._held.append((revision, seat_id, signal))

    def release(self, revision: int) -> None:
        while self._held and self._held[0][0] <= revision:
            self.send(*self._held.popleft()[1:])

    def _cancel(self, key: Key) -> None:
        self._waiting.pop(key, None)
        self._under_way.discard(key)

    async def _answer_sender(self, key: Key) -> None:
        try:
            while signal := self._waiting.pop(key, None):
                self._under_way.add(key)
                began = monotonic()
                await self._send_to_sender(key, signal)
                # The thread shares the GIL with the event loop, so a seat gets half of its time at most.
                await asyncio.sleep(monotonic() - began)
        except Exception:
            logger.exception("A signal could not be shown to its sender.")
        finally:
            self._cancel(key)
            del self._tasks[key]

    async def _send_to_sender(self, key: Key, signal: Signal) -> None:
        table = self._broadcaster.table
        if not (sender := table.seats.get(key[0])) or not signal.is_allowed(table, sender):
            return
        own = [connection for connection in self._broadcaster.connections if connection.seat.id == sender.id]
        feeds = {(feed, connection.language) for connection in own for feed in connection.feeds_for_signals()}
        frames = await offload(_own_frames, table, sender, signal, feeds, slow=True)
        table = self._broadcaster.table
        if key in self._under_way and table.seats.get(sender.id) == sender and signal.is_allowed(table, sender):
            for connection in own:
                for feed in connection.feeds_for_signals():
                    connection.queue(frames.get((feed, connection.language), b""))


def _own_frames(table: Table, sender: Seat, signal: Signal, feeds: set[Reader]) -> dict[Reader, bytes]:
    return {(feed, language): language.run(signal.frame, table, sender, sender, feed) for feed, language in feeds}
