"""SQLite's write-ahead log: copying it into the database without holding up commits, and emptying it."""

import asyncio
import sqlite3
import threading
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing, suppress
from typing import cast

from sqlalchemy import Engine


class Wal:
    def __init__(self, engine: Engine, writer: Executor) -> None:
        self._engine, self._writer = engine, writer
        self.copier = ThreadPoolExecutor(1, "copier")
        self.has_grown = False
        # At first too, since the last process may have ended between erasing and emptying.
        self.holds_erased = True
        # SQLite would refuse a second checkpoint, where it should wait.
        self._turn = threading.Lock()

    async def tend(self) -> None:
        """Left to itself, SQLite copies the log in the middle of every few hundredth commit."""
        loop = asyncio.get_running_loop()
        if self.holds_erased:
            await loop.run_in_executor(self._writer, self.empty)
        elif self.has_grown:
            self.has_grown = False
            await loop.run_in_executor(self.copier, self._checkpoint, "PASSIVE")
            # The log starts again only once all of it is copied, so the little that came meanwhile is done in turn.
            await loop.run_in_executor(self._writer, self._checkpoint, "PASSIVE")

    def empty(self) -> None:
        """A long read, such as a backup, prevents it. Tables must not wait for that, so it is tried again later."""
        self.holds_erased = not self._checkpoint("TRUNCATE")

    def _checkpoint(self, mode: str) -> bool:
        with self._turn, suppress(sqlite3.Error), closing(self._engine.raw_connection()) as connection:
            ask = cast(sqlite3.Connection, connection.driver_connection).execute
            (patience,) = ask("PRAGMA busy_timeout").fetchone()
            ask("PRAGMA busy_timeout=100")
            try:
                return not ask(f"PRAGMA wal_checkpoint({mode})").fetchone()[0]
            finally:
                ask(f"PRAGMA busy_timeout={patience}")
        return False
