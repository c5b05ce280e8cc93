"""Keeping large writes from taking the last of the database's disk, since removing them again takes room too.

SQLite writes each change to its write-ahead log, and copies it into the database later. If the log holds pages that
the database has no room for, nothing more can be written, not even a deletion. Postgres needs a few pages to vacuum.
"""

import math
import shutil
import sys
from pathlib import Path

from sqlalchemy import Connection

from app.storage.errors import DiskFull

# What pictures and imports must leave free: enough for an evening's play, and for deleting a picture tile by tile.
RESERVE_BYTES = 2_000_000
# About what one large action writes.
_COMMIT_BYTES = 250_000


def require_room(connection: Connection, now: int, later: int = 0) -> None:
    """`now` is the bytes that this transaction adds, and `later` those that the same upload will add after it."""
    if connection.dialect.name == "sqlite":
        _require(connection, logged=now, added=now + later, reserve=RESERVE_BYTES)
    else:
        _test_write_on_postgres(connection)


def require_room_to_play(connection: Connection) -> None:
    """Checks SQLite only, since it just reads, and Postgres does not tell how much room it has."""
    if connection.dialect.name == "sqlite":
        _require(connection, logged=0, added=0, reserve=_COMMIT_BYTES)


def test_write(connection: Connection) -> None:
    """Changes nothing, but fails as a real write would."""
    if connection.dialect.name == "sqlite":
        require_room_to_play(connection)
        connection.exec_driver_sql("PRAGMA user_version = 0")
    else:
        _test_write_on_postgres(connection)


def _test_write_on_postgres(connection: Connection) -> None:
    """Postgres does not tell how much room it has. So this takes 200 kB, which are free when the transaction ends."""
    if connection.exec_driver_sql("SELECT has_database_privilege(current_database(), 'TEMP')").scalar():
        connection.exec_driver_sql("CREATE TEMP TABLE room ON COMMIT DROP AS SELECT generate_series(1, 5500)")


def _require(connection: Connection, logged: int, added: int, reserve: int) -> None:
    page, pages, unused = (
        connection.exec_driver_sql(f"PRAGMA {name}").scalar_one()
        for name in ("page_size", "page_count", "freelist_count")
    )
    file = Path(str(connection.engine.url.database))
    used = page * (pages - unused) + added
    size = max(page * pages, used)
    wanted = max(0, size - file.stat().st_size) + logged + reserve
    if wanted > shutil.disk_usage(file).free or max(size, used + reserve) > _largest_file():
        raise DiskFull("its disk is full")


def _largest_file() -> float:
    """The system's limit for this process, which `ulimit -f` sets."""
    if sys.platform == "win32":
        return math.inf
    import resource

    limit, _ = resource.getrlimit(resource.RLIMIT_FSIZE)
    return math.inf if limit == resource.RLIM_INFINITY else limit
