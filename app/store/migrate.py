"""Bringing a database up to this program's schema."""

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
        with engine.begin() as connection:
            if engine.name == "postgresql":
                connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            _refuse_newer(connection, ScriptDirectory.from_config(config))
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    except DBAPIError as error:
        # The query is left out because it may hold a password too.
        where = engine.url.set(drivername=engine.name, query={})
        reason = str(error.orig).strip().splitlines()[0]
        raise Unusable(f"Cannot use the database at {where}: {reason}") from error


def _refuse_newer(connection: Connection, scripts: ScriptDirectory) -> None:
    current = MigrationContext.configure(connection).get_current_revision()
    if current and current not in {script.revision for script in scripts.walk_revisions()}:
        raise Unusable(
            f"The database has schema {current}, which is newer than this Storytable "
            f"(schema {scripts.get_current_head()}). Upgrade Storytable; nothing was changed."
        )
