"""A slow connection: a proxy on loopback that delays all that passes between one person and the server."""

import asyncio
import threading
from urllib.parse import urlsplit

from tests.faults.proxy import Proxy


class _Delaying(Proxy):
    def __init__(self, target):
        super().__init__(target)
        self.delay, self._due = 0, 0

    def lets_through(self, link, data, from_server):
        transport = (link.client if from_server else link.server).transport
        loop = asyncio.get_running_loop()
        # Timers that are due at one instant may fire in any order, so each is set after the last.
        self._due = max(loop.time() + self.delay, self._due + 0.001)
        loop.call_at(self._due, lambda: transport.is_closing() or transport.write(data))
        return False


def reopen_behind(person, make_proxy):
    """Reopens the person's page behind a proxy, which is made from the server's port, and returns the proxy."""
    address = urlsplit(person.page.url)
    proxy, listening, closed = make_proxy(address.port), threading.Event(), threading.Event()

    async def serve():
        async with proxy:
            listening.set()
            await asyncio.to_thread(closed.wait)

    threading.Thread(target=asyncio.run, args=[serve()], daemon=True).start()
    person.context.on("close", lambda _: closed.set())
    listening.wait()
    # Cookies ignore the port, so the person keeps their seat.
    person.page.goto(address._replace(netloc=f"{address.hostname}:{proxy.port}").geturl())
    person.is_live()
    return proxy


class SlowLine:
    """Reopens the person's page behind the proxy. `seconds` is the round trip."""

    def __init__(self, person, seconds):
        reopen_behind(person, _Delaying).delay = seconds / 2
