"""Group commit: whatever was queued during one flush to disk goes out in the next."""

import asyncio
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError, OperationalError

from app.storage.errors import Conflict, Unavailable, is_disk_full, unavailable
from app.storage.wal import Wal
from app.storage.writes import Commit, erases, needs_transaction, write

# Each table renders its change when its commit returns. In between, the loop reads sockets, where an X-Card may wait.
RELEASED_AT_ONCE = 12
# A command takes this many passes of the loop from its socket to here. Waiting for those that are on their way makes
# fewer and larger commits, and on an idle server the passes are empty.
_PASSES_TO_THE_QUEUE = 3
# Planning a commit takes longer than running it, and the one plan must still be right when the tables have grown.
_PLAN_ONCE = "SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; SET jit = off"


class Writer:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self.thread = ThreadPoolExecutor(1, "writer")
        self.stored = self.failed = self.batches = 0
        self.seconds = 0.0
        self.trouble: Unavailable | None = None
        """Why the last write failed, if it did. A full disk still answers reads."""
        self._wal = Wal(engine, self.thread) if engine.name == "sqlite" else None
        self._queue: list[tuple[Commit, asyncio.Future[Exception | None]]] = []
        self._connection: Connection | None = None
        self._draining: asyncio.Task[None] | None = None

    async def commit(self, commit: Commit) -> None:
        """Returns once it is on disk. A campaign waits for one commit before it sends the next."""
        done = asyncio.get_running_loop().create_future()
        self._queue.append((commit, done))
        self._draining = self._draining or asyncio.create_task(self._drain())
        if error := await done:
            raise error

    def count(self, began: float, errors: Sequence[Exception | None]) -> None:
        """Counts one transaction for the metrics, with how each of its commits ended."""
        self.seconds += time.monotonic() - began
        self.batches += 1
        self.stored += errors.count(None)
        self.failed += len(errors) - errors.count(None)
        self.trouble = errors[-1] if isinstance(errors[-1], Unavailable) else None

    async def wipe(self) -> None:
        """Empty SQLite's log: after something was erased by other means than a commit, or to get its room back."""
        if self._wal:
            await asyncio.get_running_loop().run_in_executor(self.thread, self._wal.empty)

    def make_room(self) -> None:
        """Frees disk space if it is low. Call it in the writer's thread, before a transaction's first statement."""
        if self._wal:
            self._wal.empty_if_disk_is_low()

    async def checkpoint(self) -> None:
        if self._wal:
            await self._wal.checkpoint()

    def close(self) -> None:
        if self._wal:
            self._wal.close()
        self.thread.shutdown()
        self._disconnect()

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while self._queue:
            for _ in range(_PASSES_TO_THE_QUEUE):
                await asyncio.sleep(0)
            batch, self._queue = self._queue, []
            began = time.monotonic()
            errors = await loop.run_in_executor(self.thread, self._write, [commit for commit, _ in batch])
            self.count(began, errors)
            if self._wal:
                self._wal.count(len(batch))
            for index, ((_, done), error) in enumerate(zip(batch, errors, strict=True), 1):
                if not done.cancelled():
                    done.set_result(error)
                if index % RELEASED_AT_ONCE == 0:
                    await asyncio.sleep(0)
        self._draining = None

    def _write(self, commits: Sequence[Commit]) -> Sequence[Exception | None]:
        """If the batch fails, each commit tries alone, on a fresh connection if that was the trouble."""
        error = self._attempt(commits)
        if error is None or (len(commits) == 1 and isinstance(error, Conflict)):
            return [error] * len(commits)
        errors: list[Exception | None] = []
        for commit in commits:
            error = self._attempt([commit])
            errors.append(unavailable(error) if isinstance(error, DBAPIError) else error)
            if isinstance(error, OperationalError):
                # The database itself is in trouble: the rest need not each wait to find that out.
                return errors + [unavailable(error) for _ in commits[len(errors) :]]
        return errors

    def _attempt(self, commits: Sequence[Commit]) -> Exception | None:
        try:
            self.make_room()
            if self._wal or not any(map(needs_transaction, commits)):
                self._write_directly(commits)
            else:
                with self._engine.begin() as connection:
                    write(connection, commits)
        except Exception as error:
            if not isinstance(error, Conflict):
                self._disconnect()
            if self._wal and is_disk_full(error):
                # The room that the log takes may be enough for the next attempt.
                self._wal.empty()
            return error
        if self._wal and any(map(erases, commits)):
            self._wal.empty()
        return None

    def _write_directly(self, commits: Sequence[Commit]) -> None:
        """Writes on a connection that stays open. On Postgres it autocommits, which saves two round trips."""
        is_new = self._connection is None
        connection = self._connection = self._connection or self._engine.connect()
        if is_new and not self._wal:
            connection.execution_options(isolation_level="AUTOCOMMIT")
        with connection.begin():
            if is_new:
                connection.exec_driver_sql("PRAGMA cache_size=-8000" if self._wal else _PLAN_ONCE)
            write(connection, commits)

    def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.invalidate()
            connection.close()
