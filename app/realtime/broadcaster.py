"""Showing each change of one table to its connections in this process."""

import logging
from collections.abc import Sequence
from contextlib import suppress

from app.engine import Change, Table
from app.engine.views.broadcast import Broadcast
from app.engine.views.cache import ViewCache
from app.realtime.connection import Connection
from app.realtime.offload import PLAY_POOL, offload

# Past either, rendering an action is slow work.
MANY_SCREENS, MANY_CHANGES = 20, 30

logger = logging.getLogger("storytable")


class Broadcaster:
    def __init__(self, table: Table) -> None:
        self.table = table
        """The table as the connections have it."""
        self.connections: set[Connection] = set()
        self.cache = ViewCache()
        self._prerendered: tuple[Sequence[Change], Broadcast] | None = None

    async def prerender(self, after: Table, changes: Sequence[Change], slow: bool) -> None:
        """Render what `show` is about to send, in a thread if that is slow."""
        if connections := list(self.connections):
            slow = slow or len(changes) > (1 if len(connections) > MANY_SCREENS else MANY_CHANGES)
            # The change must not fail for this. `show` tries each connection again, and logs the error.
            with suppress(Exception):
                rendered = await offload(
                    self._render, self.table, after, changes, connections, slow=slow, pool=PLAY_POOL
                )
                self._prerendered = changes, rendered

    def show(self, after: Table, changes: Sequence[Change] | None) -> None:
        """With no `changes`, anything may have changed, and every connection gets a new snapshot."""
        broadcast = None if changes is None or not self.connections else self._broadcast(after, changes)
        self.table, self._prerendered = after, None
        for connection in self.connections:
            try:
                connection.show(after, broadcast)
            except Exception:
                # The change is stored, so the other screens must still get it.
                logger.exception("A change could not be shown.")
                connection.show(after, None)

    def _render(
        self, before: Table, after: Table, changes: Sequence[Change], connections: list[Connection]
    ) -> Broadcast:
        broadcast = Broadcast(before, after, changes, self.cache)
        for connection in connections:
            if connection.keeps_its_seat(after):
                connection.frames(broadcast)
        return broadcast

    def _broadcast(self, after: Table, changes: Sequence[Change]) -> Broadcast:
        """The prerendered one, unless something came in between, such as a tap or an arrival."""
        if self._prerendered:
            rendered_changes, broadcast = self._prerendered
            if rendered_changes is changes and broadcast.before is self.table and broadcast.after == after:
                return broadcast
        return Broadcast(self.table, after, changes, self.cache)
