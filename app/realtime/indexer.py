"""Indexing logs while the server has little else to do, so that a search seldom has to wait for it."""

import asyncio
import logging
import time
from collections.abc import Iterable

from app.engine import Table
from app.features.story.index import index_lines
from app.storage import Store, Unavailable

# In positions, of which an action takes one or two. A search adds fewer than BEHIND in a few milliseconds.
BEHIND = 200
BUSY = 200
WORK_SECONDS = 1

logger = logging.getLogger("storytable")


class Indexer:
    def __init__(self, store: Store) -> None:
        self._index = store.log.index
        self._positions: dict[str, int] = {}
        self._indexed: dict[str, int] = {}
        self.work: asyncio.Task[None] | None = None

    def tend(self, tables: Iterable[Table]) -> None:
        """Call it every round, with the tables in memory."""
        earlier, now = self._positions, {table.campaign.id: table.last_position for table in tables}
        self._positions, self._indexed = now, {key: self._indexed.get(key, 0) for key in now}
        busy = sum(position - earlier.get(key, position) for key, position in now.items()) > BUSY
        behind = {key: position for key, position in now.items() if position - self._indexed[key] > BEHIND}
        if behind and not busy and (self.work is None or self.work.done()):
            self.work = asyncio.create_task(self._catch_up(behind))

    def close(self) -> None:
        if self.work:
            self.work.cancel()

    async def _catch_up(self, positions: dict[str, int]) -> None:
        deadline = time.monotonic() + WORK_SECONDS
        try:
            for campaign_id, position in positions.items():
                while await self._index.advance(campaign_id, position, index_lines):
                    if time.monotonic() > deadline:
                        return
                self._indexed[campaign_id] = position
        except Unavailable:
            # The hub reports that, and the next round tries again.
            return
        except Exception:
            logger.exception("Indexing a log failed.")
