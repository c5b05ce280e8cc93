"""Lines and veils, the check-in, and stars and wishes."""

import pytest

from app.engine.views.table import table_view
from app.features.safety.model import Safety
from app.rules import Forbidden, Missing, Stale
from tests.support.hubs import Player, running_hub


def listed(player):
    return [f"{item['kind']} {item['text']}" for item in table_view(player.room.table, player.seat)["boundaries"]]


async def test_a_lone_addition_waits_for_the_next_batch_and_nobody_is_told_meanwhile(url, clock):
    async with running_hub(url, now=clock) as hub:
        gm = await Player.founding(hub)
        ann = await gm.guest("Ann")
        clock.now += 25 * 60
        async with gm.screen() as screen:
            await ann.do("add_boundary", kind="line", text="Spiders")
            clock.now += 34 * 60
            await hub.maintain()
            assert await screen.news() == []
        clock.now += 60
        await hub.maintain()
        assert listed(gm) == ["line Spiders"]


async def test_no_number_of_additions_flushes_a_batch_and_the_list_tells_neither_order_nor_count(url, clock):
    async with running_hub(url, now=clock) as hub:
        gm = await Player.founding(hub)
        await gm.do("add_boundary", kind="veil", text="Torture", now=True)
        for text in ("Wasps", "wasps", "Drowning"):
            await gm.do("add_boundary", kind="line", text=text)
        await gm.do("add_boundary", kind="veil", text="Illness")
        await hub.maintain()
        assert listed(gm) == ["veil Torture"]
        clock.now += 1800
        await hub.maintain()
        assert listed(gm) == ["line Drowning", "line Wasps", "veil Illness", "veil Torture"]
        with pytest.raises(Forbidden):
            await (await gm.guest("Ann")).do("remove_boundary", kind="line", text="Wasps")
        await gm.do("remove_boundary", kind="line", text="Wasps")
        assert "line Wasps" not in listed(gm)


@pytest.mark.parametrize(
    ("colours", "result"),
    [
        ([], "Nobody answered"),
        (["green"], "green"),
        (["yellow", "green"], "yellow"),
        (["green", "red", "yellow"], "red"),
    ],
)
async def test_a_check_in_shows_only_the_most_cautious_colour_and_only_when_it_closes(url, clock, colours, result):
    async with running_hub(url, now=clock) as hub:
        gm = await Player.founding(hub)
        await gm.do("start_check_in")
        async with gm.screen() as screen:
            for colour in colours:
                await gm.do("answer_check_in", colour=colour)
            clock.now += 44
            await hub.maintain()
            assert await screen.news() == []
        clock.now += 1
        await hub.maintain()
        assert [result in text for text in await gm.texts()] == [True]
        assert (gm.room.table.pause is not None) == (result == "red")
        with pytest.raises(Stale, match="closed"):
            await gm.do("answer_check_in", colour="red")


async def test_stars_and_wishes_are_read_out_together_in_alphabetical_order(url):
    async with running_hub(url) as hub:
        gm = await Player.founding(hub)
        ann = await gm.guest("Ann")
        await gm.do("gather_stars", open=True)
        async with gm.screen() as screen:
            for kind, text in (("wish", "More boats"), ("star", "The well"), ("star", "Bob’s song")):
                await ann.do("add_star", kind=kind, text=text)
            assert await screen.news() == []
        await gm.do("gather_stars", open=False)
        assert (await ann.texts())[-1] == "Stars and wishes\nStar: Bob’s song\nStar: The well\nWish: More boats"


async def test_only_the_gm_collects_stars_and_people_delete_only_their_own_words(url):
    async with running_hub(url) as hub:
        gm = await Player.founding(hub)
        ann, bob = await gm.guest("Ann"), await gm.guest("Bob")
        with pytest.raises(Forbidden):
            await ann.do("gather_stars", open=True)
        await ann.do("roll", expression="d20")
        await ann.do("say", text="psst", to=bob.seat.id)
        whisper, roll = (entry["id"] for entry in (await ann.room.log(ann.seat, None, 2))["entries"])
        for player, entry in ((ann, roll), (bob, whisper), (gm, whisper)):
            with pytest.raises(Missing):
                await player.do("delete_entry", entry=entry)
        async with bob.screen() as screen:
            await ann.do("delete_entry", entry=whisper)
            assert await screen.news() == [
                {"changes": [{"kind": "entry", "id": whisper, "value": None, "before": None}]}
            ]
        assert "psst" not in await bob.texts()


def announced(player):
    return [item["text"] for item in table_view(player.room.table, player.seat)["announcements"]]


async def test_a_batch_is_announced_when_it_shows_and_only_if_it_adds_something(url, clock):
    async with running_hub(url, now=clock) as hub:
        gm = await Player.founding(hub)
        await gm.do("add_boundary", kind="line", text="Spiders")
        assert announced(gm) == []
        clock.now += 1800
        await hub.maintain()
        assert announced(gm) == await gm.texts() == ["There are new lines or veils."]

        await gm.do("add_boundary", kind="veil", text="Wasps")
        await gm.do("add_boundary", kind="veil", text="Wasps", now=True)
        async with gm.screen() as screen:
            await gm.do("add_boundary", kind="veil", text="wasps", now=True)
            clock.now += 7 * 24 * 3600
            await hub.maintain()
            assert await screen.news() == []
        assert announced(gm) == ["There are new lines or veils."]


async def test_results_and_removals_are_announced_for_the_evening_and_not_to_a_display(url, clock):
    async with running_hub(url, now=clock) as hub:
        gm = await Player.founding(hub)
        ann = await gm.guest("Ann")
        display = await Player.seated(hub, gm.campaign_id, (await gm.do("add_display"))["token"])
        await ann.do("add_boundary", kind="line", text="Spiders", now=True)
        await gm.do("remove_boundary", kind="line", text="Spiders")
        for opening in (True, False):
            await gm.do("gather_stars", open=opening)
        await ann.do("start_check_in")
        await ann.do("answer_check_in", colour="yellow")
        clock.now += 45
        await hub.maintain()
        assert announced(ann) == [
            "The check-in came back yellow. Someone would like the story to ease off.",
            "The stars and wishes have been read out.",
            "Gwen took the line “Spiders” off the list.",
            "There are new lines or veils.",
        ]
        assert announced(display) == []
        assert "Spiders" not in str(await display.texts())
        clock.now += 3 * 3600
        await hub.maintain()
        assert announced(ann) == ["There are new lines or veils."]
        assert "Spiders" not in str((await gm.stored()).one(Safety))
