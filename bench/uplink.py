"""The host's line: proxies on loopback that count what the server sends, and can share one speed and delay."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager
from time import time

from tests.faults.proxy import Link, Proxy

# What a connection sends before the next has its turn: two packets.
TURN_BYTES = 2920
# A socket's heartbeat is smaller. It is counted, but would pass for the end of a step.
LEAST_NEWS_BYTES = 48


class _Connection(Link):
    def __init__(self, proxy: "Counter") -> None:
        super().__init__(proxy)
        self.queue = bytearray()
        self.undelivered = 0
        self.is_socket = self.awaits_answer = False

    def close(self) -> None:
        # The server closes idle connections, whose last answer may still be on the line.
        if not self.undelivered or self.client.transport.is_closing():
            super().close()

    def deliver(self, data: bytes) -> None:
        self.undelivered -= len(data)
        if not self.client.transport.is_closing():
            self.client.transport.write(data)
            if not self.is_socket or len(data) >= LEAST_NEWS_BYTES:
                self.proxy.last_byte = time()
        if self.server.transport.is_closing():
            self.close()


class Counter(Proxy):
    """One person's port. `sent` is every byte that the server has sent them, with headers."""

    def __init__(self, target: int, uplink: "Uplink") -> None:
        super().__init__(target)
        self.uplink, self.sent, self.last_byte = uplink, 0, 0.0

    async def __aenter__(self) -> "Counter":
        loop = asyncio.get_running_loop()
        self._listener = await loop.create_server(lambda: _Connection(self).client, "127.0.0.1", 0)
        self.port = self._listener.sockets[0].getsockname()[1]
        return self

    def is_busy(self) -> bool:
        return any(link.undelivered or link.awaits_answer for link in list(self.links))

    def lets_through(self, link: _Connection, data: bytes, from_server: bool) -> bool:
        link.is_socket = link.is_socket or data.startswith(b"HTTP/1.1 101")
        link.awaits_answer = not (from_server or link.is_socket)
        if from_server:
            self.sent += len(data)
            link.undelivered += len(data)
            self.uplink.to_page(link, data)
        else:
            self.uplink.to_server(link, data)
        return False


class Uplink:
    """At full speed until `hold` is called. Connections then take turns, and one that is closed loses its queue."""

    def __init__(self, target: int, people: int) -> None:
        self.counters = [Counter(target, self) for _ in range(people)]
        self._bytes_a_second, self._delay, self._due = 0.0, 0.0, 0.0
        self._turns: asyncio.Queue[_Connection] = asyncio.Queue()

    def hold(self, bits_a_second: float, round_trip: float) -> None:
        self._bytes_a_second, self._delay = bits_a_second / 8, round_trip / 2

    def to_server(self, link: _Connection, data: bytes) -> None:
        loop, transport = asyncio.get_running_loop(), link.server.transport
        # Timers that are due at one instant may fire in any order, so each is set after the last.
        self._due = max(loop.time() + self._delay, self._due + 1e-6)
        loop.call_at(self._due, lambda: transport.is_closing() or transport.write(data))

    def to_page(self, link: _Connection, data: bytes) -> None:
        if not self._bytes_a_second:
            link.deliver(data)
            return
        if not link.queue:
            self._turns.put_nowait(link)
        link.queue += data

    async def _transmit(self) -> None:
        loop, free_at = asyncio.get_running_loop(), 0.0
        while True:
            was_idle, link = self._turns.empty(), await self._turns.get()
            if link.client.transport.is_closing():
                continue
            data = bytes(link.queue[:TURN_BYTES])
            del link.queue[:TURN_BYTES]
            if link.queue:
                self._turns.put_nowait(link)
            # A busy line keeps its own time, so that waking late does not slow it.
            free_at = (max(free_at, loop.time()) if was_idle else free_at) + len(data) / self._bytes_a_second
            loop.call_at(free_at + self._delay, link.deliver, data)
            await asyncio.sleep(free_at - loop.time())

    @contextmanager
    def running(self) -> Iterator["Uplink"]:
        listening, closed = threading.Event(), threading.Event()

        async def serve() -> None:
            async with AsyncExitStack() as stack:
                for counter in self.counters:
                    await stack.enter_async_context(counter)
                stack.callback(asyncio.create_task(self._transmit()).cancel)
                listening.set()
                await asyncio.to_thread(closed.wait)

        thread = threading.Thread(target=lambda: asyncio.run(serve()))
        thread.start()
        listening.wait()
        try:
            yield self
        finally:
            closed.set()
            thread.join()
