"""Accepting connections on Windows.

There, asyncio's own server closes the listening socket at the first error in `accept`, and a client that resets its
connection at that moment causes one. The process would live on, and nobody could reach it.
"""

import asyncio
import socket
from collections.abc import Callable

# Keeps an error that lasts, such as having no more sockets, from taking all of a core.
RETRY_SECONDS = 0.01


class Acceptor:
    """Takes the place of `asyncio.Server`, for a socket that is already listening."""

    def __init__(self, protocol_factory: Callable[[], asyncio.Protocol], listener: socket.socket) -> None:
        self._protocol_factory, self._listener = protocol_factory, listener
        listener.setblocking(False)
        self._accepting = asyncio.create_task(self._keep_accepting())

    def close(self) -> None:
        self._accepting.cancel()
        self._listener.close()

    async def wait_closed(self) -> None:
        await asyncio.wait([self._accepting])

    async def _keep_accepting(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            try:
                connection, _ = await loop.sock_accept(self._listener)
                await loop.connect_accepted_socket(self._protocol_factory, connection)
            except OSError:
                await asyncio.sleep(RETRY_SECONDS)
