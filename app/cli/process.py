"""One process that serves."""

import asyncio
import socket
import sys
import threading
from contextlib import suppress

import uvicorn
from fastapi import FastAPI

from app import dice
from app.cli import collector
from app.cli.logs import keep_logs
from app.cli.wire import Upgrading, Wire
from app.settings import Settings
from app.web.sockets import drain

# A socket that does not answer the protocol's ping is dropped within twice this.
PING_SECONDS = 20.0
# After a restart every screen connects at once. The system lowers this to its own limit.
BACKLOG = 8_192
# After the first page, and before anyone has had time to sit down.
WARM_UP_SECONDS = 1


class Process(uvicorn.Server):
    def __init__(self, app: FastAPI, settings: Settings) -> None:
        config = uvicorn.Config(
            app,
            backlog=BACKLOG,
            http=Upgrading,
            ws=Wire,
            ws_max_size=settings.max_request_bytes,
            ws_per_message_deflate=False,
            ws_ping_interval=PING_SECONDS,
            ws_ping_timeout=PING_SECONDS,
            # Request lines hold tokens, and their timing would show who tapped the X-Card.
            access_log=False,
            log_config=None,
            log_level="warning",
            server_header=False,
            timeout_graceful_shutdown=5,
        )
        super().__init__(config)
        self._site = app.state.site
        keep_logs()
        _allow_many_sockets()
        # The first roll builds the grammar, which would hold up every table for a moment.
        dice.roll("d1", lambda sides: 1)
        collector.begin()
        # The loop gives up the GIL after every callback, and a busy thread would keep it for 5 ms each time.
        sys.setswitchinterval(0.001)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._collecting = asyncio.create_task(collector.keep_collecting(self._site.hub))
        warming = threading.Timer(WARM_UP_SECONDS, self._site.pages.warm_up)
        warming.daemon = True
        warming.start()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """uvicorn closes sockets at once, so first answer what they have sent."""
        for server in self.servers:
            server.close()
        await drain()
        await super().shutdown(sockets)


def _allow_many_sockets() -> None:
    # Windows has no such limit, and macOS refuses an unlimited one.
    with suppress(ImportError, ValueError):
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
