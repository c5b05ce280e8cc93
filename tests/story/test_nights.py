"""Game nights, their recaps and their dice."""

import pytest

from app.engine.views.log import seen
from app.features.story.dice import dice_view, throws
from app.rules import Forbidden
from app.systems import SYSTEMS
from tests.story.reading import Clock, recap_for, story_of, texts, thrown
from tests.support.hubs import Player, running_hub
from tests.support.sitting import Sitting


async def test_nights_follow_public_play_alone(database_url):
    clock = Clock()
    async with running_hub(database_url, now=clock) as hub:
        gm = await Player.founding(hub)
        ann = await gm.guest("Ann")
        assert (await story_of(ann)).nights == []
        clock.wait(48)
        await ann.do("say", text="first")
        clock.wait(5)
        await ann.do("roll", expression="d6")
        assert len((await story_of(ann)).nights) == 1
        for _ in range(3):
            clock.wait(4)
            await gm.do("say", text="/w gm preparing")
        await gm.guest("Bob")
        clock.wait(100)
        await ann.do("say", text="second")
        second = clock.now
        await gm.do("begin_night", title="The Bell")
        await ann.do("roll", expression="2d6")

        story = await story_of(ann)
        assert story.nights == (await story_of(gm)).nights
        assert [(night.number, night.title) for night in story.nights] == [(1, ""), (2, ""), (3, "The Bell")]
        assert story.nights[1].at == second
        assert await texts(ann, night=2) == ["second", "Bob joined the table."]
        assert [await thrown(ann, night) for night in (1, 2, 3)] == [{("Ann", "d6"): 1}, {}, {("Ann", "2d6"): 1}]
        assert (await story.recap(0))["night"]["title"] == "The Bell"


def test_only_the_gm_begins_a_night_and_a_pause_does_not_hold_it():
    table = Sitting(SYSTEMS["fast"])
    with pytest.raises(Forbidden):
        table.do("Ann", "begin_night")
    table.tap()
    table.do("Gwen", "begin_night", title=" The  Bell ")
    assert table.log("Ann")[0]["text"] == "A new game night: The Bell"


def test_a_gm_takes_away_no_whisper_between_others():
    table = Sitting(SYSTEMS["fast"])
    table.do("Ann", "say", text="/w Bob mutiny")
    table.do("Ann", "say", text="/w gm confession")
    kept = [entry.text for entry in table.entries.values() if seen(entry, table.seat("Gwen"))]
    assert ("mutiny" in kept, "confession" in kept) == (False, True)


def test_the_recap_tells_what_mattered_as_each_saw_it():
    table = Sitting(SYSTEMS["percentile"])
    table.add("Ann", "Oda")
    table.add("Gwen", "Thug")
    table.do("Gwen", "say", text="The bell rings under the water, though nobody has pulled the rope.")
    table.do("Ann", "check", character="Oda", stat="Perception", dice=[2])
    table.do("Ann", "check", character="Oda", stat="Wisdom", visibility="blind", dice=[99])
    table.do("Gwen", "start_encounter", characters=["Oda", "Thug"])
    table.do("Gwen", "end_encounter")
    table.do("Gwen", "pass_time", seconds=3600)
    table.do("Gwen", "rest", characters=["Oda"], hours=1)
    table.tap()
    table.do("Ann", "say", text="Could we please leave the drowning out of it from here on?")
    recap = recap_for(table, "Ann")
    told = [moment["text"] for moment in recap["moments"]]
    starts = ["Gwen: “The bell", "Oda, Perception: Critical", "The fight ended", "Time passes", "A rest of"]
    assert [text[: len(start)] for text, start in zip(told, starts, strict=True)] == starts
    assert "Thug: Unhurt" in told[2]
    assert (recap["people"], recap["messages"], recap["rolls"], recap["fights"]) == (["Gwen", "Ann"], 1, 1, 1)
    assert "Wisdom: Critical failure" in str(recap_for(table, "Gwen"))


def test_dice_are_counted_against_the_exact_curve():
    table = Sitting(SYSTEMS["fast"])
    table.do("Ann", "roll", expression="2d6+2d20kh1+d100+dF", dice=[3, 4, 20, 1, 91, 3])
    seat = table.ids["Ann"]
    assert throws(table.log("Bob")[0]) == [f"{seat}/{throw}" for throw in ("2d6/7", "d20/20", "d20/1", "d100/91")]
    tally = {f"{seat}/2d6/7": 36, f"{seat}/d100/91": 30, f"{seat}/d6/1": 2}
    curve, hundred, six = dice_view(table.table, tally)["players"][0]["dice"]
    assert [bar["expected"] for bar in curve["bars"]] == [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]
    assert hundred["bars"][-1] == {"from": 91, "to": 100, "count": 30, "expected": 3}
    assert [chart["luck"] for chart in (curve, hundred, six)] == ["usual", "high", "few"]
