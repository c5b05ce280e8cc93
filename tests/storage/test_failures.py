"""The database fails, hangs, or stores a commit without saying so."""

import asyncio
import threading
from contextlib import ExitStack

import pytest

from app.features.characters.model import Character
from app.realtime import Unavailable
from app.rules import Stale
from tests.support.hubs import Player, after_next_write, database_down, reply_lost, running_hub, until


def pauses(frames):
    return [c["value"]["paused"] for frame in frames for c in frame.get("changes", []) if c["kind"] == "pause"]


async def test_a_commit_whose_reply_is_lost_is_stored_once_and_reaches_screens(database_url):
    async with running_hub(database_url) as hub:
        gm = await Player.founding(hub)
        async with gm.screen() as screen:
            with reply_lost(hub):
                answer = await gm.do("roll", expression="d1000000")
            (text,) = await gm.texts()
            assert text.endswith(f"= {answer['total']}")
            assert str(await screen.news()).count(text) == 1


async def test_founding_and_joining_survive_a_lost_reply(database_url):
    async with running_hub(database_url) as hub:
        with reply_lost(hub):
            gm = await Player.founding(hub)
        with reply_lost(hub):
            await gm.guest("Ann")
        assert len(await hub.gm_seats()) == 1
        assert [seat.name for seat in (await gm.stored()).seats.values()] == ["Gwen", "Ann"]


async def test_a_commit_stored_just_before_an_outage_reaches_screens_without_a_retry(database_url):
    async with running_hub(database_url) as hub:
        gm = await Player.founding(hub)
        async with gm.screen() as screen:
            with ExitStack() as outage:
                losing = reply_lost(hub, then=lambda: outage.enter_context(database_down(hub)))
                with losing, pytest.raises(Unavailable):
                    await gm.do("say", id="once", text="Hello")
            await hub.maintain()
            assert "Hello" in str(await screen.news())
        await gm.do("say", id="once", text="Hello")
        assert await gm.texts() == ["Hello"]


async def test_in_an_outage_commands_are_unavailable_and_change_no_screen(database_url):
    async with running_hub(database_url) as hub:
        gm = await Player.founding(hub)
        async with gm.screen() as screen:
            with database_down(hub), pytest.raises(Unavailable):
                await gm.do("add_character", id="once", name="Guard")
            assert (gm.room.table.all(Character), await screen.news()) == ({}, [])
            await gm.do("add_character", id="once", name="Guard")
            assert "Guard" in str(await screen.news())


async def test_in_an_outage_the_x_card_pauses_and_is_stored_later(database_url):
    async with running_hub(database_url) as hub:
        gm = await Player.founding(hub)
        async with gm.screen() as screen:
            with database_down(hub), pytest.raises(Unavailable):
                await gm.do("x_card")
            assert (pauses(await screen.news()), (await gm.stored()).pause) == ([True], None)
            await hub.maintain()
            assert (await gm.stored()).pause == gm.room.table.pause
            assert pauses(await screen.news()) == []


async def test_a_tap_that_is_not_yet_stored_holds_play(database_url):
    async with running_hub(database_url) as hub:
        gm = await Player.founding(hub)
        with database_down(hub), pytest.raises(Unavailable):
            await gm.do("x_card")
        with pytest.raises(Stale, match="paused"):
            await gm.do("roll", expression="d6")


async def test_a_tap_waits_for_no_slow_commit_and_a_resume_on_its_way_does_not_lift_it(database_url):
    written, released = threading.Event(), threading.Event()
    async with running_hub(database_url) as hub:
        gm = await Player.founding(hub)
        await gm.do("x_card")
        async with gm.screen() as screen:
            with after_next_write(hub, lambda: (written.set(), released.wait(30))):
                resuming = asyncio.create_task(gm.do("resume"))
                await until(written.is_set)
                tapping = asyncio.create_task(gm.do("x_card"))
                assert pauses(await screen.news()) == [True]
                released.set()
                await asyncio.gather(resuming, tapping)
            assert pauses(await screen.news()) == []
        assert (await gm.stored()).pause
