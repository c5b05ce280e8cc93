"""Which revision campaigns are at. Every socket that opens asks, so those that ask together share a query."""

import asyncio
from collections.abc import Collection

from sqlalchemy import bindparam, select

from app.storage.database import Database
from app.storage.schema.core import campaigns

_QUERY = select(campaigns.c.id, campaigns.c.revision).where(campaigns.c.id.in_(bindparam("ids")), campaigns.c.whole)
# More than one, so that a connection that has gone dead does not hold up everyone.
QUERIES_AT_ONCE = 2
# Between queries while they overlap, so that a crowd that comes one by one still shares them.
REST_SECONDS = 0.02


class Revisions:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._slots = asyncio.Semaphore(QUERIES_AT_ONCE)
        self._asked: set[str] = set()
        self._next: asyncio.Task[dict[str, int]] | None = None

    async def of_all(self, campaign_ids: Collection[str]) -> dict[str, int]:
        """Leaves out the campaigns that are gone."""
        ids = {"ids": list(campaign_ids)}
        return await self._database.query(lambda connection: dict(map(tuple, connection.execute(_QUERY, ids).all())))

    async def of(self, campaign_id: str) -> int | None:
        """The answer comes from a query that begins after this call."""
        self._asked.add(campaign_id)
        if self._next is None:
            self._next = asyncio.create_task(self._ask())
            # Reads the exception, or asyncio would log it when every caller has given up.
            self._next.add_done_callback(lambda task: task.cancelled() or task.exception())
        return (await asyncio.shield(self._next)).get(campaign_id)

    async def _ask(self) -> dict[str, int]:
        await self._slots.acquire()
        asked, self._asked, self._next = self._asked, set(), None
        try:
            return await self.of_all(asked)
        finally:
            if self._slots.locked():
                asyncio.get_running_loop().call_later(REST_SECONDS, self._slots.release)
            else:
                self._slots.release()
