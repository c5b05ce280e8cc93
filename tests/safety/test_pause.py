"""The pause, above all when the database is slow or down."""

import asyncio
import threading

import pytest

from app.engine.views.table import table_view
from app.realtime import Unavailable
from app.rules import Forbidden, Missing, Stale
from tests.support.hubs import Player, after_next_write, database_down, running_hub, until


def view(player):
    return table_view(player.room.table, player.seat)


async def test_a_tap_does_not_wait_behind_a_slow_commit_and_nor_does_a_resume(url, monkeypatch):
    monkeypatch.setattr("app.realtime.room.MAX_WAIT_SECONDS", 0.01)
    async with running_hub(url) as hub:
        gm, stuck, released = await Player.founding(hub), threading.Event(), threading.Event()
        with after_next_write(hub, lambda: (stuck.set(), released.wait(20))):
            pending = [asyncio.create_task(gm.do("say", text="Slow"))]
            await until(stuck.is_set)
            for kind, paused in (("x_card", True), ("resume", False), ("x_card", True)):
                pending.append(asyncio.create_task(gm.do(kind)))
                await until(lambda paused=paused: view(gm)["paused"] == paused)
            assert not any(task.done() for task in pending)
            released.set()
            await asyncio.gather(*pending)
        assert (await gm.stored()).pause == view(gm)["pause"] is not None


async def test_with_the_database_down_notes_show_and_the_gm_resumes_exactly_once(database_url):
    async with running_hub(database_url) as hub:
        gm = await Player.founding(hub)
        ann = await gm.guest("Ann")
        await ann.do("x_card")
        with database_down(hub):
            with pytest.raises(Unavailable):
                await ann.do("pause_note", wish="fade")
            assert view(gm)["pause_notes"] == ["Fade out"]
            with pytest.raises(Unavailable):
                await ann.do("resume")
            assert view(gm)["paused"]
            with pytest.raises(Unavailable):
                await gm.do("resume", id="resume")
            assert (view(ann)["paused"], view(ann)["pause_notes"]) == (False, [])
        await hub.maintain()
        assert (await gm.stored()).pause is None
        await ann.do("x_card")
        assert await gm.do("resume", id="resume") == {}
        assert view(gm)["paused"]


async def test_a_screen_that_connects_in_an_outage_sees_the_pause_and_gets_the_log_later(url):
    async with running_hub(url) as hub:
        gm = await Player.founding(hub)
        await gm.do("say", text="Before")
        await gm.do("x_card")
        with database_down(hub):
            present = await gm.room.snapshot(gm.seat, {})
            assert (present.view["paused"], present.log) == (True, None)
            connecting = gm.screen()
            screen = await connecting.__aenter__()
        await hub.maintain()
        assert "Before" in str(await screen.news())
        await connecting.__aexit__(None, None, None)


async def test_anyone_can_resume_after_five_minutes_without_a_gm(url, clock):
    async with running_hub(url, now=clock) as hub:
        gm = await Player.founding(hub)
        ann = await gm.guest("Ann")
        clock.now += 3600
        await ann.do("x_card")
        clock.now += 200
        await gm.do("say", text="One moment")
        clock.now += 299
        # If the GM's own tap or note restarted the wait, the wait would say that they were the GM's.
        await gm.do("x_card")
        await gm.do("pause_note", wish="break")
        await hub.maintain()
        assert not view(ann)["can_resume"]
        with pytest.raises(Forbidden, match="five minutes"):
            await ann.do("resume")
        clock.now += 1
        await hub.maintain()
        assert view(ann)["can_resume"]
        await ann.do("resume")
        assert not view(gm)["paused"]


async def test_the_gm_can_remove_the_cause_and_undo_leaves_the_pause(url):
    async with running_hub(url) as hub:
        gm = await Player.founding(hub)
        ann, bob = await gm.guest("Ann"), await gm.guest("Bob")
        await bob.add("A spider")
        await bob.do("say", text="Too far")
        said = (await gm.room.log(gm.seat, None))["entries"][0]["id"]
        await ann.do("x_card")
        with pytest.raises(Missing):
            await ann.do("delete_entry", entry=said)
        await gm.do("delete_entry", entry=said)
        await gm.do("undo")
        await gm.do("remove_seat", seat=bob.seat.id)
        assert (view(ann)["paused"], view(ann)["characters"]) == (True, [])
        assert "Too far" not in str(await gm.texts()) + str(await gm.room.entry(said))
        assert (await gm.room.log(gm.seat, said))["entries"][0]["text"] == "Bob joined the table."


