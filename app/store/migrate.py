"""Bringing a database up to this program's schema, or saying why it cannot be used."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, func, select
from sqlalchemy.exc import DBAPIError

from app.store.errors import Unusable

_MIGRATION_LOCK = 0x53544F5259


def migrate(engine: Engine, scripts: Path) -> None:
    config = Config()
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    try:
        with _transaction(engine) as connection:
            if engine.name == "postgresql":
                _require_unicode(connection)
                connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            _refuse_newer(connection, ScriptDirectory.from_config(config))
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
            # A read-only database should fail now, and not at the first roll.
            connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")
    except DBAPIError as error:
        raise _unusable(engine, str(error.orig).strip().partition("\n")[0]) from error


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


def _unusable(engine: Engine, reason: str) -> Unusable:
    # The query is left out because it may hold a password too.
    url = engine.url.set(drivername=engine.name, query={})
    where = url.database if engine.name == "sqlite" else url.render_as_string(hide_password=True)
    return Unusable(f"Cannot use the database at {where}: {reason}")


def _require_unicode(connection: Connection) -> None:
    encoding = connection.scalar(select(func.current_setting("server_encoding")))
    if encoding != "UTF8":
        raise _unusable(connection.engine, f"its encoding is {encoding}. Create it with ENCODING 'UTF8'.")


def _refuse_newer(connection: Connection, scripts: ScriptDirectory) -> None:
    known = {script.revision for script in scripts.walk_revisions()}
    if unknown := set(MigrationContext.configure(connection).get_current_heads()) - known:
        raise Unusable(
            f"The database has schema {max(unknown)}, which is newer than this Storytable "
            f"(schema {scripts.get_current_head()}). Upgrade Storytable; nothing was changed."
        )
