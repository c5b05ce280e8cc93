"""The server's event loop, which guards every websocket against floods that the application cannot see.

uvicorn parses all that a socket has sent in one go, answers any number of pings, and never gives up on closing a socket
whose other end does not read. None of its options bounds these, so a guard stands between it and each connection. The
guard uses only asyncio's interface of protocols and transports.
"""

import asyncio
import sys
from collections.abc import Callable
from typing import Any, cast

from app.cli.accepting import Acceptor

_WINDOWS = sys.platform == "win32"
if sys.platform == "win32":
    from asyncio import ProactorEventLoop as PlatformLoop
else:
    from uvloop import Loop as PlatformLoop

# The most that is parsed for one socket in one pass of the loop. A full-sized read can hold 40,000 tiny frames.
READ_BYTES = 2_048
CHECK_SECONDS = 10
# Between two checks. These are pings, pongs and fragments, which the application never sees and so cannot pace.
MAX_HIDDEN_FRAMES = 2_000
_WHOLE_MESSAGE = (0x81, 0x82)


class GuardedLoop(PlatformLoop):
    def __init__(self) -> None:
        super().__init__()
        self.listening: asyncio.Future[asyncio.AbstractServer | Acceptor] = self.create_future()

    async def create_server(self, protocol_factory: Callable[[], asyncio.Protocol], *args: Any, **options: Any) -> Any:  # type: ignore[override]
        def guarded() -> asyncio.Protocol:
            return _HttpConnection(protocol_factory())

        server = (
            Acceptor(guarded, options["sock"]) if _WINDOWS else await super().create_server(guarded, *args, **options)
        )
        self.listening.set_result(server)
        return server


class _Forwarding(asyncio.BaseProtocol):
    def __init__(self, inner: asyncio.Protocol) -> None:
        self._inner = inner

    def connection_lost(self, error: Exception | None) -> None:
        self._inner.connection_lost(error)

    def eof_received(self) -> bool | None:
        return self._inner.eof_received()

    def pause_writing(self) -> None:
        self._inner.pause_writing()

    def resume_writing(self) -> None:
        self._inner.resume_writing()


class _HttpConnection(_Forwarding, asyncio.Protocol):
    """Passes everything on. If the connection is upgraded to another protocol, puts a guard in front of that."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._inner.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        self._inner.data_received(data)
        if (upgraded := self._transport.get_protocol()) is not self:
            self._transport.set_protocol(_SocketGuard(cast(asyncio.Protocol, upgraded), self._transport))
            _read_again_next_pass(self._transport)


class _SocketGuard(_Forwarding, asyncio.BufferedProtocol):
    def __init__(self, inner: asyncio.Protocol, transport: asyncio.Transport) -> None:
        super().__init__(inner)
        self._transport, self._buffer, self._frames = transport, bytearray(READ_BYTES), FrameCounter()
        self._timer = asyncio.get_running_loop().call_later(CHECK_SECONDS, self._check)

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._buffer

    def buffer_updated(self, size: int) -> None:
        self._frames.feed(data := bytes(self._buffer[:size]))
        if self._frames.hidden > MAX_HIDDEN_FRAMES:
            self._transport.abort()
            return
        self._inner.data_received(data)
        if size == READ_BYTES:
            _read_again_next_pass(self._transport)

    def connection_lost(self, error: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(error)

    def _check(self) -> None:
        self._frames.hidden, loop = 0, asyncio.get_running_loop()
        if self._transport.is_closing():
            # Closing waits for what is buffered, which a dead line never takes.
            self._timer = loop.call_later(1, self._transport.abort)
        else:
            self._timer = loop.call_later(CHECK_SECONDS, self._check)


class FrameCounter:
    """Follows the headers of a client's frames (RFC 6455, 5.2), to count the frames that are not whole messages."""

    def __init__(self) -> None:
        self.hidden = 0
        self._next_frame = 0
        self._partial_header = b""

    def feed(self, data: bytes) -> None:
        data, at = self._partial_header + data, self._next_frame
        while at + 2 <= len(data):
            size = data[at + 1] & 0x7F
            mask_at = at + {126: 4, 127: 10}.get(size, 2)
            if mask_at > len(data):
                break
            self.hidden += data[at] not in _WHOLE_MESSAGE
            at = mask_at + 4 + (size if size < 126 else int.from_bytes(data[at + 2 : mask_at]))
        self._partial_header, self._next_frame = data[at:], max(0, at - len(data))


def _read_again_next_pass(transport: asyncio.Transport) -> None:
    """Does nothing if uvicorn has paused reading, as it does until the application has taken a message."""

    def resume() -> None:
        if not transport.is_closing():
            transport.resume_reading()

    if transport.is_reading() and not transport.is_closing():
        transport.pause_reading()
        asyncio.get_running_loop().call_soon(resume)