async def test_notes_are_merged_survive_a_restart_and_need_a_pause(url):
    async with running_hub(url) as hub:
        gm = await Player.founding(hub)
        with pytest.raises(Stale):
            await gm.do("pause_note", text="Early")
        await gm.do("x_card")
        for note in ({"text": "Zombies"}, {"wish": "skip"}, {"wish": "skip"}):
            await gm.do("pause_note", **note)
        await gm.do("x_card")
    async with running_hub(url) as hub:
        assert view(await gm.at(hub))["pause_notes"] == ["Skip this", "Zombies"]


async def test_a_display_can_neither_tap_nor_write(url):
    async with running_hub(url) as hub:
        gm = await Player.founding(hub)
        display = await Player.seated(hub, gm.campaign_id, (await gm.do("add_display"))["token"])
        for kind, fields in (("x_card", {}), ("say", {"text": "/x"}), ("start_check_in", {})):
            with pytest.raises(Forbidden, match="only watch"):
                await display.do(kind, **fields)
        assert not view(gm)["paused"]


async def test_a_resume_keeps_its_place_among_commands_and_never_lifts_a_later_tap(url):
    async with running_hub(url) as hub:
        gm = await Player.founding(hub)
        await gm.do("x_card")
        await asyncio.gather(gm.do("resume"), gm.do("roll", expression="d6"))
        await gm.do("x_card")
        await asyncio.gather(gm.do("say", text="Slow"), gm.do("resume"), gm.do("x_card"), return_exceptions=True)
        assert (await gm.stored()).pause == view(gm)["pause"] is not None


async def test_in_an_outage_an_old_resume_lifts_nothing_and_a_new_one_is_answered_later(url):
    async with running_hub(url) as hub:
        gm = await Player.founding(hub)
        await gm.do("x_card")
        await gm.do("resume", id="old")
        with database_down(hub):
            for kind, command_id, paused in (
                ("x_card", "tap", True),
                ("resume", "old", True),
                ("resume", "new", False),
            ):
                with pytest.raises(Unavailable):
                    await gm.do(kind, id=command_id)
                assert view(gm)["paused"] == paused
        assert await gm.do("resume", id="new") == {}


async def test_words_after_slash_x_become_a_note_and_never_a_message(url):
    async with running_hub(url) as hub:
        gm = await Player.founding(hub)
        await gm.do("say", text="/X  no needles")
        assert (view(gm)["pause_notes"], await gm.texts()) == (["no needles"], [])


@pytest.mark.parametrize(
    ("typed", "notes"),
    [
        *((typed, []) for typed in ("／ｘ", "\\x", "・ｘ", "/ X", "/х", "/x!", "／Ｘ－ｃａｒｄ", "/X-Karte")),
        *((typed, ["蜘蛛"]) for typed in ("／ｘ　蜘蛛", "／ｘ蜘蛛", "/x: 蜘蛛")),
        ("/x " + "so " * 183, [("so " * 183).strip()]),
    ],
)
async def test_slash_x_taps_from_any_keyboard_and_keeps_its_note_whole(url, typed, notes):
    async with running_hub(url) as hub:
        gm = await Player.founding(hub)
        await gm.do("say", text=typed)
        assert (view(gm)["paused"], view(gm)["pause_notes"], await gm.texts()) == (True, notes, [])


async def test_a_resume_is_dated_even_if_the_database_was_down(url, clock):
    async with running_hub(url, now=clock) as hub:
        gm = await Player.founding(hub)
        await gm.do("x_card")
        await gm.do("resume")
        assert view(gm)["resumed_at"] == clock.now
        await gm.do("x_card")
        clock.now += 60
        with database_down(hub):
            for kind in ("resume", "x_card"):
                with pytest.raises(Unavailable):
                    await gm.do(kind)
        await hub.maintain()
        assert (view(gm)["paused"], view(gm)["resumed_at"]) == (True, clock.now)
