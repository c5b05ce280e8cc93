"""uvicorn's websocket protocol, made safe against a client that floods it or never reads."""

import asyncio
import logging
import random
from struct import pack
from typing import Any, ClassVar, cast

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import OPEN

from app.cli.inbox import Inbox
from app.web.sockets import WRITE_AT_ONCE

# One read can hold 40,000 tiny frames, and to parse them at one go would stop every table.
SLICE_BYTES = 2_048
# Of pings, pongs and fragments, which the application never sees and so cannot pace.
MAX_CHATTER, CHATTER_SECONDS = 2_000, 10
LINGER_SECONDS = 10
_TEXT = 0x80 | Opcode.TEXT

logger = logging.getLogger("storytable")


def _header(size: int) -> bytes:
    """Of a whole, unmasked text frame (RFC 6455, 5.2). The library's own is slow, and copies the text."""
    if size < 126:
        return pack("!BB", _TEXT, size)
    return pack("!BBH", _TEXT, 126, size) if size < 65_536 else pack("!BBQ", _TEXT, 127, size)


class Upgrading(HttpToolsProtocol):
    def handle_websocket_upgrade(self) -> None:
        super().handle_websocket_upgrade()
        # It refers back to this, and the two would stay in memory until a full collection.
        del self.parser


class Wire(WebSocketsSansIOProtocol):
    _unsent: ClassVar[dict["Wire", list[bytes]]] = {}
    """What was written in this pass of the loop. It waits, so that a change and its acknowledgement share a packet."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        # Reading is paused here, and only when there is a backlog. The base class would do it for every message.
        self.read_paused = True
        self._inbox = Inbox()
        self.queue = cast("asyncio.Queue[Any]", self._inbox)
        self._feeding: asyncio.Task[None] | None = None
        self._chatter, self._chatter_since = 0, 0.0

    def data_received(self, data: bytes) -> None:
        if len(data) <= SLICE_BYTES and not (self._inbox or self._feeding):
            super().data_received(data)
        else:
            self.transport.pause_reading()
            self._feeding = self.loop.create_task(self._feed(data, self._feeding))

    async def run_asgi(self) -> None:
        extensions = self.scope["extensions"]
        extensions[WRITE_AT_ONCE] = {"write": self._write}
        try:
            await super().run_asgi()
        finally:
            # It refers back to this, which would then stay in memory until a full collection.
            del extensions[WRITE_AT_ONCE]

    def start_keepalive(self) -> None:
        # At a random moment, or screens that came together would all be pinged together for as long as they stay.
        assert self.ping_interval
        self.ping_timer = self.loop.call_later(random.uniform(0, self.ping_interval), self.send_keepalive_ping)
        # The handshake is over, and its headers would take several kilobytes for as long as the socket is open.
        self.request.headers.clear()
        self.response.headers.clear()

    async def receive(self) -> Any:
        return await self._inbox.get()

    def handle_ping(self) -> None:
        if self._admits_chatter():
            super().handle_ping()

    def handle_pong(self, event: Frame) -> None:
        if self._admits_chatter():
            super().handle_pong(event)

    def handle_cont(self, event: Frame) -> None:
        if self._admits_chatter():
            super().handle_cont(event)

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        # To close is to wait for what is buffered, which a dead line never takes.
        self.transport.abort()

    def shutdown(self) -> None:
        super().shutdown()
        self.loop.call_later(1, self.transport.abort)

    def on_task_complete(self, task: asyncio.Task[None]) -> None:
        super().on_task_complete(task)
        if not self.disconnected:
            self.loop.call_later(LINGER_SECONDS, self.transport.abort)

    def _write(self, text: bytes) -> bool:
        if (unsent := Wire._unsent.get(self)) is None:
            if not (self.writable.is_set() and self._is_open()):
                return False
            if not Wire._unsent:
                self.loop.call_soon(self._flush)
            unsent = Wire._unsent[self] = []
        unsent += _header(len(text)), text
        return True

    def _is_open(self) -> bool:
        return self.conn.state is OPEN and not self.transport.is_closing()

    @staticmethod
    def _flush() -> None:
        due, Wire._unsent = Wire._unsent, {}
        for wire, unsent in due.items():
            try:
                if wire._is_open():
                    wire.transport.write(b"".join(unsent))
            except Exception:
                # It has lost frames, so it must start again. The others have not.
                logger.exception("A socket could not be written to.")
                wire.transport.abort()

    async def _feed(self, data: bytes, earlier: asyncio.Task[None] | None) -> None:
        if earlier:
            await earlier
        for start in range(0, len(data), SLICE_BYTES):
            while self._inbox and not (self.close_sent or self.disconnected):
                await self._inbox.change()
            if self.transport.is_closing():
                return
            super().data_received(data[start : start + SLICE_BYTES])
            await asyncio.sleep(0)
        if self._feeding is asyncio.current_task() and not self.transport.is_closing():
            self._feeding = None
            self.transport.resume_reading()

    def _admits_chatter(self) -> bool:
        if self.loop.time() - self._chatter_since > CHATTER_SECONDS:
            self._chatter, self._chatter_since = 0, self.loop.time()
        self._chatter += 1
        if self._chatter > MAX_CHATTER:
            self.transport.abort()
        return not self.transport.is_closing()
