"""SQLite's write-ahead log: copying it into the database without holding up commits, and emptying it."""

import asyncio
import shutil
import sqlite3
import threading
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing, suppress
from typing import cast

from sqlalchemy import Engine

COPIED_AT_ONCE = 150
# The most that the log grows to by itself, and the largest write on top.
_NEARLY_FULL_BYTES = 60_000_000


class Wal:
    def __init__(self, engine: Engine, writer: Executor) -> None:
        self._engine, self._writer = engine, writer
        self._copier = ThreadPoolExecutor(1, "copier")
        self.actions = 0
        """How many were stored since the last checkpoint."""
        # True at first, since the last process may have ended between erasing and emptying.
        self.holds_erased = True
        # SQLite would refuse a second checkpoint, where it should wait.
        self._lock = threading.Lock()
        self._copying: asyncio.Task[None] | None = None

    def count(self, actions: int) -> None:
        """A busy server copies a little at a time, since the copying takes its share of the core."""
        self.actions += actions
        if self.actions >= COPIED_AT_ONCE and not self.holds_erased and (not self._copying or self._copying.done()):
            self._copying = asyncio.create_task(self.checkpoint())

    async def checkpoint(self) -> None:
        """Copies the log into the database. SQLite would otherwise do it in the middle of a commit."""
        loop = asyncio.get_running_loop()
        if self.holds_erased:
            await loop.run_in_executor(self._writer, self.empty)
        elif self.actions:
            self.actions = 0
            await loop.run_in_executor(self._copier, self._checkpoint, "PASSIVE")
            # The log starts again only once all of it is copied, so the little that came meanwhile goes in the writer.
            await loop.run_in_executor(self._writer, self._checkpoint, "PASSIVE")

    def close(self) -> None:
        if self._copying:
            self._copying.cancel()
        self._copier.shutdown()

    def empty(self) -> None:
        """Truncates the log. If a long read prevents that, the next checkpoint tries again."""
        self.holds_erased = not self._checkpoint("TRUNCATE")

    def empty_if_disk_is_low(self) -> None:
        """Before each write, since a log that took the last of the room could never be copied. See disk.py."""
        # SQLite goes on writing to a file that was moved or deleted, so that must not fail here.
        with suppress(OSError):
            if shutil.disk_usage(str(self._engine.url.database)).free < _NEARLY_FULL_BYTES:
                self.empty()

    def _checkpoint(self, mode: str) -> bool:
        with self._lock, suppress(sqlite3.Error), closing(self._engine.raw_connection()) as connection:
            execute = cast(sqlite3.Connection, connection.driver_connection).execute
            (timeout,) = execute("PRAGMA busy_timeout").fetchone()
            execute("PRAGMA busy_timeout=100")
            try:
                return not execute(f"PRAGMA wal_checkpoint({mode})").fetchone()[0]
            finally:
                execute(f"PRAGMA busy_timeout={timeout}")
        return False
