"""Nothing grows without end."""

import gc
import tracemalloc
import weakref

import pytest

from app.features.sheets.views import OpenSheet
from app.realtime import Unavailable
from tests.support.hubs import Player, database_down, running_hub

DAY = 24 * 3600


async def test_receipts_are_kept_for_a_week(database_url, monkeypatch):
    monkeypatch.setattr("app.storage.store._FORGOTTEN_AT_A_TIME", 2)
    now = 0
    async with running_hub(database_url, now=lambda: now) as hub:
        gm = await Player.founding(hub)
        for name in "abc":
            await gm.do("say", id=name, text=name)
        now = 2 * DAY
        await gm.do("say", id="recent", text="recent")
        now = 9 * DAY - 1
        await hub.sweep()
        for name in (*"abc", "recent"):
            await gm.do("say", id=name, text=name)
        assert await gm.texts() == [*"abc", "recent", *"abc"]


async def test_an_idle_table_leaves_memory_and_comes_back_whole(database_url, monkeypatch):
    async with running_hub(database_url) as hub:
        gm = await Player.founding(hub)
        await gm.do("say", text="Good night")
        await hub.maintain()
        assert await hub.room(gm.campaign_id) is gm.room
        monkeypatch.setattr("app.realtime.hub.IDLE_SECONDS", -1)
        room, gm.room = weakref.ref(gm.room), None
        await hub.maintain()
        gc.collect()
        assert room() is None
        assert await (await gm.at(hub)).texts() == ["Good night"]


async def test_a_table_with_a_screen_or_an_unstored_tap_is_not_idle(database_url, monkeypatch):
    monkeypatch.setattr("app.realtime.hub.IDLE_SECONDS", -1)
    async with running_hub(database_url) as hub:
        watched, tapped = await Player.founding(hub), await Player.founding(hub)
        with database_down(hub), pytest.raises(Unavailable):
            await tapped.do("x_card")
        async with watched.screen():
            await hub.maintain()
        assert await hub.room(watched.campaign_id) is watched.room
        assert (await tapped.stored()).pause


async def test_a_reader_that_never_reads_costs_bounded_memory_and_is_resynchronised(database_url):
    async with running_hub(database_url) as hub:
        gm = await Player.founding(hub)
        guard = await gm.add("Guard")
        for field in ("description", "gear", "notes"):
            await gm.do("edit_character", character=guard, field=field, value="x" * 20_000)
        async with gm.screen() as stuck, gm.screen() as lively:
            for screen in (stuck, lively):
                gm.room.subscribe(screen.connection, OpenSheet(type="open_sheet", character=guard))
                await screen.news()
            stuck.reading.clear()
            tracemalloc.start()
            try:
                # 6 MB of frames for each screen.
                for level in range(100):
                    await gm.do("edit_character", character=guard, field="level", value=level)
                    assert len(await lively.news()) == 1
                _, peak = tracemalloc.get_traced_memory()
            finally:
                tracemalloc.stop()
            assert peak < 3_000_000
            stuck.reading.set()
            frames = await stuck.news()
        assert len(frames) == 2
        assert frames[-1]["view"]["characters"][0]["sheet"]["level"] == 99


async def test_a_reader_that_asks_and_never_reads_is_dropped(database_url):
    async with running_hub(database_url) as hub:
        gm = await Player.founding(hub)
        async with gm.screen() as screen:
            for _ in range(5_000):
                screen.connection.reply(b'{"pong": true}')
            assert screen.connection.ended.result() is False
