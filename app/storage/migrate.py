"""Bringing a database up to this program's schema, or saying why it cannot be used."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, func, select
from sqlalchemy.exc import DBAPIError

from app.storage.errors import Unusable, is_disk_full
from app.storage.scratch import atomic_write, copy_sqlite

_MIGRATION_LOCK = 0x53544F5259


def migrate(engine: Engine, scripts: Path) -> None:
    """An SQLite database that is about to change is copied first."""
    with explaining_errors(engine):
        copy = _copy_if_older(engine, scripts) if engine.name == "sqlite" else None
        try:
            upgrade(engine, scripts)
        except Exception:
            # Nothing has changed, and a server that keeps being restarted must not fill the disk.
            if copy:
                copy.unlink()
            raise


def upgrade(engine: Engine, scripts: Path, to: str = "head", what: str = "The database") -> None:
    config = Config()
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    with _transaction(engine) as connection:
        if engine.name == "postgresql":
            _require_unicode(connection)
            connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        known = _revisions(scripts)
        if unknown := {schema_of(connection), to} - {None, "head", *known}:
            raise Unusable(
                f"{what} has schema {unknown.pop()}, which is newer than this Storytable "
                f"(schema {known[0]}). Upgrade Storytable; nothing was changed."
            )
        config.attributes["connection"] = connection
        command.upgrade(config, to)
        # A read-only database should fail now, and not at the first roll.
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")


def schema_of(connection: Connection) -> str | None:
    return max(MigrationContext.configure(connection).get_current_heads(), default=None)


@contextmanager
def explaining_errors(engine: Engine) -> Iterator[None]:
    """Turns the driver's errors into one line for the host."""
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        reason = str(getattr(error, "orig", error)).strip().partition("\n")[0]
        raise unusable(engine, "its disk is full." if is_disk_full(error) else reason) from error


def _revisions(scripts: Path) -> list[str]:
    """The migrations' revisions, newest first."""
    return [script.revision for script in ScriptDirectory(scripts).walk_revisions()]


def _copy_if_older(engine: Engine, scripts: Path) -> Path | None:
    with engine.connect() as connection:
        revision = schema_of(connection)
    if revision is None or revision not in _revisions(scripts)[1:]:
        return None
    file = Path(str(engine.url.database))
    names = (file.with_stem(f"{file.stem}-schema-{revision}" + (f"-{n}" if n > 1 else "")) for n in count(1))
    copy = next(name for name in names if not name.exists())
    try:
        with atomic_write(copy) as draft:
            copy_sqlite(file, draft)
    except (OSError, sqlite3.Error) as error:
        reason = "its disk is full" if is_disk_full(error) else getattr(error, "strerror", error)
        raise unusable(engine, f"it could not be copied to {copy.name} before the upgrade: {reason}.") from error
    return copy


@contextmanager
def _transaction(engine: Engine) -> Iterator[Connection]:
    with engine.connect() as connection:
        # Keeps the setting below out of the pool.
        connection.detach()
        if engine.name == "sqlite":
            # SQLite alters a table by dropping it, which would cascade to every row that refers to it.
            # This goes straight to the driver because it has no effect inside a transaction.
            connection.connection.cursor().execute("PRAGMA foreign_keys=OFF")
        with connection.begin():
            yield connection


def unusable(engine: Engine, reason: str) -> Unusable:
    # The query is left out because it may hold a password too.
    url = engine.url.set(drivername=engine.name, query={})
    where = url.database if engine.name == "sqlite" else url.render_as_string(hide_password=True)
    return Unusable(f"Cannot use the database at {where}: {reason}")


def _require_unicode(connection: Connection) -> None:
    encoding = connection.scalar(select(func.current_setting("server_encoding")))
    if encoding != "UTF8":
        raise unusable(connection.engine, f"its encoding is {encoding}. Create it with ENCODING 'UTF8'.")
