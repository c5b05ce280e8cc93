"""Starting the servers under test, each on the server's core."""

import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

import httpx

from bench.campaigns import Api
from bench.machine import on_server_core
from bench.party import PATIENCE_SECONDS
from bench.wire import Failure
from tests.support.server import Server, free_port


class Running(NamedTuple):
    pid: int
    port: int
    database: str = ""


@contextmanager
def storytable(folder: Path, database: str, **settings: object) -> Iterator[tuple[Running, Api]]:
    """Default durability, with no rate limit. It ends by being killed, and so can save nothing late."""
    server = Server(folder, database_url=database, **settings)
    with ExitStack() as stack:
        with on_server_core():
            stack.enter_context(server)
        client = stack.enter_context(httpx.Client(base_url=server.url, timeout=PATIENCE_SECONDS, trust_env=False))
        yield Running(server.process.pid, server.port, database), Api(client)


@contextmanager
def floor() -> Iterator[Running]:
    port = free_port()
    with on_server_core():
        process = subprocess.Popen([sys.executable, "-m", "bench.floor", str(port)])
    try:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not _listening(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise Failure("The floor's server did not start.")
            time.sleep(0.05)
        yield Running(process.pid, port)
    finally:
        process.kill()
        process.wait()


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
