"""What earlier versions wrote still opens, shows every seat what it saw then, and can be played on."""

import json
import sqlite3
from contextlib import closing

import pytest

from app.engine.views.table import table_view
from app.feature_list import FEATURES
from app.features.characters.model import Character
from app.features.encounters.model import Encounter
from app.folders import MIGRATIONS
from app.storage import Unusable, backup
from app.storage.engine import open_engine
from app.storage.migrate import migrate
from tests.campaigns.files import exported, files_of, imported, lines_of
from tests.cli.test_migrations import with_next_migration
from tests.story.reading import texts
from tests.support.hubs import Player, running_hub
from tests.upgrade.freeze import FROZEN, thaw

pytestmark = pytest.mark.unmigrated
FOLDERS = sorted(FROZEN.iterdir())
each_schema = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def seen_in(folder):
    return json.loads((folder / "seen.json").read_text())


async def assert_as_it_was(player, seen):
    assert await player.texts() == seen["log"] == (await texts(player))[::-1]
    view = table_view(player.room.table, player.seat)
    assert [c["name"] for c in view["characters"]] == seen["characters"]
    seats = {seat["id"]: seat["colour"] for seat in view["seats"] if not seat["display"]}
    for colours in (list(seats.values()), [c["colour"] for c in view["characters"] if not c["npc"]]):
        assert len(set(colours) - {None}) == len(colours)
    entries = (await player.room.log(player.seat, None))["entries"]
    assert all(entry["colour"] == seats[entry["seat"]] for entry in entries if entry.get("seat") in seats)


async def assert_all_is_there(url, folder):
    async with running_hub(url) as hub:
        for seats in seen_in(folder).values():
            gm, *_ = players = [await Player.seated(hub, seen["campaign_id"], seen["token"]) for seen in seats]
            for player, seen in zip(players, seats, strict=True):
                await assert_as_it_was(player, seen)
            await assert_as_it_was(await imported(hub, await exported(gm)), seats[0])
            await gm.do("undo")
            await gm.do("next_turn", ending=gm.room.table.one(Encounter).active)


def colours_at(table):
    heroes = [character for character in table.all(Character).values() if not character.npc]
    return [(each.name, each.colour) for each in (*table.seats.values(), *heroes) if each.colour is not None]


async def test_an_upgrade_gives_the_colours_that_an_import_does(tmp_path):
    folder = FROZEN / "0007"
    async with running_hub(f"sqlite:///{thaw(folder, tmp_path / 'storytable.db')}") as hub:
        for game, (seen, *_) in seen_in(folder).items():
            upgraded = (await Player.seated(hub, seen["campaign_id"], seen["token"])).room.table
            copy = await imported(hub, (folder / f"{game}.zip").read_bytes())
            assert colours_at(upgraded) == colours_at(copy.room.table)
            hero = next(c for c in upgraded.all(Character).values() if c.owner_id and not c.npc)
            assert hero.colour == upgraded.seats[hero.owner_id].colour


def schema_in(file):
    with closing(sqlite3.connect(file)) as connection:
        return connection.execute("SELECT version_num FROM alembic_version").fetchone()[0]


@each_schema
async def test_a_database_opens(folder, tmp_path):
    await assert_all_is_there(f"sqlite:///{thaw(folder, tmp_path / 'storytable.db')}", folder)


@each_schema
async def test_a_backup_is_restored(folder, database_url, tmp_path):
    engine = open_engine(database_url)
    with backup.unpacked(folder / "backup.zip", MIGRATIONS, tmp_path) as unpacked:
        backup.restore(unpacked, engine, MIGRATIONS, FEATURES, replace=False)
    engine.dispose()
    await assert_all_is_there(database_url, folder)


async def test_every_export_imports_and_the_newest_has_the_present_format(tmp_path):
    def form(data):
        files = files_of(data)
        names = [name.removesuffix(".jsonl") for name in files if name.endswith(".jsonl")]
        return {name: {field for line in lines_of(files, name) for field in line} for name in names}

    async with running_hub(f"sqlite:///{tmp_path / 'storytable.db'}") as hub:
        for file in sorted({*FROZEN.glob("*/*.zip")} - {*FROZEN.glob("*/backup.zip")}):
            gm = await imported(hub, file.read_bytes())
            await assert_as_it_was(gm, seen_in(file.parent)[file.stem][0])
        assert form(await exported(gm)) == form(file.read_bytes()), "Freeze again: see File formats in docs/backups.md."


def test_sqlite_is_copied_before_each_migration_and_only_then(tmp_path):
    (data := tmp_path / "data").mkdir()
    (data / "storytable-schema-0001.db").write_text("An earlier copy")
    engine = open_engine(f"sqlite:///{thaw(FOLDERS[0], data / 'storytable.db')}")
    with pytest.raises(Unusable):
        migrate(engine, with_next_migration(tmp_path, "op.drop_table('no_such_table')"))
    migrate(engine, MIGRATIONS)
    migrate(engine, MIGRATIONS)
    engine.dispose()
    names = ["storytable-schema-0001-2.db", "storytable-schema-0001.db", "storytable.db"]
    assert sorted(file.name for file in data.iterdir()) == names
    assert schema_in(data / names[0]) == "0001" != schema_in(data / "storytable.db")
    assert (data / names[1]).read_text() == "An earlier copy"
