"""Messages to every process on one Postgres, by NOTIFY. Each arrives whole and in order, or not at all."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import psycopg
from sqlalchemy import Engine

# Payloads stop at 7,999 bytes. The pieces of a longer message share a transaction, so nothing comes between them.
PIECE = 7_900
RECONNECT_SECONDS = 0.5
_NOTIFY = "SELECT pg_notify('storytable', piece) FROM unnest(%s::text[]) AS piece"


class Channel:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._sending: psycopg.Connection | None = None
        self._sender = ThreadPoolExecutor(1, "sender")
        self._closed = threading.Event()

    async def send(self, message: str) -> None:
        """`message` is ASCII. If the database does not answer, it is lost."""
        starts = range(0, len(message), PIECE)
        # Numbered down to 0, which also keeps Postgres from merging two that are alike.
        pieces = [f"{len(starts) - number} {message[at : at + PIECE]}" for number, at in enumerate(starts, 1)]
        await asyncio.get_running_loop().run_in_executor(self._sender, self._notify, pieces)

    def listen(self, connected: Callable[[], None], heard: Callable[[str], None], silence: float) -> None:
        """Both callbacks run in the event loop. A connection that brings nothing for `silence` seconds is replaced."""
        loop = asyncio.get_running_loop()

        def keep_listening() -> None:
            # The loop may close first.
            with suppress(RuntimeError):
                while not self._closed.is_set():
                    with suppress(psycopg.Error):
                        self._listen(loop, connected, heard, silence)
                    self._closed.wait(RECONNECT_SECONDS)

        threading.Thread(target=keep_listening, name="listener", daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        self._sender.submit(self._disconnect)
        self._sender.shutdown()

    def _connect(self) -> psycopg.Connection:
        """Connects outside the pool, whose overhead would cost more than sending a message."""
        arguments, options = self._engine.dialect.create_connect_args(self._engine.url)
        return psycopg.connect(*arguments, **options, autocommit=True)

    def _notify(self, pieces: list[str]) -> None:
        # Twice, since a connection is found dead only by using it.
        for _ in range(2 if self._sending else 1):
            try:
                self._sending = self._sending or self._connect()
                self._sending.execute(_NOTIFY, [pieces])
            except psycopg.Error:
                self._disconnect()
            else:
                return

    def _disconnect(self) -> None:
        if self._sending:
            self._sending.close()
        self._sending = None

    def _listen(
        self,
        loop: asyncio.AbstractEventLoop,
        connected: Callable[[], None],
        heard: Callable[[str], None],
        silence: float,
    ) -> None:
        with closing(self._connect()) as connection:
            connection.execute("LISTEN storytable")
            loop.call_soon_threadsafe(connected)
            message, last_heard = "", time.monotonic()
            while not self._closed.is_set() and time.monotonic() - last_heard < silence:
                for notification in connection.notifies(timeout=RECONNECT_SECONDS):
                    to_come, _, piece = notification.payload.partition(" ")
                    message, last_heard = message + piece, time.monotonic()
                    if to_come == "0":
                        loop.call_soon_threadsafe(heard, message)
                        message = ""
