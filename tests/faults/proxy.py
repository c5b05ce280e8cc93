"""A TCP proxy on loopback, whose links can be cut, silenced and stalled."""

import asyncio

IDLE = b"Z\0\0\0\5I"


class End(asyncio.Protocol):
    def __init__(self, link, facing_server):
        self.link, self.facing_server, self.transport = link, facing_server, None

    def connection_made(self, transport):
        self.transport = transport
        transport.pause_reading()
        if not self.facing_server:
            self.link.opening = asyncio.create_task(self.link.open())

    def data_received(self, data):
        self.link.carry(data, self.facing_server)

    def connection_lost(self, error):
        if not self.link.silent:
            self.link.close()


class Link:
    def __init__(self, proxy):
        self.proxy, self.silent, self.listens, self.wrote = proxy, False, False, False
        self.client, self.server = End(self, False), End(self, True)
        self._held = []

    async def open(self):
        try:
            await asyncio.get_running_loop().create_connection(lambda: self.server, "127.0.0.1", self.proxy.target)
        except OSError:
            self.close()
        else:
            self.proxy.links.add(self)
            self.flow()

    def carry(self, data, from_server):
        if self._held is not None:
            self._held.append((data, from_server))
        elif not self.silent and self.proxy.lets_through(self, data, from_server):
            transport = (self.client if from_server else self.server).transport
            if not transport.is_closing():
                transport.write(data)

    def stall(self):
        self._held = self._held or []
        for transport in self._open():
            transport.pause_reading()

    def flow(self):
        held, self._held = self._held or [], None
        for each in held:
            self.carry(*each)
        for transport in self._open():
            transport.resume_reading()

    def close(self):
        self.proxy.links.discard(self)
        for transport in self._open():
            transport.close()

    def _open(self):
        return [end.transport for end in (self.client, self.server) if end.transport and not end.transport.is_closing()]


class Proxy:
    def __init__(self, target):
        self.target, self.links = target, set()

    async def __aenter__(self):
        self._listener = await asyncio.get_running_loop().create_server(lambda: Link(self).client, "127.0.0.1", 0)
        self.port = self._listener.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *exception):
        self._listener.close()
        for link in list(self.links):
            link.close()

    def live(self):
        return [link for link in self.links if not link.silent]

    def lets_through(self, link, data, from_server):
        return True


class PostgresProxy(Proxy):
    """Knows which link listens, and which reply acknowledges a write."""

    replies_to_lose = 0

    def lets_through(self, link, data, from_server):
        if not from_server:
            link.listens = link.listens or b"LISTEN " in data
        elif self.replies_to_lose:
            stored = b"all stored" in data
            # A lone statement is its own transaction, and leaves the session idle.
            if (stored and data.endswith(IDLE)) or (link.wrote and b"COMMIT\0" in data):
                self.replies_to_lose -= 1
                link.close()
                return False
            link.wrote = stored or (link.wrote and b"ROLLBACK\0" not in data)
        else:
            link.wrote = False
        return True
