"""Group commit: whatever was queued during one flush to disk goes out in the next."""

import asyncio
import sqlite3
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from typing import cast

from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError, OperationalError

from app.store.errors import Conflict, Unavailable
from app.store.writes import Commit, erases, write

# Each table that is released renders its change. Between handfuls the loop reads its sockets, where a tap may wait.
RELEASED_AT_ONCE = 6


class Writer:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self.thread = ThreadPoolExecutor(1, "writer")
        self.stored = self.failed = self.batches = 0
        self.seconds = 0.0
        self.trouble: Unavailable | None = None
        """Why the last write failed, if it did. A full disk still answers reads."""
        # At first too, since the last process may have ended between the two.
        self._has_wal = self._erased = engine.name == "sqlite"
        """Whether something that was erased may still be in SQLite's write-ahead log."""
        self._queue: list[tuple[Commit, asyncio.Future[Exception | None]]] = []
        self._draining: asyncio.Task[None] | None = None

    async def commit(self, commit: Commit) -> None:
        """Returns once it is on disk. A campaign waits for one commit before it sends the next."""
        done = asyncio.get_running_loop().create_future()
        self._queue.append((commit, done))
        self._draining = self._draining or asyncio.create_task(self._drain())
        if error := await done:
            raise error

    async def finish_erasing(self) -> None:
        if self._erased:
            await asyncio.get_running_loop().run_in_executor(self.thread, self._empty_wal)

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while self._queue:
            batch, self._queue = self._queue, []
            began = time.monotonic()
            errors = await loop.run_in_executor(self.thread, self._write, [commit for commit, _ in batch])
            self.seconds += time.monotonic() - began
            self.batches += 1
            self.stored += errors.count(None)
            self.failed += len(errors) - errors.count(None)
            self.trouble = errors[-1] if isinstance(errors[-1], Unavailable) else None
            for index, ((_, done), error) in enumerate(zip(batch, errors, strict=True), 1):
                if not done.cancelled():
                    done.set_result(error)
                if index % RELEASED_AT_ONCE == 0:
                    await asyncio.sleep(0)
        self._draining = None

    def _write(self, commits: Sequence[Commit]) -> Sequence[Exception | None]:
        """If the batch fails each tries alone, on a fresh connection if that was the trouble."""
        error = self._attempt(commits)
        if error is None or (len(commits) == 1 and isinstance(error, Conflict)):
            return [error] * len(commits)
        errors: list[Exception | None] = []
        for commit in commits:
            error = self._attempt([commit])
            errors.append(Unavailable(error.orig) if isinstance(error, DBAPIError) else error)
            if isinstance(error, OperationalError):
                # The database itself is in trouble: the rest need not each wait to find that out.
                return errors + [Unavailable(error.orig) for _ in commits[len(errors) :]]
        return errors

    def _attempt(self, commits: Sequence[Commit]) -> Exception | None:
        try:
            with self._engine.begin() as connection:
                write(connection, commits)
        except Exception as error:
            return error
        if self._has_wal and any(map(erases, commits)):
            self._empty_wal()
        return None

    def _empty_wal(self) -> None:
        """A long read, such as a backup, prevents it. Tables must not wait for that, so it is tried again later."""
        self._erased = True
        with suppress(sqlite3.Error), closing(self._engine.raw_connection()) as connection:
            ask = cast(sqlite3.Connection, connection.driver_connection).execute
            (patience,) = ask("PRAGMA busy_timeout").fetchone()
            ask("PRAGMA busy_timeout=100")
            try:
                self._erased = bool(ask("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0])
            finally:
                ask(f"PRAGMA busy_timeout={patience}")
