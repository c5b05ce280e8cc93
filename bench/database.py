"""A server's database, looked at from outside the server."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import Executable, func, select, text

from app.storage.engine import open_engine
from app.storage.schema import entries, receipts
from bench.actions import ID_PREFIX
from bench.wire import Failure
from tests.support.databases import empty_database


@contextmanager
def fresh_database(folder: Path, postgres: str | None) -> Iterator[str]:
    if postgres:
        os.environ["TEST_POSTGRES_URL"] = postgres
    with empty_database("postgres" if postgres else "sqlite", folder) as url:
        yield url


def describe_postgres(url: str) -> str:
    version, fsync, commit = (
        _column(url, text(f"SHOW {name}"))[0] for name in ("server_version", "fsync", "synchronous_commit")
    )
    return f"Postgres {version}, fsync {fsync}, synchronous_commit {commit}; its processes are not pinned."


def check_stored(url: str, acknowledged: Counter[str]) -> None:
    """Every action leaves a receipt, and rolls and chat an entry each."""
    for what, which, expected in (
        ("actions", receipts.c.command_id.startswith(ID_PREFIX), acknowledged.total()),
        ("chat messages", entries.c.kind == "chat", acknowledged["say"]),
        (
            "rolls",
            entries.c.kind == "roll",
            sum(n for kind, n in acknowledged.items() if kind.endswith(("roll", "attack"))),
        ),
    ):
        [stored] = _column(url, select(func.count()).where(which))
        if stored != expected:
            raise Failure(f"{expected:,} {what} were acknowledged, and {stored:,} are in the database.")


def _column(url: str, query: Executable) -> list[Any]:
    engine = open_engine(url)
    try:
        with engine.connect() as connection:
            return list(connection.scalars(query))
    finally:
        engine.dispose()
