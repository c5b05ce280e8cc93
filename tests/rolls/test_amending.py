"""“Wait, he was behind cover.” A command here is given no dice unless it must roll new ones."""

import pytest

from app.features.desk.views import amendment_view
from app.rules import Forbidden, Refusal, Stale
from tests.support.plays import attack, hurt


@pytest.fixture
def game(fast):
    """Robin has rolled an 8 against the Sheriff, and taken him from 6 hit points to 3."""
    fast.do("Gwen", "start_encounter", characters=["Robin", "Marian", "Sheriff"], dice=[6, 6, 1, 1])
    attack(fast, "Ann", "Robin", "Sheriff", dice=[4, 4, 6])
    return fast


def amend(game, **fields):
    """The roll in force, or else the last."""
    roll = next((entry for entry in game.log("Gwen") if entry.get("can_amend")), game.last_roll())
    game.do("Gwen", "amend_roll", entry=roll["id"], **fields)
    return game.meters("Sheriff")["hp"] if "Sheriff" in game.ids else None


def test_another_difficulty_keeps_the_dice_and_both_cards_stay_in_the_log(game):
    assert amend(game, picks={"difficulty": "hard"}) == 6
    new, old = game.log("Cy")[:2]
    assert [(e["total"], e["author"], e["amended"]) for e in (old, new)] == [(8, "Ann", True), (6, "Ann", False)]
    assert "Amended by the GM" in new["text"]
    assert game.tracker()["acting"]["acted"]


def test_a_hit_that_is_amended_away_and_back_does_the_same_damage(game):
    assert [amend(game, picks={"difficulty": pick}) for pick in ("hard", "extreme", "easy", "normal")] == [6, 6, 3, 3]


def test_another_target_takes_the_same_blow_even_after_the_turn_has_ended(game):
    game.end_turn()
    assert (amend(game, targets=["Marian"]), game.meters("Marian")["hp"], game.active) == (6, 5, "Sheriff")


def test_a_miss_ruled_a_hit_rolls_only_its_damage(game):
    game.end_turn()
    attack(game, "Gwen", "Sheriff", "Robin", dice=[1, 1])
    amend(game, ruling="success", dice=[3])
    assert game.meters("Robin") == {"hp": 6}
    assert "Overruled by the GM" in game.log("Ann")[0]["text"]
    assert game.log("Ann")[0]["total"] is None


def test_cover_takes_back_the_damage_and_the_save_that_it_called_for(percentile):
    percentile.do("Gwen", "edit_character", character="Sparrow", field="abilities", key="Combat", value=75)
    attack(percentile, "Bob", "Sparrow", "Oda", dice=[40, 4])
    assert (percentile.meters("Oda")["body"], len(percentile.view("Ann")["asks"])) == (2, 1)
    form = amendment_view(percentile.table, percentile.seat("Gwen"), percentile.entries[percentile.last_roll()["id"]])
    least_cover = list(next(choice for choice in form["choices"] if choice["id"] == "cover")["options"])[1]
    amend(percentile, picks={"cover": least_cover})
    assert (percentile.meters("Oda")["body"], percentile.view("Ann")["asks"]) == (10, [])


def test_the_answer_to_a_request_can_be_amended_and_stays_answered(fast):
    fast.do("Gwen", "ask_for_roll", characters=["Robin"], stat="Lore", picks={"difficulty": "hard"})
    fast.do("Ann", "answer_ask", ask=fast.view("Ann")["asks"][0]["id"], character="Robin", dice=[2, 2])
    amend(fast, picks={"difficulty": "easy"})
    assert (fast.log("Cy")[0]["total"], fast.view("Ann")["asks"]) == (10, [])


def test_a_double_click_amends_once(game):
    entry = game.last_roll()["id"]
    amend(game, targets=["Marian"])
    with pytest.raises(Stale):
        game.do("Gwen", "amend_roll", entry=entry, targets=["Marian"])


def test_an_undone_amendment_can_be_made_again_differently(game):
    before = game.state()
    amend(game, picks={"difficulty": "hard"})
    game.do("Gwen", "undo")
    assert game.state() == before
    assert amend(game, picks={"difficulty": "easy"}) == 3
    assert amend(game, targets=["Marian"]) == 6
    game.do("Gwen", "undo")
    assert game.state() == before


def test_an_undone_roll_cannot_be_amended_until_it_is_redone(game):
    game.do("Gwen", "undo")
    with pytest.raises(Stale, match="undone"):
        amend(game, picks={"difficulty": "hard"})
    game.do("Gwen", "redo")
    assert amend(game, picks={"difficulty": "hard"}) == 6


def test_an_undone_roll_does_not_take_back_a_later_wound_of_the_same_size(game):
    game.do("Gwen", "undo")
    hurt(game, "Sheriff", 3)
    with pytest.raises(Stale):
        amend(game, picks={"difficulty": "hard"})


def test_a_later_wound_must_be_undone_first(game):
    hurt(game, "Sheriff", 1)
    with pytest.raises(Stale, match="later change"):
        amend(game, picks={"difficulty": "hard"})
    game.do("Gwen", "undo")
    assert amend(game, picks={"difficulty": "hard"}) == 6


def test_an_amended_blind_roll_stays_blind(fast):
    fast.do("Ann", "check", character="Robin", stat="Lore", visibility="blind", dice=[1, 1])
    amend(fast, ruling="success")
    assert fast.readers_of("Success") == ["Gwen"]


def test_plain_dice_cannot_be_amended_and_players_cannot_see_the_form(game):
    with pytest.raises(Forbidden):
        amendment_view(game.table, game.seat("Ann"), game.entries[game.last_roll()["id"]])
    game.do("Ann", "roll", expression="d6", dice=[1])
    with pytest.raises(Refusal, match="Only checks and attacks"):
        game.do("Gwen", "amend_roll", entry=game.last_roll()["id"], ruling="success")


@pytest.mark.parametrize("exposure", ["hidden", "unmet"])
def test_a_roll_that_players_read_cannot_be_turned_on_someone_they_do_not_know(game, exposure):
    game.add("Gwen", "Lurker", hidden=exposure == "hidden")
    with pytest.raises(Refusal, match="Show Lurker first"):
        amend(game, targets=["Lurker"])
    assert game.readers_of("Lurker") == []
    game.do("Gwen", "set_exposure", character="Lurker", exposure="shown")
    assert amend(game, targets=["Lurker"]) == 6
