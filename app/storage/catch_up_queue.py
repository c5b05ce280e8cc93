"""Group reading: the tables that were woken during one read catch up together in the next."""

import asyncio
from collections.abc import Iterator, Sequence
from functools import partial

from app.storage.catch_up import CatchUp, TableAtRevision, read_changes
from app.storage.database import Database
from app.storage.writer import RELEASED_AT_ONCE

# Keeps a query within the number of parameters that a database takes.
TABLES_AT_ONCE = 30

Waiting = tuple[TableAtRevision, asyncio.Future[CatchUp | None]]


class CatchUpQueue:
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
