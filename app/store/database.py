"""Transactions in threads, off the event loop."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import TypeVar

from sqlalchemy import Connection, Engine, Executable, RowMapping
from sqlalchemy.exc import DBAPIError

from app.store.engine import READERS
from app.store.errors import Unavailable
from app.store.writer import Writer

T = TypeVar("T")


class Database:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.writer = Writer(engine)
        self._readers = ThreadPoolExecutor(READERS, "reader")

    def close(self) -> None:
        self.writer.thread.shutdown()
        self._readers.shutdown()
        self.engine.dispose()

    async def rows(self, query: Executable) -> Sequence[RowMapping]:
        return await self.read(lambda connection: connection.execute(query).mappings().all())

    async def read(self, work: Callable[[Connection], T]) -> T:
        return await self._run(self._readers, work)

    async def write(self, work: Callable[[Connection], T]) -> T:
        """Every table waits meanwhile, so keep it to a few milliseconds."""
        return await self._run(self.writer.thread, work)

    async def _run(self, threads: Executor, work: Callable[[Connection], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(threads, self._transact, work)

    def _transact(self, work: Callable[[Connection], T], again: bool = True) -> T:
        try:
            with self.engine.begin() as connection:
                return work(connection)
        except DBAPIError as error:
            # After a restart of the database, the pool finds out by handing over one dead connection.
            if again and error.connection_invalidated:
                return self._transact(work, again=False)
            raise Unavailable(error.orig) from error
