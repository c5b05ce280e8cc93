"""`storytable backup` and `storytable restore`, on and between both databases."""

import shutil
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest
from click.testing import CliRunner

from app.cli import main
from app.features.seats import returning
from app.features.sounds.commands import PlaySound
from app.features.sounds.model import Sound
from app.folders import MIGRATIONS
from app.storage import backup
from app.storage.engine import open_engine
from app.storage.migrate import upgrade
from tests.campaigns.files import files_of, rows_in, with_manifest, zipped
from tests.support.databases import empty_database
from tests.support.hubs import Player, running_hub
from tests.upgrade.freeze import FROZEN, thaw

pytestmark = pytest.mark.unmigrated
NEWEST = max(FROZEN.iterdir())


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("STORYTABLE_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.delenv("STORYTABLE_DATABASE_URL", raising=False)


def storytable(*arguments, status=0):
    result = CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


@contextmanager
def engine_at(url):
    engine = open_engine(url)
    try:
        yield engine
    finally:
        engine.dispose()


def rows_at(url):
    with engine_at(url) as engine:
        return rows_in(engine)


async def test_a_server_moves_to_postgres_and_back_with_every_row(tmp_path):
    storytable("restore", NEWEST / "backup.zip", "--data-dir", tmp_path / "first")
    async with running_hub(f"sqlite:///{tmp_path}/first/storytable.db") as hub:
        room = await hub.invited((await hub.store.latest_invite())[1])
        gm = next(iter(room.table.seats))
        await room.execute(
            room.table.seats[gm], PlaySound(id="1", type="play_sound", sound=next(iter(room.table.all(Sound))))
        )
        await room.issue_token(lambda tx: returning.open_for_host(tx, gm))
        await room.issue_token(lambda tx: returning.ask(tx, tx.table.campaign.invite, gm, None))
    first = rows_at(f"sqlite:///{tmp_path}/first/storytable.db")
    assert [name for name, rows in first.items() if not rows] == ["imports", "tasks"]
    assert "Backed up 3 campaigns" in storytable("backup", tmp_path / "a.zip", "--data-dir", tmp_path / "first")
    with empty_database("postgres", tmp_path) as url:
        assert "Restored 3 campaigns" in storytable("restore", tmp_path / "a.zip", "--database-url", url)
        assert rows_at(url) == first
        storytable("backup", tmp_path / "b.zip", "--database-url", url)
    storytable("restore", tmp_path / "b.zip", "--data-dir", tmp_path / "second")
    assert rows_at(f"sqlite:///{tmp_path}/second/storytable.db") == first
    assert [file.name for file in tmp_path.rglob(".storytable-*")] == []


async def test_a_running_server_is_backed_up_and_not_overwritten(database_url, tmp_path, monkeypatch):
    file, database = tmp_path / "night.zip", ("--database-url", database_url)
    async with running_hub(database_url) as hub:
        gm = await Player.founding(hub)
        await gm.do("say", text="Before")
        storytable("backup", file, *database)
        assert sys.platform == "win32" or stat.S_IMODE(file.stat().st_mode) == 0o600
        await gm.do("say", text="After")
        kept, rows = file.read_bytes(), rows_at(database_url)
        assert "already exists" in storytable("backup", file, *database, status=1)
        assert "already has 1 campaign. Nothing was changed" in storytable("restore", file, *database, status=1)
        assert "Stop it, and restore again" in storytable("restore", file, *database, "--replace", status=1)
        assert (file.read_bytes(), rows_at(database_url)) == (kept, rows)
        # As for a server that is cut off from the database just then.
        monkeypatch.setattr(backup, "is_in_use", lambda engine: False)
        storytable("restore", file, *database, "--replace")
        await gm.do("say", text="Again")
        assert await gm.texts() == ["Before", "Again"]
        storytable("backup", file, *database, "--replace")
        assert file.read_bytes() != kept


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
def test_a_backup_of_postgres_is_of_one_moment(database_url, tmp_path, monkeypatch):
    storytable("restore", NEWEST / "backup.zip", "--database-url", database_url)
    before, copy_rows = rows_at(database_url), backup._copy_rows

    def with_a_change_midway(source, target, tables):
        first, *rest = tables
        copy_rows(source, target, [first])
        with engine_at(database_url) as engine, engine.begin() as connection:
            connection.exec_driver_sql("DELETE FROM entries")
        copy_rows(source, target, rest)

    with monkeypatch.context() as patch:
        patch.setattr(backup, "_copy_rows", with_a_change_midway)
        storytable("backup", tmp_path / "a.zip", "--database-url", database_url)
    storytable("restore", tmp_path / "a.zip")
    assert rows_at(f"sqlite:///{tmp_path}/data/storytable.db") == before != rows_at(database_url)


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
def test_an_older_postgres_is_backed_up_as_it_is(database_url, tmp_path):
    with engine_at(database_url) as engine:
        upgrade(engine, MIGRATIONS, "0001")
        storytable("backup", tmp_path / "old.zip", "--database-url", database_url)
        with engine.connect() as connection:
            assert connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar() == "0001"
    assert b'"schema": "0001"' in files_of((tmp_path / "old.zip").read_bytes())["storytable.json"]


def test_a_restore_that_fails_midway_changes_nothing(database_url, tmp_path):
    storytable("restore", NEWEST / "backup.zip", "--database-url", database_url)
    before, orphaned = rows_at(database_url), altered(tmp_path, "UPDATE tiles SET picture_id = 'x' || picture_id")
    assert "Cannot use" in storytable("restore", orphaned, "--database-url", database_url, "--replace", status=1)
    assert rows_at(database_url) == before


def altered(folder, statement):
    file = thaw(NEWEST, folder / f"{len(statement)}.db")
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute(statement)
    return file


def test_a_file_that_cannot_be_restored_is_refused_by_its_cause(tmp_path):
    packed = (NEWEST / "backup.zip").read_bytes()
    causes = {
        "not a Storytable server backup": b"hello",
        "cut short": packed[:-1000],
        "storytable.db cannot be unpacked": packed[:2000] + bytes(2000) + packed[4000:],
        "is a campaign export, not a server backup": (NEWEST / "fast.zip").read_bytes(),
        "format version 2, which is newer": zipped(with_manifest(files_of(packed), version=2)),
        "schema 9999, which is newer": altered(tmp_path, "UPDATE alembic_version SET version_num = 9999").read_bytes(),
        "holds no Storytable data": altered(tmp_path, "DROP TABLE alembic_version").read_bytes(),
        "malformed": thaw(NEWEST, tmp_path / "whole.db").read_bytes()[:50_000],
    }
    for cause, content in causes.items():
        (file := tmp_path / "given").write_bytes(content)
        assert cause in storytable("restore", file, status=1)
    assert list((tmp_path / "data").iterdir()) == []


def test_a_backup_that_cannot_be_made_leaves_no_file(tmp_path, monkeypatch):
    assert "There is no database at" in storytable("backup", tmp_path / "a.zip", status=1)
    assert list(tmp_path.iterdir()) == []
    (tmp_path / "data").mkdir()
    database = thaw(NEWEST, tmp_path / "data" / "storytable.db")
    assert "the database itself" in storytable("backup", database, "--replace", status=1)
    assert "No such file or directory" in storytable("backup", tmp_path / "missing" / "a.zip", status=1)

    def full(*arguments):
        raise OSError(28, "No space left on device")

    (tmp_path / "a.zip").write_text("Last night's")
    monkeypatch.setattr(shutil, "copyfileobj", full)
    assert "No space left" in storytable("backup", tmp_path / "a.zip", "--replace", status=1)
    assert (tmp_path / "a.zip").read_text() == "Last night's"
    assert sorted(file.name for file in tmp_path.iterdir()) == ["a.zip", "data"]


def test_the_other_commands_do_not_wait_for_the_database_libraries():
    check = "import sys, app.cli; assert not {'sqlalchemy', 'alembic', 'fastapi'} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", check], check=True)
