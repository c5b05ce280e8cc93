import asyncio
from contextlib import suppress

from sqlalchemy import event

from app.engine import Transaction
from app.features.characters.model import Character
from app.features.encounters.model import Encounter
from app.realtime import Unavailable
from app.storage import Commit, Conflict
from tests.support.hubs import Player, engine_of, running_hub, store_of


async def test_tables_that_act_together_share_one_commit(database_url):
    async with running_hub(database_url) as hub:
        gms = [await Player.founding(hub) for _ in range(5)]
        commits = []
        event.listen(engine_of(hub), "commit", commits.append)
        await asyncio.gather(*(gm.do("say", text=gm.campaign_id) for gm in gms))
        assert len(commits) == 1
        assert [await gm.texts() for gm in gms] == [[gm.campaign_id] for gm in gms]


async def test_one_tables_conflict_fails_no_other_in_its_batch(database_url):
    def pausing(gm, revision):
        tx = Transaction(gm.room.table, None)
        tx.set_pause("pause")
        return store_of(hub).commit(Commit(revision, tx.outcome()))

    async with running_hub(database_url) as hub:
        gms = [await Player.founding(hub) for _ in range(3)]
        batch = [pausing(gm, gm.room.committer.revision + stale) for gm, stale in zip(gms, (0, -1, 0), strict=True)]
        first, second, third = await asyncio.gather(*batch, return_exceptions=True)
        assert (first, type(second), third) == (None, Conflict, None)
        assert [(await gm.stored()).pause for gm in gms] == ["pause", None, "pause"]


async def test_a_repeat_in_a_batch_costs_the_others_nothing(database_url):
    async with running_hub(database_url) as hub:
        gms = [await Player.founding(hub) for _ in range(3)]
        await gms[1].do("say", id="same", text="Once")
        await asyncio.gather(*(gm.do("say", id="same", text="Hello") for gm in gms))
        assert [await gm.texts() for gm in gms] == [["Hello"], ["Once"], ["Hello"]]


async def test_two_hubs_on_one_database_lose_nothing(database_url):
    async def strike(gm, name):
        for number in range(15):
            while True:
                with suppress(Unavailable):
                    await gm.do("adjust_meter", id=f"{name}{number}", character=guard, meter="hp", by=-1)
                    break

    async with running_hub(database_url) as one, running_hub(database_url) as two:
        here = await Player.founding(one)
        guard = await here.add("Guard")
        there = await here.at(two)
        await asyncio.gather(strike(here, "here"), strike(there, "there"), strike(there, "here"))
        for gm in (here, there):
            await gm.hub.maintain()
            assert gm.room.table.all(Character)[guard].sheet.meter("hp").value == 1 - 30
            wounds = [text for text in await gm.texts() if "Hit points" in text]
            assert len(set(wounds)) == len(wounds) == 30


async def test_a_hub_that_is_behind_catches_up_before_it_refuses(database_url):
    async with running_hub(database_url) as one, running_hub(database_url) as two:
        here = await Player.founding(one)
        there = await here.at(two)
        guard = await here.add("Guard")
        await there.do("start_encounter", characters=[guard])
        assert (await here.stored()).one(Encounter).active == guard
