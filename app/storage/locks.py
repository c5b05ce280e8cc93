"""Row locks for a campaign that two processes are writing. Without them the slower would lose every race."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError

from app.engine import Table
from app.storage.catch_up import CAMPAIGN, CatchUp, read_changes, read_whole
from app.storage.engine import LOCKS
from app.storage.errors import Conflict, Unavailable, unavailable
from app.storage.schema import campaigns
from app.storage.writer import Writer
from app.storage.writes import Commit, write

T = TypeVar("T")
_LOCKED = CAMPAIGN.with_only_columns(campaigns.c.revision).with_for_update(key_share=True)


class Lock:
    """One transaction. It has a thread to itself, so that its commit never queues behind a wait for another lock."""

    def __init__(self, engine: Engine, thread: ThreadPoolExecutor, writer: Writer) -> None:
        self._engine, self._thread, self._writer = engine, thread, writer
        self._connection: Connection | None = None

    async def take(self, table: Table, revision: int) -> CatchUp | None:
        """Wait for the campaign's row, and catch up. None if the campaign is gone."""

        def take(connection: Connection) -> CatchUp | None:
            if connection.scalar(_LOCKED, {"id": table.campaign.id}) == revision:
                return CatchUp(table, revision, ())
            (changes,) = read_changes(connection, [(table, revision)])
            return changes or read_whole(connection, table.campaign.id, {table.system.id: table.system}, table.features)

        return await self._run(take)

    async def commit(self, commit: Commit) -> None:
        def finish(connection: Connection) -> None:
            write(connection, [commit])
            connection.commit()

        began = time.monotonic()
        try:
            await self._run(finish)
        except (Conflict, Unavailable) as error:
            self._writer.count(began, [error])
            raise
        self._writer.count(began, [None])

    def release(self) -> None:
        if self._connection:
            self._connection.close()

    async def _run(self, work: Callable[[Connection], T]) -> T:
        def run() -> T:
            self._connection = self._connection or self._engine.connect()
            return work(self._connection)

        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, run)
        except DBAPIError as error:
            # As after a conflict, a fresh connection can find out how things stand.
            raise Conflict() if error.connection_invalidated else unavailable(error) from error


class Locks:
    def __init__(self, engine: Engine, writer: Writer) -> None:
        self._engine, self._writer = engine, writer
        self._threads = [ThreadPoolExecutor(1, "lock") for _ in range(LOCKS)]
        self._free: asyncio.Queue[ThreadPoolExecutor] = asyncio.Queue()
        for thread in self._threads:
            self._free.put_nowait(thread)

    @asynccontextmanager
    async def one(self) -> AsyncIterator[Lock]:
        thread = await self._free.get()
        lock = Lock(self._engine, thread, self._writer)
        try:
            yield lock
        finally:
            thread.submit(lock.release)
            self._free.put_nowait(thread)

    def close(self) -> None:
        for thread in self._threads:
            thread.shutdown()
