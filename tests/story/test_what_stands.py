"""The log, and all that is made of it, after undo, redo, an amendment or going back a turn."""

import pytest

from app.features.journal.model import Page
from app.features.maps.model import Scene
from app.features.rolls.model import RollRequest
from app.features.story.routes.markdown import transcript
from app.rules import Stale
from app.systems import SYSTEMS
from tests.campaigns.files import exported, imported
from tests.story.reading import hits, recap_for, story_of, thrown
from tests.support.hubs import Player, running_hub
from tests.support.plays import attack, hurt
from tests.support.sitting import Sitting


@pytest.fixture
def game():
    game = Sitting(SYSTEMS["fast"])
    game.add("Ann", "Robin", Lore=4)
    game.add("Gwen", "Sheriff", Lore=3)
    game.do("Gwen", "start_encounter", characters=["Robin", "Sheriff"], dice=[6, 6])
    return game


def rolls(game, who="Cy"):
    """Oldest first: each total, and why it does not stand."""
    return [
        (entry["total"], *(flag for flag in ("undone", "amended") if entry.get(flag)))
        for entry in reversed(game.log(who))
        if entry["kind"] == "roll"
    ]


def recap(game, who="Cy"):
    return recap_for(game, who)


def told(game, who="Cy"):
    return [moment["text"] for moment in recap(game, who)["moments"]]


def test_an_undone_attack_is_marked_until_it_is_redone(game):
    attack(game, "Ann", "Robin", "Sheriff", dice=[4, 4, 6])
    game.do("Gwen", "undo")
    assert (rolls(game), game.last_roll()["can_amend"]) == ([(8, "undone")], False)
    game.do("Gwen", "redo")
    assert (rolls(game), game.last_roll()["can_amend"]) == ([(8,)], True)


@pytest.mark.parametrize(("difficulty", "total"), [("hard", 6), ("easy", 10)])
def test_undoing_an_amendment_puts_the_first_card_back_in_force(game, difficulty, total):
    attack(game, "Ann", "Robin", "Sheriff", dice=[4, 4, 6])
    game.do("Gwen", "amend_roll", entry=game.last_roll()["id"], picks={"difficulty": difficulty})
    game.do("Gwen", "undo")
    assert (rolls(game), game.meters("Sheriff")) == ([(8,), (total, "undone")], {"hp": 3})
    game.do("Gwen", "redo")
    assert rolls(game) == [(8, "amended"), (total,)]


def test_two_amendments_of_one_roll_never_both_stand(game):
    game.do("Gwen", "set_gm", seat="Bob", gm=True)
    attack(game, "Ann", "Robin", "Sheriff", dice=[4, 4, 6])
    roll = game.last_roll()["id"]
    game.do("Gwen", "amend_roll", entry=roll, picks={"difficulty": "easy"})
    game.do("Gwen", "undo")
    game.do("Bob", "amend_roll", entry=roll, ruling="success")
    with pytest.raises(Stale, match="amended in another way"):
        game.do("Gwen", "redo")


def test_a_revealed_roll_is_undone_with_the_secret_one(game):
    game.do("Gwen", "ask_for_roll", characters=["Robin"], stat="Lore", visibility="blind")
    game.do("Ann", "answer_ask", ask=next(iter(game.table.all(RollRequest))), character="Robin", dice=[3, 3])
    game.do("Gwen", "reveal_roll", entry=game.last_roll()["id"])
    game.do("Gwen", "undo")
    assert rolls(game) == [(10, "undone")]


def test_an_undone_roll_cannot_be_judged(game):
    game.do("Gwen", "ask_for_roll", characters=["Robin"], stat="Lore")
    game.do("Ann", "answer_ask", ask=next(iter(game.table.all(RollRequest))), character="Robin", dice=[1, 1])
    game.do("Gwen", "undo")
    with pytest.raises(Stale, match="undone"):
        game.do("Gwen", "judge_roll", entry=game.last_roll()["id"], reading="cost")


