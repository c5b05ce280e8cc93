"""The whole server in one file. Whichever database it came from, the file holds an SQLite one.

So a backup of any age is restored by the same migrations that upgrade a server.
"""

import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError, StatementError

from app.engine import Features
from app.i18n import _
from app.storage import schema
from app.storage.engine import open_engine, snapshot
from app.storage.errors import Unusable, is_disk_full
from app.storage.migrate import explaining_errors, migrate, schema_of, upgrade
from app.storage.schema import campaigns, imports
from app.storage.scratch import atomic_write, copy_sqlite, scratch
from app.storage.zips import BACKUP, Damaged, ZipReader, writing_zip

DATABASE = "storytable.db"
_SQLITE = b"SQLite format 3\0"
# What running processes tell each other means nothing to those that come after.
_TRANSIENT = {imports, schema.trail, schema.host_keys}


def back_up(engine: sa.Engine, scripts: Path, file: Path, replace: bool) -> int:
    """Writes a backup. It changes nothing in the database, whatever its schema. Returns the number of campaigns."""
    with explaining_errors(engine), _needing_room(file.parent), atomic_write(file, replace) as draft:
        copy = draft.with_name(DATABASE)
        if engine.name == "sqlite":
            copy_sqlite(Path(str(engine.url.database)), copy)
        else:
            _copy_postgres(engine, scripts, copy)
        with _sqlite(copy) as copied, copied.connect() as connection:
            facts, count = {"schema": _schema(connection)}, _count(connection)
        with draft.open("wb") as output, writing_zip(output, BACKUP, facts) as archive:
            archive.write(copy, DATABASE)
    return count


def campaigns_in(engine: sa.Engine) -> int:
    with explaining_errors(engine), engine.connect() as connection:
        return _count(connection)


def is_in_use(engine: sa.Engine) -> bool:
    """Whether a server has the database open."""
    with explaining_errors(engine):
        if engine.name == "postgresql":
            listeners = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND query = %s"
            with engine.connect() as connection:
                return connection.exec_driver_sql(listeners, ("LISTEN storytable",)).first() is not None
        # In WAL mode every open connection, idle or not, keeps the file from being locked outright.
        engine.dispose()
        with closing(sqlite3.connect(str(engine.url.database), timeout=0)) as probe:
            try:
                probe.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                return True
    return False


@contextmanager
def unpacked(file: Path, scripts: Path, folder: Path) -> Iterator[sa.Engine]:
    """The database in a backup, or a copy of a bare SQLite one, checked and brought up to this schema."""
    try:
        with _needing_room(folder), scratch(folder) as private:
            _unpack(file, copy := private / DATABASE)
            with _sqlite(copy) as engine:
                with engine.connect() as connection:
                    if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                        raise Damaged(_("its database fails SQLite's own check."))
                    _schema(connection, "That file")
                upgrade(engine, scripts, what="That backup")
                yield engine
    except (DBAPIError, sqlite3.Error) as error:
        raise Unusable(f"Cannot read the database in {file}: {getattr(error, 'orig', error)}.") from error
    except StatementError as error:
        # SQLite keeps any value in any column.
        raise Damaged(_("its database holds a value of the wrong kind.")) from error


def restore(backup: sa.Engine, engine: sa.Engine, scripts: Path, features: Features, replace: bool) -> int:
    """Restores a backup in one transaction. Returns the number of campaigns."""
    migrate(engine, scripts)
    # The host's link stays as it is.
    tables = [table for table in schema.metadata_for(features).sorted_tables if table is not schema.host_keys]
    with explaining_errors(engine), snapshot(backup) as source, engine.begin() as target:
        if engine.name == "postgresql":
            target.exec_driver_sql("LOCK TABLE campaigns IN EXCLUSIVE MODE")
        if _count(target) and not replace:
            raise Unusable("The database is no longer empty. Nothing was changed.")
        latest = target.scalar(sa.select(sa.func.max(campaigns.c.revision)))
        for table in reversed(tables):
            target.execute(table.delete())
        _copy_rows(source, target, (table for table in tables if table.name not in _not_restored()))
        if latest:
            # A server that `is_in_use` missed must not take the table in its memory for the restored one.
            target.execute(campaigns.update().values(revision=campaigns.c.revision + latest + 1))
        return _count(target)


@contextmanager
def _needing_room(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, DBAPIError, sqlite3.Error) as error:
        if not is_disk_full(error):
            raise
        raise Unusable(
            f"No space left: the disk that holds {folder.absolute()} is full. Nothing was changed."
        ) from error


def _not_restored() -> set[str]:
    return {table.name for table in (*_TRANSIENT, *schema.derived_tables())}


def _unpack(file: Path, copy: Path) -> None:
    with file.open("rb") as packed:
        if packed.read(len(_SQLITE)) != _SQLITE:
            with ZipReader(packed, BACKUP).open(DATABASE) as member, copy.open("wb") as output:
                return shutil.copyfileobj(member, output)
    return copy_sqlite(file, copy)


def _copy_postgres(engine: sa.Engine, scripts: Path, file: Path) -> None:
    with snapshot(engine) as source, _sqlite(file) as copy:
        upgrade(copy, scripts, _schema(source))
        # As the database has them, since it may be older than this program.
        found = sa.MetaData()
        ours = set(sa.inspect(copy).get_table_names()) - {"alembic_version", *_not_restored()}
        found.reflect(source, only=lambda name, _: name in ours)
        with copy.begin() as target:
            _copy_rows(source, target, found.sorted_tables)


def _copy_rows(source: sa.Connection, target: sa.Connection, tables: Iterable[sa.Table]) -> None:
    for table in tables:
        # JSON goes as the text that it is, which is quicker, and keeps `null` apart from NULL.
        texts = {column.name for column in table.c if isinstance(column.type, sa.JSON)}
        query = sa.select(*(sa.cast(c, sa.Text).label(c.name) if c.name in texts else c for c in table.c))
        into = sa.table(table.name, *(sa.column(c.name, None if c.name in texts else c.type) for c in table.c))
        at_once = 10 if any(isinstance(column.type, sa.LargeBinary) for column in table.c) else 200
        for rows in source.execute(query.execution_options(yield_per=at_once)).mappings().partitions():
            target.execute(into.insert(), [dict(row) for row in rows])


@contextmanager
def _sqlite(file: Path) -> Iterator[sa.Engine]:
    engine = open_engine(sa.URL.create("sqlite", database=str(file)))
    try:
        yield engine
    finally:
        engine.dispose()


def _schema(connection: sa.Connection, what: str = "That database") -> str:
    if (revision := schema_of(connection)) is None:
        raise Unusable(f"{what} holds no Storytable data.")
    return revision


def _count(connection: sa.Connection) -> int:
    if not sa.inspect(connection).has_table(campaigns.name):
        return 0
    return connection.execute(sa.select(sa.func.count()).select_from(campaigns)).scalar_one()
