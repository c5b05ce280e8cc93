"""The X-Card between processes: anonymous, and in doubt paused."""

import psycopg
import pytest

from app.realtime import Unavailable
from app.rules import Forbidden, Stale
from tests.cluster.pairs import deafen, heard, in_step, pair
from tests.support.hubs import database_down, until


async def in_an_outage(player, kind, **fields):
    with database_down(player.hub), pytest.raises(Unavailable):
        await player.do(kind, **fields)


async def test_a_tap_pauses_screens_elsewhere_and_a_resent_one_pauses_again(postgres):
    async with pair(postgres) as (here, there), there.screen() as screen:
        await here.do("x_card", id="tap")
        await heard(screen, "'paused': True")
        await there.do("resume")
        await there.do("x_card", id="tap")
        assert (await here.stored()).pause


async def test_a_process_that_is_behind_holds_rolls_and_takes_notes_and_a_resume(postgres):
    async with pair(postgres) as (here, there):
        deafen(there)
        await here.do("x_card")
        with pytest.raises(Stale, match="paused"):
            await there.do("roll", expression="d6")
        await here.do("x_card")
        await there.do("resume")
        await here.do("x_card")
        await there.do("pause_note", text="Spiders")
        assert (await here.stored()).pause_notes == ("Spiders",)


async def test_a_note_from_a_stale_process_keeps_the_newer_tap_and_its_note(postgres):
    async with pair(postgres) as (here, there):
        await here.do("x_card")
        await in_step(here, there)
        deafen(there)
        await here.do("say", text="/x Spiders")
        newer = here.room.table.pause
        await there.do("pause_note", text="Bats")
        stored = await here.stored()
        assert (stored.pause, stored.pause_notes) == (newer, ("Bats", "Spiders"))


async def test_a_resume_shown_in_an_outage_does_not_lift_a_tap_stored_elsewhere(postgres):
    async with pair(postgres) as (here, there):
        await here.do("x_card")
        await in_step(here, there)
        deafen(there)
        seen = there.room.table.pause
        await in_an_outage(there, "resume", id="once", pause=seen)
        assert there.room.table.pause is None
        await here.do("x_card")
        await there.hub.maintain()
        assert there.room.table.pause == (await here.stored()).pause is not None
        with pytest.raises(Stale, match="tapped again"):
            await there.do("resume", id="once", pause=seen)


async def test_a_tap_shown_in_an_outage_outlasts_a_resume_stored_elsewhere(postgres):
    async with pair(postgres) as (here, there):
        await here.do("say", text="/x Spiders")
        await in_step(here, there)
        await in_an_outage(there, "x_card")
        await here.do("resume")
        await there.hub.maintain()
        await until(lambda: here.room.table.pause)
        assert here.room.table.pause_notes == ()


async def test_a_gm_at_another_process_counts_as_attending(postgres):
    now = 0
    async with pair(postgres, now=lambda: now) as (here, there):
        ann = await (await here.guest("Ann")).at(there.hub)
        await ann.do("x_card")
        await in_step(here, there)
        now = 400
        await there.hub.maintain()
        assert there.room.table.unattended
        await here.do("say", text="I am here")
        await until(lambda: not there.room.table.unattended)
        with pytest.raises(Forbidden):
            await ann.do("resume")


async def test_no_payload_tells_who_woke_and_tapped(postgres, monkeypatch):
    async with pair(postgres) as (here, there):
        ann = await here.guest("Ann")
    monkeypatch.setattr("app.realtime.presence.RETURN_SECONDS", (600, 600))
    with psycopg.connect(postgres, autocommit=True) as spy:
        spy.execute("LISTEN storytable")
        async with pair(postgres) as (here, there):
            near, far = await ann.at(here.hub), await ann.at(there.hub)
            async with near.screen():
                await near.do("say", id="Ann's own", text="/x Spiders")
                await until(lambda: far.room.table.pause)
        said = ""
        while ann.campaign_id not in said:
            said += "".join(each.payload for each in spy.notifies(timeout=0.05))
    assert not any(word in said for word in (ann.seat.id, "Ann", "Spiders", "pause"))
