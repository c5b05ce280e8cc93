"""Showing a change to thousands of records, or to many screens. It is rendered in a thread, ahead of its turn."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from app.engine import Change, Table
from app.engine.views.broadcast import Broadcast
from app.realtime.audience import Audience
from app.realtime.connection import Connection

# Past either, a change is rehearsed.
MANY_SCREENS, MANY_CHANGES = 20, 30

logger = logging.getLogger("storytable")
# Its own, since a table waits for it, and must not wait behind an upload.
_threads = ThreadPoolExecutor(2, "rehearsal")


class Prerender(Broadcast):
    def __init__(
        self, shown: Table, stored: Table, changes: Sequence[Change], connections: Iterable[Connection]
    ) -> None:
        """`shown` is the table as screens have it, with what is never stored."""
        passing = {name: getattr(shown, name) for name in ("pause", "pause_notes", "unattended", "here")}
        super().__init__(shown, replace(stored, **passing), changes)
        self._changes = changes
        for connection in connections:
            # One whose seat has changed starts over, or is signed out.
            if stored.seats.get(connection.seat.id) == connection.seat:
                connection.rehearse(self)

    def fits(self, before: Table, after: Table, changes: Sequence[Change]) -> bool:
        """False if anything came in between, such as a tap or an arrival."""
        return changes is self._changes and before is self.before and after == self.after


class Prerenderer:
    """Of one table. `shown` gives it as screens have it."""

    def __init__(self, audience: Audience, shown: Callable[[], Table]) -> None:
        self._audience, self._shown = audience, shown
        self._ready: Prerender | None = None

    @property
    def crowded(self) -> bool:
        return len(self._audience.connections) > MANY_SCREENS

    async def hold(self, stored: Table, changes: Sequence[Change]) -> None:
        if connections := list(self._audience.connections):
            try:
                rehearsal = _threads.submit(Prerender, self._shown(), stored, changes, connections)
                self._ready = await asyncio.wrap_future(rehearsal)
            except Exception:
                # The change must not fail for it. Each screen then gets its own try.
                logger.exception("A change could not be rehearsed.")

    async def hold_if_large(self, stored: Table, changes: Sequence[Change]) -> None:
        if len(changes) > (1 if self.crowded else MANY_CHANGES):
            await self.hold(stored, changes)

    def take(self, before: Table, after: Table, changes: Sequence[Change]) -> Prerender | None:
        ready, self._ready = self._ready, None
        return ready if ready and ready.fits(before, after, changes) else None
