"""Imports are all or nothing, exports are of one moment, and deletions leave no row."""

import asyncio
from io import BytesIO

import pytest

from app.realtime import SignedOut, Unavailable
from app.rules import Refusal
from app.storage.campaigns import ABANDONED_SECONDS, Campaigns
from app.storage.export.packing import CampaignSnapshot
from tests.campaigns.files import exported, files_of, imported, rows_of, transfers_of
from tests.support.hubs import Player, running_hub

TICKET = "a" * 16


def after_each_batch(monkeypatch, happening):
    add = Campaigns.add

    async def add_and_then(self, campaign_id, *rest):
        await add(self, campaign_id, *rest)
        await happening(campaign_id)

    monkeypatch.setattr(Campaigns, "add", add_and_then)


async def test_an_import_is_unseen_until_its_last_step_while_others_play(database_url, sample, monkeypatch):
    async with running_hub(database_url) as hub:
        other, transfers, shares = await Player.founding(hub), transfers_of(hub), []

        async def meanwhile(campaign_id):
            await other.do("say", text="Still here")
            await transfers.sweep()
            assert await hub.room(campaign_id) is None
            assert [held.name for held in await transfers.campaign_sizes()] == ["Sherwood"]
            assert [seat.campaign for seat in await hub.gm_seats()] == ["Sherwood"]
            shares.append(await transfers.progress(TICKET))

        after_each_batch(monkeypatch, meanwhile)
        await transfers.import_campaign(BytesIO(sample), TICKET)
        assert shares == sorted(shares)
        assert 0 < shares[0] < 0.9 < shares[-1] <= 1
        assert await transfers.progress(TICKET) is None
        assert {held.name for held in await transfers.campaign_sizes()} == {"The Drowned Bell", "Sherwood"}


async def test_what_a_crash_leaves_is_swept_once_it_has_been_silent(database_url, sample, monkeypatch):
    now = [1_800_000_000]
    async with running_hub(database_url, now=lambda: now[0]) as hub:
        before = rows_of(hub)

        async def crash(campaign_id):
            if rows_of(hub)["tiles"]:
                raise asyncio.CancelledError

        after_each_batch(monkeypatch, crash)
        with pytest.raises(asyncio.CancelledError):
            await imported(hub, sample)
        await transfers_of(hub).sweep()
        assert rows_of(hub)["entries"]
        now[0] += ABANDONED_SECONDS + 1
        await transfers_of(hub).sweep()
        assert rows_of(hub) == before


async def test_a_repeat_takes_over_from_an_import_that_crashed(database_url, sample, monkeypatch):
    async def crash(campaign_id):
        if rows_of(hub)["tiles"]:
            raise asyncio.CancelledError

    async with running_hub(database_url) as hub:
        with monkeypatch.context() as patch:
            after_each_batch(patch, crash)
            with pytest.raises(asyncio.CancelledError):
                await transfers_of(hub).import_campaign(BytesIO(sample), token="t" * 32)
        campaign_id, token, _ = await transfers_of(hub).import_campaign(BytesIO(sample), token="t" * 32)
        assert await exported(await Player.seated(hub, campaign_id, token)) == sample
        assert len(rows_of(hub)["campaigns"]) == 1


async def test_an_import_that_was_swept_does_not_go_on(url, sample, monkeypatch):
    async with running_hub(url) as hub:
        before = rows_of(hub)
        after_each_batch(monkeypatch, lambda _: Campaigns(hub.store.database).sweep(2**40))
        with pytest.raises(Unavailable):
            await imported(hub, sample)
        assert rows_of(hub) == before


async def test_an_export_is_of_one_moment_though_play_goes_on(database_url, monkeypatch):
    async with running_hub(database_url) as hub:
        gm, loop, entries = await Player.founding(hub), asyncio.get_running_loop(), CampaignSnapshot.entries
        await gm.do("say", text="Before")

        def play_first(self):
            asyncio.run_coroutine_threadsafe(gm.guest("Latecomer"), loop).result()
            return entries(self)

        monkeypatch.setattr(CampaignSnapshot, "entries", play_first)
        log = files_of(await exported(gm))["entries.jsonl"]
        assert b"Before" in log
        assert b"Latecomer" not in log
        assert "Latecomer joined the table." in await gm.texts()


async def test_a_campaign_has_only_two_exports_under_way(url):
    async with running_hub(url) as hub:
        gm, transfers = await Player.founding(hub), transfers_of(hub)
        for _ in range(2):
            async with transfers.exported(gm.room.table, gm.seat), transfers.exported(gm.room.table, gm.seat):
                with pytest.raises(Refusal, match="2 exports under way"):
                    await transfers.exported(gm.room.table, gm.seat).__aenter__()


async def test_a_deletion_leaves_no_row_and_reaches_another_process(database_url, sample):
    async with running_hub(database_url) as hub, running_hub(database_url) as second:
        kept = await imported(hub, sample)
        before = rows_of(hub)
        gm = await imported(hub, sample)
        await gm.do("say", text="Goodbye")
        elsewhere = await gm.at(second)
        async with gm.screen() as here, elsewhere.screen() as there:
            await transfers_of(hub).delete(gm.campaign_id)
            await second.maintain()
            await asyncio.gather(here.connection.ended, there.connection.ended)
        with pytest.raises(SignedOut):
            await elsewhere.do("say", text="Anyone?")
        assert rows_of(hub) == before
        assert await exported(kept) == sample


async def test_no_file_keeps_a_deleted_campaigns_words(url, tmp_path):
    def on_disk():
        return b"".join(file.read_bytes() for file in tmp_path.glob("storytable.db*"))

    async with running_hub(url) as hub:
        gm = await Player.founding(hub)
        await gm.do("say", text="Zanzibar")
        assert b"Zanzibar" in on_disk()
        await transfers_of(hub).delete(gm.campaign_id)
        assert b"Zanzibar" not in on_disk()
