"""Reads that many tables ask for at once, and that therefore share a query: their revisions, and their changes."""

import asyncio
from collections.abc import Collection, Iterator, Sequence
from functools import partial

from sqlalchemy import bindparam, select

from app.storage.catch_up import CatchUp, TableAtRevision, read_changes
from app.storage.database import Database
from app.storage.schema import campaigns
from app.storage.writer import RELEASED_AT_ONCE

# Keeps a query within the number of parameters that a database takes.
TABLES_AT_ONCE = 30

Waiting = tuple[TableAtRevision, asyncio.Future[CatchUp | None]]
_QUERY = select(campaigns.c.id, campaigns.c.revision).where(campaigns.c.id.in_(bindparam("ids")), campaigns.c.whole)
# More than one, so that a connection that has gone dead does not hold up everyone.
QUERIES_AT_ONCE = 2
# Between queries while they overlap, so that a crowd that comes one by one still shares them.
REST_SECONDS = 0.02


class CatchUpQueue:
    """The tables that were woken during one read catch up together in the next."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._queue: list[Waiting] = []
        self._draining: asyncio.Task[None] | None = None

    async def catch_up(self, known: TableAtRevision) -> CatchUp | None:
        done: asyncio.Future[CatchUp | None] = asyncio.get_running_loop().create_future()
        self._queue.append((known, done))
        self._draining = self._draining or asyncio.create_task(self._drain())
        return await done

    async def _drain(self) -> None:
        while self._queue:
            await self._read(list(self._take()))
        self._draining = None

    def _take(self) -> Iterator[Waiting]:
        """Takes one request for each campaign. A table that was unloaded and loaded again may have two waiting."""
        taken: set[str] = set()
        while self._queue and len(taken) < TABLES_AT_ONCE and (key := self._queue[0][0][0].campaign.id) not in taken:
            taken.add(key)
            yield self._queue.pop(0)

    async def _read(self, batch: Sequence[Waiting]) -> None:
        try:
            found = await self._database.snapshot(partial(read_changes, known=[known for known, _ in batch]))
        except Exception as error:
            for _, done in batch:
                if not done.cancelled():
                    done.set_exception(error)
            return
        for index, ((_, done), result) in enumerate(zip(batch, found, strict=True), 1):
            if not done.cancelled():
                done.set_result(result)
            if index % RELEASED_AT_ONCE == 0:
                await asyncio.sleep(0)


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
