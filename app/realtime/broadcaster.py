"""Showing each change of one table to its connections in this process."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from app.engine import Change, Seat, Table
from app.engine.views.broadcast import Broadcast
from app.engine.views.cache import ViewCache
from app.realtime.connection import Connection, Frames
from app.realtime.offload import PLAY_POOL, offload

# Past either, rendering an action is slow work.
MANY_SCREENS, MANY_CHANGES = 20, 30

logger = logging.getLogger("storytable")


class _Rendered(NamedTuple):
    changes: Sequence[Change]
    broadcast: Broadcast
    frames: dict[Connection, Frames]


class Broadcaster:
    def __init__(self, table: Table) -> None:
        self.table = table
        """The table as the connections have it."""
        self.connections: set[Connection] = set()
        self.cache = ViewCache()
        self._rendered: _Rendered | None = None

    async def prerender(self, after: Table, changes: Sequence[Change], slow: bool) -> None:
        """Render what `show` is about to send, in a thread if that is slow."""
        if (connections := list(self.connections)) and after.system is self.table.system:
            slow = slow or len(changes) > (1 if len(connections) > MANY_SCREENS else MANY_CHANGES)
            job = partial(self._render, self.table, after, changes, connections)
            # The change must not fail for this. `show` tries each connection again, and logs the error.
            with suppress(Exception):
                self._rendered = await offload(job, slow=slow, pool=PLAY_POOL)

    def show(self, after: Table, changes: Sequence[Change] | None) -> None:
        """With no `changes`, or another game, anything may have changed, and every connection gets a new snapshot."""
        before, self.table, ready, self._rendered = self.table, after, self._rendered, None
        if after.system is not before.system:
            changes = None
        # What was rendered does not fit if something came in between, such as a tap or an arrival.
        if ready and ready.changes is changes and ready.broadcast.before is before and ready.broadcast.after == after:
            broadcast: Broadcast | None = ready.broadcast
            frames = ready.frames
        else:
            broadcast, frames = None if changes is None else Broadcast(before, after, changes, self.cache), {}
        for connection in self.connections:
            try:
                connection.show(after, broadcast, frames.get(connection))
            except Exception:
                # The change is stored, so the other screens must still get it.
                logger.exception("A change could not be shown.")
                connection.show(after, None)
        if broadcast:
            broadcast.mark_sent()
        else:
            self.cache.sent.clear()

    def _render(self, before: Table, after: Table, changes: Sequence[Change], to: list[Connection]) -> _Rendered:
        broadcast = Broadcast(before, after, changes, self.cache)
        to = (
            [connection for connection in to if connection.seat_is_unchanged(after)]
            if Seat in broadcast.changes
            else to
        )
        return _Rendered(changes, broadcast, {connection: connection.render(broadcast) for connection in to})
