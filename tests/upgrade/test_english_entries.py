"""A log that was stored in English keeps its words, and its recap.

Commit 22e29e2 made the export.
"""

from pathlib import Path

import pytest
import sqlalchemy as sa

from app.folders import MIGRATIONS
from app.storage.engine import open_engine
from app.storage.migrate import upgrade
from app.storage.schema import entries
from tests.campaigns.files import exported, files_of, imported, lines_of
from tests.story.reading import story_of, texts
from tests.support.hubs import running_hub
from tests.upgrade.freeze import FROZEN, thaw

pytestmark = pytest.mark.unmigrated
EXPORT = Path(__file__).with_name("exports").joinpath("a-night-in-english.zip").read_bytes()
LINES = lines_of(files_of(EXPORT), "entries")


async def test_an_imported_night_is_recapped(database_url):
    async with running_hub(database_url) as hub:
        first = await imported(hub, EXPORT)
        for gm in (first, await imported(hub, await exported(first))):
            log = (await gm.room.log(gm.seat, None))["entries"][::-1]
            assert [entry.get("headline", entry["text"]) for entry in log] == [line["text"] for line in LINES]
            assert len(await texts(gm, '"hit points -5/1. unconscious"')) == 1
            recap = await (await story_of(gm)).recap(0)
            assert recap["fights"] == 1
            assert [moment["text"] for moment in recap["moments"]] == [
                "Robin, Lore (Easy): Failure, or success at a cost. Why: To read the runes",
                "The fight ended in round 1, after 6 seconds. Robin fought. Sheriff: Unconscious, Dying.",
                "A rest of 1 hour. Sheriff’s death roll: Dies.",
                "Robin: Level 6, with a point to place.",
                "Tuck: Dead.",
                "A fight began.",
            ]


async def test_the_migration_tags_entries_just_as_an_import_does(database_url, tmp_path):
    old, schema = open_engine(f"sqlite:///{thaw(FROZEN / '0007', tmp_path / 'old.db')}"), sa.MetaData()
    schema.reflect(old, only=["campaigns", "entries"])
    with old.connect() as connection:
        campaign = dict(connection.execute(schema.tables["campaigns"].select()).mappings().first())
    old.dispose()
    upgrade(engine := open_engine(database_url), MIGRATIONS, "0007")
    with engine.begin() as connection:
        connection.execute(schema.tables["campaigns"].insert(), campaign)
        rows = [line | {"campaign_id": campaign["id"], "position": n, "id": str(n)} for n, line in enumerate(LINES)]
        connection.execute(schema.tables["entries"].insert(), rows)
    engine.dispose()
    async with running_hub(database_url) as hub:
        query = sa.select(entries.c.text, entries.c.event, entries.c.cards).order_by(entries.c.position)
        migrated, tagged = [
            await hub.store.database.rows(query.filter_by(campaign_id=campaign_id))
            for campaign_id in (campaign["id"], (await imported(hub, EXPORT)).campaign_id)
        ]
    assert migrated == tagged
    assert sum(row["event"] is not None for row in migrated) == 6