def test_the_notice_of_a_secret_wound_goes_with_its_amended_roll(game):
    game.add("Gwen", "Assassin", hidden=True)
    attack(game, "Gwen", "Assassin", "Robin", dice=[4, 4, 6])
    game.do("Gwen", "amend_roll", entry=game.last_roll()["id"], ruling="failure")
    assert (game.log("Cy")[0]["text"], game.log("Cy")[0].get("undone")) == ("Robin: Hit points 8 → 5", True)


@pytest.mark.parametrize(
    ("words", "play"),
    [
        ("Level 6", lambda game: game.do("Gwen", "fast_grant_level", characters=["Robin"])),
        ("A rest", lambda game: game.do("Gwen", "rest", characters=["Robin"], hours=1, peril="recover", overrule=True)),
        ("Dies", lambda game: game.end_turn(dice=[1])),
        ("Dead", lambda game: game.do("Gwen", "edit_character", character="Robin", field="dead", value=True)),
        ("The fight ended", lambda game: game.do("Gwen", "end_encounter", peril="recover")),
        ("Scene: Crypt", lambda game: game.do("Gwen", "show_scene", scene=next(iter(game.table.all(Scene))))),
    ],
)
def test_the_recap_leaves_out_what_was_undone(game, words, play):
    game.do("Gwen", "add_scene", name="Crypt")
    hurt(game, "Robin", 8)
    before = recap(game)
    play(game)
    after = recap(game)
    assert words in str(after)
    game.do("Gwen", "undo")
    assert recap(game) == before
    game.do("Gwen", "redo")
    assert recap(game) == after


def test_the_recap_leaves_out_a_death_that_going_back_a_turn_took_back(game):
    hurt(game, "Robin", 8)
    game.end_turn(dice=[1])
    game.do("Gwen", "previous_turn")
    assert "Dies" not in str(told(game))
    game.do("Gwen", "undo")
    assert "Dies" in str(told(game))


def test_the_recap_tells_the_story_without_hit_points(game):
    scene = game.do("Gwen", "add_scene", name="The crypt")["scene_id"]
    game.do("Gwen", "add_scene", name="Next week")
    game.do("Gwen", "show_scene", scene=scene)
    game.do("Gwen", "add_page", title="A torn letter")
    game.do("Gwen", "show_page", page=next(iter(game.table.all(Page))))
    assert told(game) == ["A fight began.", "Scene: The crypt", "Handout: A torn letter"]
    hurt(game, "Robin", 1)
    hurt(game, "Sheriff", 6)
    game.do("Gwen", "end_encounter", peril="roll")
    game.do("Gwen", "rest", characters=["Robin"], hours=1, peril="roll", dice=[1])
    game.do("Gwen", "fast_grant_level", characters=["Robin"])
    assert told(game, "Gwen") == [
        "Scene: The crypt",
        "Handout: A torn letter",
        "The fight ended in round 1, after 6 seconds. Robin fought. Sheriff: Unconscious, Dying.",
        "A rest of 1 hour. Sheriff’s death roll: Dies.",
        "Robin: Level 6, with a point to place.",
    ]


def test_a_death_is_not_crowded_out_of_the_recap(game):
    hurt(game, "Robin", 8)
    game.end_turn(dice=[1])
    for _ in range(40):
        game.do("Gwen", "pass_time", seconds=60)
    assert "Robin’s death roll: Dies." in told(game)


async def test_search_dice_download_and_export_show_what_stands(database_url):
    async with running_hub(database_url) as hub:
        gm = await Player.founding(hub)
        robin = (await gm.do("add_character", name="Robin"))["character_id"]
        await gm.do("ask_for_roll", characters=[robin], stat="Lore")
        await gm.do("answer_ask", ask=next(iter(gm.room.table.all(RollRequest))), character=robin)
        assert list((await thrown(gm)).values()) == [1]
        await gm.do("undo")
        for reader in (gm, await imported(hub, await exported(gm))):
            assert await thrown(reader) == {}
            assert [hit.get("undone") for hit in await hits(reader, "lore", kind="roll")] == [True]
            download = "".join([piece async for piece in transcript(await story_of(reader), 0, "UTC")])
            assert "undone) ~~Lore" in download
        await gm.do("redo")
        assert list((await thrown(gm)).values()) == [1]
