"""Connecting to SQLite or Postgres, with durable settings."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from pydantic_core import from_json, to_json
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from app.storage.errors import Unusable

READERS, LOCKS = 4, 4
POOL_SIZE = READERS + LOCKS + 2
_EXPECTED = "Expected postgresql://user:password@host/database or sqlite:///path/to/file.db."


def open_engine(address: str | URL) -> Engine:
    try:
        return _open(make_url(address))
    except (ArgumentError, ValueError) as error:
        raise Unusable(f"The database URL cannot be read. {_EXPECTED}") from error


def _open(url: URL) -> Engine:
    # The rest of the password would be taken for the host, looked up, and printed.
    if url.password is not None and "@" in f"{url.host}{url.database}":
        raise Unusable("The database URL has more than one @. In a password, write @ as %40.")
    backend = url.get_backend_name()
    if backend in ("postgresql", "postgres"):
        # Without these, a database that has vanished holds the writer for as long as TCP cares to try.
        timeouts = {
            "connect_timeout": "5",
            "tcp_user_timeout": "15000",
            "keepalives_idle": "10",
            "keepalives_interval": "2",
        }
        query = {**timeouts, **url.query, "client_encoding": "utf8"}
        return _engine(url.set(drivername="postgresql+psycopg", query=query))
    if backend != "sqlite" or url.database in (None, "", ":memory:"):
        raise Unusable(f"That database is not supported. {_EXPECTED}")
    if sqlite3.sqlite_version_info < (3, 33):
        raise Unusable(f"This Python has SQLite {sqlite3.sqlite_version}, and Storytable needs 3.33 or later.")
    engine = _engine(url.set(drivername="sqlite"), cached_statements=512)
    event.listen(engine, "connect", _configure_sqlite)
    event.listen(engine, "begin", _begin_sqlite)
    return engine


def _engine(url: URL, **connect_args: int) -> Engine:
    return create_engine(
        url,
        connect_args=connect_args,
        pool_size=POOL_SIZE,
        # The connection that was used last has its statements ready, and on SQLite its cache still holds.
        pool_use_lifo=True,
        hide_parameters=True,
        json_serializer=lambda value: to_json(value).decode(),
        json_deserializer=from_json,
    )


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    # Left to itself the driver begins no transaction for a SELECT or for DDL.
    connection.isolation_level = None
    for pragma in (
        "journal_mode=WAL",
        "synchronous=FULL",
        "fullfsync=ON",
        "foreign_keys=ON",
        "secure_delete=ON",
        # Only as a last resort: see wal.py.
        "wal_autocheckpoint=10000",
        # A statement of many rows keeps a journal of its own, which would otherwise spill into a file.
        "temp_store=MEMORY",
    ):
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: Connection) -> None:
    connection.connection.cursor().execute("BEGIN")


@contextmanager
def snapshot(engine: Engine) -> Iterator[Connection]:
    """A connection for a long read of the database as it was at one moment. It holds no table up."""
    with engine.connect() as connection:
        # On SQLite every transaction is a snapshot.
        if engine.name == "postgresql":
            connection.execution_options(isolation_level="REPEATABLE READ", postgresql_readonly=True)
        with connection.begin():
            if engine.name == "postgresql":
                # The reader locks nothing, and may spend long between two queries.
                connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = '10min'")
            yield connection
