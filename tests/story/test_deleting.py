"""Deleted text is really gone."""

import asyncio
import threading
from contextlib import nullcontext

import pytest

from app.feature_list import FEATURES
from app.features.story.routes.reader import Story
from app.storage import log
from app.storage.schema import metadata_for
from tests.campaigns.files import transfers_of
from tests.story.reading import hits, story_of, texts, thrown
from tests.support.hubs import Player, engine_of, running_hub


def stored(hub):
    with engine_of(hub).connect() as connection:
        return str([connection.execute(table.select()).all() for table in metadata_for(FEATURES).sorted_tables]).lower()


def files(folder):
    return b"".join(file.read_bytes() for file in folder.glob("storytable.db*")).lower()


async def test_no_row_and_no_file_keeps_it(database_url, tmp_path):
    async with running_hub(database_url) as hub:
        gm = await Player.founding(hub)
        ann = await gm.guest("Ann")
        await ann.do("say", text="Zanzibar, briefly")
        await ann.do("say", text="/w gm " + "Zanzibar at length " * 200)
        await ann.do("check", character=await ann.add("Robin"), stat="Combat", why="For Zanzibar")
        await gm.do("begin_night", title="The road to Zanzibar")
        # Enough for pages to split and for the index to be rewritten around it.
        for number in range(40):
            await ann.do("say", text=f"Line {number} " * 30)
            if number % 10 == 0:
                await story_of(gm)
        assert "zanzibar" in stored(hub)
        assert b"zanzibar" in files(tmp_path) or not database_url.startswith("sqlite")
        for entry in (await hits(gm, "zanzibar"))[::-1]:
            await (ann if entry["kind"] == "chat" else gm).do("delete_entry", entry=entry["id"])
        assert "zanzibar" not in stored(hub)
        assert b"zanzibar" not in files(tmp_path)
        assert (await texts(gm, "zanzibar"), len(await texts(gm, "line")), await thrown(gm)) == ([], 40, {})
        assert [night.title for night in (await story_of(gm)).nights] == [""]


async def test_a_deletion_overtakes_an_indexer_that_has_read_the_text(database_url, monkeypatch):
    async with running_hub(database_url) as hub:
        gm = await Player.founding(hub)
        await gm.do("say", text="Zanzibar")
        [entry] = (await gm.room.log(gm.seat, None))["entries"]
        has_read, may_go_on, read = threading.Event(), threading.Event(), log.read

        def read_and_wait(*arguments, **values):
            found = read(*arguments, **values)
            if not has_read.is_set():
                has_read.set()
                may_go_on.wait(20)
            return found

        # On Postgres the indexer is another process, so that nothing but the database keeps the two apart.
        async with running_hub(database_url) if hub.store.shared else nullcontext(hub) as other:
            monkeypatch.setattr(log, "read", read_and_wait)
            indexing = asyncio.create_task(Story.open(other.store, gm.room.table, gm.seat))
            await asyncio.to_thread(has_read.wait, 20)
            deleting = asyncio.create_task(gm.do("delete_entry", entry=entry["id"]))
            await asyncio.wait([deleting], timeout=0.5)
            may_go_on.set()
            await asyncio.gather(indexing, deleting)
        assert await gm.texts() == []
        assert "zanzibar" not in stored(hub)


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_a_roll_that_is_judged_is_found_by_its_new_verdict(database_url):
    async with running_hub(database_url, dice=lambda sides: 70) as hub:
        gm = await Player.founding(hub, "percentile")
        ann = await gm.guest("Ann")
        await ann.do("check", character=await ann.add("Oda"), stat="Wisdom")
        [roll] = await hits(ann, "cost")
        await gm.do("judge_roll", entry=roll["id"], reading="failure")
        assert (len(await hits(ann, "cost")), len(await hits(ann, "GM’s call"))) == (0, 1)


async def test_a_deleted_campaign_takes_its_index_with_it(database_url, tmp_path):
    async with running_hub(database_url) as hub:
        gm, other = await Player.founding(hub), await Player.founding(hub)
        await gm.do("begin_night", title="Zanzibar")
        await other.do("say", text="Timbuktu")
        assert (len(await hits(gm, "zanzibar")), await texts(other, "zanzibar")) == (1, [])
        await transfers_of(hub).delete(gm.campaign_id)
        assert "zanzibar" not in stored(hub)
        assert b"zanzibar" not in files(tmp_path)
        assert await texts(other, "timbuktu") == ["Timbuktu"]
