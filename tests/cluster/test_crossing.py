"""What is done through one process shows in another."""

import asyncio
import re
from dataclasses import replace
from unittest.mock import patch

import pytest
from sqlalchemy import select

from app.features.characters.model import Character
from app.features.maps.signals import Beacon, Drag
from app.features.maps.views.feed import OpenMap
from app.realtime import SignedOut, Unavailable
from app.storage.schema import campaigns, trail
from tests.cluster.pairs import deafen, heard, in_step, pair
from tests.support.hubs import Player, database_down, running_hub, until


async def test_a_change_arrives_as_a_difference_and_a_removed_seat_is_signed_out(postgres):
    async with pair(postgres) as (here, there):
        ann = await (await here.guest("Ann")).at(there.hub)
        async with there.screen() as screen, ann.screen() as anns:
            await here.do("say", text="Hello")
            assert [frame.keys() for frame in await heard(screen, "Hello")] == [{"entries"}]
            await here.do("remove_seat", seat=ann.seat.id)
            assert await anns.connection.ended is True


async def test_a_lost_wake_up_is_made_good_by_a_round_a_read_or_a_new_token(postgres):
    async with pair(postgres) as (here, there):
        deafen(there)
        guard = await here.add("Guard")
        await there.hub.maintain()
        assert guard in there.room.table.all(Character)
        await here.do("delete_character", character=guard)
        assert not (await here.at(there.hub)).room.table.all(Character)
        ann = await here.guest("Ann")
        await there.hub.seat(ann.campaign_id, ann.token, fresh=False)
        await here.do("remove_seat", seat=ann.seat.id)
        with pytest.raises(SignedOut):
            await ann.at(there.hub)


async def test_an_unknown_token_is_not_called_bad_while_the_database_is_down(postgres):
    async with pair(postgres) as (here, there):
        deafen(there)
        ann = await here.guest("Ann")
        with database_down(there.hub):
            await here.at(there.hub)
            with pytest.raises(Unavailable):
                await ann.at(there.hub)


async def test_without_the_trail_screens_start_afresh(postgres, monkeypatch):
    monkeypatch.setattr("app.realtime.hub.TRAIL_SECONDS", -5)
    async with pair(postgres) as (here, there), there.screen() as screen:
        deafen(there)
        await here.add("Guard")
        await here.hub.sweep()
        await there.hub.maintain()
        (frame,) = await screen.news()
        assert frame["view"]["characters"][0]["name"] == "Guard"


async def test_the_trail_is_written_only_in_company_and_keeps_nothing_erased(postgres):
    async def trail_of(gm):
        return await gm.hub.store.database.rows(select(trail).filter_by(campaign_id=gm.campaign_id))

    async with running_hub(postgres) as hub:
        gm = await Player.founding(hub)
        await gm.do("say", text="Hello")
        assert await trail_of(gm) == []
    async with pair(postgres) as (here, there), there.screen() as screen:
        await here.do("say", text="Regretted")
        entry = (await heard(screen, "Regretted"))[-1]["entries"][0]["id"]
        await here.do("delete_entry", entry=entry)
        assert (await heard(screen, entry))[-1]["changes"][0]["value"] is None
        assert entry in str(await trail_of(here))
        await here.do("check", character=await here.add("Guard"), stat="Combat", why="Regretted")
        roll = await here.room.entry((await here.room.log(here.seat, None, 1))["entries"][0]["id"])
        await here.room._commit(lambda action: action.rewrite(roll, replace(roll, cards=roll.cards * 2)))
        assert "Combat" in str(await trail_of(here))
        await here.do("delete_entry", entry=roll.id)
        assert not re.search("Regretted|Combat", str(await trail_of(here)))


@pytest.mark.parametrize("woken", [True, False])
async def test_a_deleted_campaign_signs_everyone_out(postgres, woken):
    async with pair(postgres) as (here, there), here.screen() as near, there.screen() as far:
        if not woken:
            deafen(there)
        hide = campaigns.update().filter_by(id=here.campaign_id).values(whole=False)
        await here.hub.store.database.write(lambda connection: connection.execute(hide).close())
        await here.hub.campaign_deleted(here.campaign_id)
        if not woken:
            await there.hub.maintain()
        assert [await screen.connection.ended for screen in (near, far)] == [True, True]
        assert await there.hub.room(here.campaign_id) is None


async def test_a_busy_process_does_not_starve_another(postgres):
    async def chatter():
        while True:
            await here.do("say", text="Me again")

    async with pair(postgres) as (here, there):
        busy = [asyncio.create_task(chatter()) for _ in range(4)]
        await until(lambda: there.room.committer.revision > 3)
        for _ in range(20):
            await there.do("pass_time", seconds=1)
        assert not any(task.done() for task in busy)
        for task in busy:
            task.cancel()
        assert (await here.stored()).campaign.clock == 20


async def test_signals_cross_but_never_ahead_of_what_hid_their_token(postgres):
    async with pair(postgres) as (here, there):
        scene = (await here.do("add_scene", name="Glade", columns=20, rows=20, grid="square"))["scene_id"]
        spy = await here.add("Spy")
        await here.do("show_scene", scene=scene)
        await here.do("place_tokens", scene=scene, characters=[spy])
        ann = await (await here.guest("Ann")).at(there.hub)
        # Longer than one payload can be.
        drag = Drag(type="drag", scene=scene, moves=[{"character": spy, "x": 9, "y": 9}] * 50, trail=[100 / 3] * 120)
        async with ann.screen() as screen:
            there.room.subscribe(screen.connection, OpenMap())
            await screen.news()
            for _ in range(3):
                here.room.signal(here.seat, drag)
            await heard(screen, "'drag'")
            deafen(there)
            await here.do("edit_tokens", scene=scene, characters=[spy], hidden=True)
            await screen.news()
            here.room.signal(here.seat, drag)
            here.room.signal(here.seat, Beacon(type="beacon", scene=scene, x=1, y=1))
            await until(lambda: len(there.room._signals._held) == 2)
            await there.hub.maintain()
            assert "'drag'" not in str(await heard(screen, "beacon"))


async def test_presence_crosses_and_ends_with_a_process_that_dies(postgres, monkeypatch):
    monkeypatch.setattr("app.realtime.presence.RETURN_SECONDS", (0.01, 0.02))
    monkeypatch.setattr("app.realtime.presence.ABSENCE_SECONDS", 0.02)
    monkeypatch.setattr("app.realtime.peers.HEARTBEAT_SECONDS", 0.1)
    async with pair(postgres) as (here, there):
        async with here.screen():
            await until(lambda: there.room.table.here == {here.seat.id})
        await until(lambda: not there.room.table.here)
        async with here.screen():
            await until(lambda: there.room.table.here)
            with patch.object(here.hub.store.database.channel, "_notify"):
                await until(lambda: not there.room.table.here and not there.hub.peers.count)
            await until(lambda: there.room.table.here)


async def test_both_processes_hold_the_same_table(postgres):
    async with pair(postgres) as (here, there):
        for gm in (here, there, here):
            await gm.do("start_encounter", characters=[await gm.add("Guard")])
            await gm.do("end_encounter")
        await in_step(here, there)
        assert repr(here.room.table) == repr(there.room.table._replace(here=here.room.table.here))
