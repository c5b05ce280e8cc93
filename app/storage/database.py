"""Transactions in threads, off the event loop."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import TYPE_CHECKING, Any, TypeVar

from sqlalchemy import Connection, Delete, Engine, Executable, RowMapping, Select, Table, Update, event, tuple_
from sqlalchemy.exc import DBAPIError

from app.storage import disk
from app.storage.engine import READERS
from app.storage.errors import DiskFull, unavailable
from app.storage.locks import Locks
from app.storage.writer import Writer

if TYPE_CHECKING:
    from app.storage.channel import Channel

T = TypeVar("T")


class Database:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.writer = Writer(engine)
        self.locks = Locks(engine, self.writer)
        self.channel: Channel | None = None
        """Only Postgres can be shared between processes."""
        self.answered = 0
        """Counts finished transactions, which tells a busy database from a silent one."""
        self._readers = ThreadPoolExecutor(READERS, "reader")
        self._snapshots = self._autocommit = engine
        if engine.name == "postgresql":
            # Here, so that a server on SQLite does not load the driver.
            from app.storage import channel

            event.listen(engine, "connect", _configure_postgres)
            self.channel = channel.Channel(engine)
            self._snapshots = engine.execution_options(isolation_level="REPEATABLE READ")
            self._autocommit = engine.execution_options(isolation_level="AUTOCOMMIT")

    def close(self) -> None:
        self.writer.close()
        self._readers.shutdown()
        self.locks.close()
        if self.channel:
            self.channel.close()
        self.engine.dispose()

    async def rows(self, query: Executable) -> Sequence[RowMapping]:
        return await self.query(lambda connection: connection.execute(query).mappings().all())

    async def query(self, work: Callable[[Connection], T]) -> T:
        """Runs one statement, without the round trips that begin and end a transaction."""
        return await self._run(self._readers, self._autocommit, work)

    async def read(self, work: Callable[[Connection], T]) -> T:
        return await self._run(self._readers, self.engine, work)

    async def snapshot(self, work: Callable[[Connection], T]) -> T:
        """A read whose queries all see the same moment."""
        return await self._run(self._readers, self._snapshots, work)

    async def write(self, work: Callable[[Connection], T]) -> T:
        """Runs a transaction in the writer's thread. Every table waits meanwhile, so keep it to a few milliseconds."""

        def write(connection: Connection) -> T:
            self.writer.make_room()
            return work(connection)

        try:
            return await self._run(self.writer.thread, self.engine, write)
        except DiskFull:
            await self.writer.wipe()
            return await self._run(self.writer.thread, self.engine, write)

    async def try_writing(self) -> None:
        """Raises `Unavailable` unless a write would be stored. It changes nothing."""
        await self.write(disk.test_write)

    async def reclaim_space(self, table: Table) -> None:
        """Call it after deleting many rows. Until a vacuum, Postgres lets no other table use their space."""
        await self.writer.wipe()
        if self.engine.name == "postgresql":
            await self.query(lambda connection: connection.exec_driver_sql(f"VACUUM {table.name}").close())

    async def change(self, statement: Update | Delete) -> int:
        """Returns how many rows the statement changed."""
        return await self.write(lambda connection: connection.execute(statement).rowcount)

    async def delete_gradually(self, table: Table, some: Select[Any]) -> None:
        """Deletes the few rows whose keys `some` selects, until it selects none, so that no table waits long."""

        async def delete(keys: Select[Any]) -> None:
            while await self.change(table.delete().where(tuple_(*table.primary_key.columns).in_(keys.correlate(None)))):
                pass

        try:
            await delete(some)
        except DiskFull:
            # SQLite needs as much free room as the rows take, to overwrite them.
            await delete(some.limit(1))

    async def _run(self, threads: Executor, engine: Engine, work: Callable[[Connection], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(threads, self._transact, engine, work)

    def _transact(self, engine: Engine, work: Callable[[Connection], T], again: bool = True) -> T:
        try:
            with engine.begin() as connection:
                result = work(connection)
        except DBAPIError as error:
            # After a restart of the database, the pool finds out by handing over one dead connection.
            if again and error.connection_invalidated:
                return self._transact(engine, work, again=False)
            raise unavailable(error) from error
        self.answered += 1
        return result


def _configure_postgres(connection: Any, _: object) -> None:
    # A process that freezes or vanishes in mid-transaction must not keep its locks from the others.
    connection.execute("SET idle_in_transaction_session_timeout = '10s'")
    # Every join here looks a few rows up by key. Postgres cannot tell how few a commit brings, and would read whole
    # tables to join them in other ways. This also has it lock rows in the order in which they are given.
    connection.execute("SET enable_hashjoin = off; SET enable_mergejoin = off")
    connection.commit()
