"""The server's tunnel, and keeping the GMs' pages up to date with it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from app.realtime import Hub, offload
from app.settings import Settings
from app.tunnels import Status, Tunnel

logger = logging.getLogger("storytable")


class SharingView(NamedTuple):
    status: Status
    can_change: bool


class Sharing:
    def __init__(self, hub: Hub, settings: Settings) -> None:
        self.tunnel = Tunnel(settings.port, settings.share or "auto", self._changed)
        self.listeners: list[Callable[[Status], Awaitable[None]]] = []
        self._hub, self._at_start = hub, bool(settings.share)
        self._changes: asyncio.Queue[Status] = asyncio.Queue()
        self._loop: asyncio.AbstractEventLoop | None = None

    async def run(self) -> None:
        """For as long as the server runs."""
        self._loop = asyncio.get_running_loop()
        if self._at_start:
            self.tunnel.start()
        while True:
            status = await self._changes.get()
            for room in self._hub.rooms.values():
                for connection in room.broadcaster.connections:
                    if connection.seat.gm:
                        connection.start_over()
            for listener in self.listeners:
                try:
                    await listener(status)
                except Exception:
                    # A closed terminal must not stop the pages from being told.
                    logger.exception("The tunnel's state could not be printed.")

    async def close(self) -> None:
        self.tunnel.stop()
        await offload(self.tunnel.join, slow=True)

    def _changed(self, status: Status) -> None:
        if self._loop:
            self._loop.call_soon_threadsafe(self._changes.put_nowait, status)
