"""Presence lags, and stands still in a pause, so that a phone that wakes to tap is not seen to."""

import pytest

from tests.support.hubs import Player, running_hub, until


@pytest.fixture(autouse=True)
def _short_lags(monkeypatch):
    monkeypatch.setattr("app.realtime.presence.ABSENCE_SECONDS", 0.02)
    monkeypatch.setattr("app.realtime.presence.RETURN_SECONDS", (0.01, 0.02))


def here(player):
    return player.seat.id in player.room.table.here


def arrivals_and_departures(frames, player):
    changes = [change for frame in frames for change in frame.get("changes", [])]
    return [change["value"]["here"] for change in changes if change["id"] == player.seat.id]


async def test_comings_and_goings_show_but_not_at_once(database_url, monkeypatch):
    async with running_hub(database_url) as hub:
        gm = await Player.founding(hub)
        ann = await gm.guest("Ann")
        async with ann.screen() as watching:
            async with gm.screen():
                await until(lambda: here(gm))
            assert here(gm)
            await until(lambda: not here(gm))
            assert arrivals_and_departures(await watching.news(), gm) == [True, False]
            monkeypatch.setattr("app.realtime.presence.RETURN_SECONDS", (600, 600))
            async with gm.screen():
                assert not here(gm)


async def test_a_short_drop_is_never_seen(database_url, monkeypatch):
    monkeypatch.setattr("app.realtime.presence.ABSENCE_SECONDS", 600)
    async with running_hub(database_url) as hub:
        gm = await Player.founding(hub)
        ann = await gm.guest("Ann")
        async with gm.screen() as watching:
            for _ in range(2):
                async with ann.screen():
                    await until(lambda: here(gm))
            assert here(ann)
            assert arrivals_and_departures(await watching.news(), ann) == []


async def test_nobody_is_seen_to_come_or_go_during_a_pause(database_url):
    async with running_hub(database_url) as hub:
        gm, elsewhere = await Player.founding(hub), await Player.founding(hub)
        ann = await gm.guest("Ann")
        await until(lambda: not here(ann))
        async with gm.screen() as watching:
            await until(lambda: here(gm))
            await ann.do("x_card")
            async with ann.screen():
                # A whole visit to another table takes longer than any one lag.
                async with elsewhere.screen():
                    await until(lambda: here(elsewhere))
                await until(lambda: not here(elsewhere))
                assert arrivals_and_departures(await watching.news(), ann) == []
                await gm.do("resume")
                await until(lambda: here(ann))
