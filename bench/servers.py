"""Starting the servers under test, each on the server's core."""

import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import httpx

from bench.campaigns import Api
from bench.database import fresh_database
from bench.machine import on_server_core
from bench.party import PATIENCE_SECONDS
from bench.wire import Failure
from tests.support.server import Server, free_port


class Running(NamedTuple):
    pid: int
    port: int
    database: str = ""


@contextmanager
def storytable(
    folder: Path, database: str, program: Sequence[str] = Server.program, **settings: object
) -> Iterator[tuple[Running, Api]]:
    """Default durability, with no rate limit. It ends by being killed, and so can save nothing late."""
    server = Server(folder, database_url=database, **settings)
    server.program = program
    with ExitStack() as stack:
        with on_server_core():
            stack.enter_context(server)
        client = stack.enter_context(httpx.Client(base_url=server.url, timeout=PATIENCE_SECONDS, trust_env=False))
        yield Running(server.process.pid, server.port, database), Api(client)


@contextmanager
def fresh(folder: Path | None, postgres: str | None, **settings: object) -> Iterator[tuple[Running, Api]]:
    """Storytable on an empty database: Postgres if a server is named, or else SQLite."""
    with (
        TemporaryDirectory(dir=folder, prefix="storytable-bench-") as scratch,
        fresh_database(Path(scratch), postgres) as database,
        storytable(Path(scratch), database, **settings) as running,
    ):
        yield running


def floor() -> AbstractContextManager[Running]:
    return _relay([sys.executable, "-m", "bench.floor"])


def node(folder: Path) -> AbstractContextManager[Running]:
    """socket.io is installed in `folder` the first time, so that the checkout stays as it is."""
    if not (folder / "node_modules").exists():
        shutil.copytree(Path(__file__).with_name("node"), folder, dirs_exist_ok=True)
        subprocess.run([shutil.which("npm") or "npm", "ci", "--silent", "--ignore-scripts"], cwd=folder, check=True)
    return _relay(["node", str(folder / "relay.js")])


@contextmanager
def _relay(program: list[str]) -> Iterator[Running]:
    port = free_port()
    with on_server_core():
        process = subprocess.Popen([*program, str(port)])
    try:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not _listening(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise Failure("A relay did not start.")
            time.sleep(0.05)
        yield Running(process.pid, port)
    finally:
        process.kill()
        process.wait()


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
