"""Python's own loop for Windows, on any system. Only the completion port beneath it is replaced, by `select`."""

import errno
import select
import socket
from asyncio.proactor_events import BaseProactorEventLoop

RESET = b"reset"
"""Accepting a client that has sent this fails, as it does on Windows for one that has reset its connection."""


class SimulatedProactorLoop(BaseProactorEventLoop):
    def __init__(self):
        super().__init__(_Proactor())


class _Proactor:
    def __init__(self):
        self._reads = {}

    def set_loop(self, loop):
        self._loop = loop

    def accept(self, listener):
        def accept():
            connection, address = listener.accept()
            if connection.recv(len(RESET), socket.MSG_PEEK) == RESET:
                connection.close()
                raise OSError(errno.EINVAL, "The specified network name is no longer available")
            return connection, address

        return self._when_readable(listener, accept)

    def recv_into(self, connection, buffer):
        return self._when_readable(connection, lambda: connection.recv_into(buffer))

    def send(self, connection, data):
        connection.sendall(data)
        sent = self._loop.create_future()
        sent.set_result(len(data))
        return sent

    def select(self, timeout):
        self._reads = {end: read for end, read in self._reads.items() if not read[0].done() and end.fileno() != -1}
        for end in select.select(list(self._reads), [], [], 0 if timeout == 0 else 0.01)[0]:
            future, work = self._reads[end]
            try:
                future.set_result(work())
            except OSError as error:
                future.set_exception(error)
        return []

    def close(self):
        pass

    def _stop_serving(self, listener):
        pass

    def _when_readable(self, end, work):
        self._reads[end] = (future := self._loop.create_future()), work
        return future
