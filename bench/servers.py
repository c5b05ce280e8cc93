"""Starting the servers under test, each on the server's core."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import httpx

from bench.campaigns import Api
from bench.database import fresh_database
from bench.machine import on_server_core
from bench.party import PATIENCE_SECONDS
from tests.support.server import Server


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
