"""The migrations and the declared records and tables describe the same database."""

import ast
import shutil

import pytest
from sqlalchemy import MetaData, inspect
from sqlalchemy.schema import CreateIndex, CreateTable

from app.engine import Entry, seating
from app.engine.fields import field_specs
from app.feature_list import FEATURES
from app.folders import MIGRATIONS
from app.storage import Unusable
from app.storage.engine import open_engine
from app.storage.migrate import migrate
from app.storage.schema import metadata_for
from app.storage.writes import Commit, write
from app.systems import SYSTEMS
from tests.support.world import scripted_world

pytestmark = pytest.mark.unmigrated


@pytest.fixture
def engine(database_url):
    opened = open_engine(database_url)
    yield opened
    opened.dispose()


def as_built(engine):
    """Each table as the database itself reports it. Alembic's own comparison overlooks primary keys."""
    found = MetaData()
    found.reflect(engine, only=lambda name, _: name != "alembic_version")
    # A migration gives a new field's column a default for the rows that exist. New rows always have every field.
    for kind in (*FEATURES.records, Entry):
        for name in field_specs(kind):
            found.tables[kind.spec.table].c[name].server_default = None
    return {
        table.name: sorted(
            line.strip(", \t")
            for statement in [CreateTable(table), *map(CreateIndex, table.indexes)]
            for line in str(statement.compile(engine)).splitlines()
        )
        for table in found.tables.values()
    }


def with_next_migration(folder, *lines):
    scripts = shutil.copytree(MIGRATIONS, folder / "100% migrations")
    head = max(file.name for file in scripts.glob("versions/*.py")).partition("_")[0]
    header = f"import sqlalchemy as sa\nfrom alembic import op\nrevision, down_revision = 'next', '{head}'\n"
    (scripts / "versions" / "next.py").write_text(header + "\n    ".join(["def upgrade():", *lines]))
    return scripts


def test_the_migrations_build_exactly_the_schema(engine):
    migrate(engine, MIGRATIONS)
    migrated, metadata = as_built(engine), metadata_for(FEATURES)
    assert migrated.keys() == metadata.tables.keys()
    metadata.drop_all(engine)
    metadata.create_all(engine)
    assert migrated == as_built(engine)


def test_a_failed_migration_changes_nothing(engine, tmp_path):
    with pytest.raises(Unusable, match="no_such_table"):
        migrate(engine, with_next_migration(tmp_path, "op.drop_table('no_such_table')"))
    assert inspect(engine).get_table_names() == []


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_rebuilding_a_table_keeps_the_rows_that_refer_to_it(engine, tmp_path):
    """SQLite alters a column by dropping the table, and ON DELETE CASCADE would empty the others."""
    migrate(engine, MIGRATIONS)
    with engine.begin() as connection:
        write(
            connection,
            [Commit(0, seating.create_campaign("Bell", SYSTEMS["fast"], FEATURES, "Robin", scripted_world(None)))],
        )
    rebuild = "with op.batch_alter_table('campaigns') as table: table.alter_column('name', nullable=True)"
    migrate(engine, with_next_migration(tmp_path, rebuild))
    with engine.begin() as connection:
        assert connection.exec_driver_sql("SELECT name FROM seats").all() == [("Robin",)]
        assert connection.exec_driver_sql("PRAGMA foreign_keys").scalar() == 1


def test_migrations_never_import_the_app():
    """An old migration must do the same however the program has changed since."""
    imported = set()
    for file in MIGRATIONS.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add("app" if node.level else node.module)
    packages = {name.partition(".")[0] for name in imported}
    assert "alembic" in packages
    assert "app" not in packages
