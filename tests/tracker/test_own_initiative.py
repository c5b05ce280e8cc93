"""Fast RPG's house rule: the round waits for each player to roll."""

from itertools import permutations

import pytest

from app.rules import Forbidden, Stale


@pytest.fixture
def game(fast):
    fast.do("Gwen", "set_house_rule", rule="initiative", option="players")
    fast.do("Gwen", "start_encounter", characters=["Robin", "Marian", "Sheriff"])
    return fast


def test_nobody_acts_until_all_have_rolled(game):
    game.do("Ann", "roll_initiative", dice=[6, 6])
    assert game.active is None
    assert [[c["can_roll"] for c in game.tracker(who)["unrolled"]] for who in ("Ann", "Bob")] == [[False], [True]]
    with pytest.raises(Stale):
        game.do("Ann", "next_turn", ending="Robin")
    game.do("Bob", "roll_initiative", character="Marian", dice=[1, 1])
    assert game.finish_round() == ["Robin", "Sheriff", "Marian"]
    assert (game.round, game.active) == (2, None)


def test_five_players_roll_in_the_same_instant_and_every_screen_shows_one_order(game):
    for player, hero in (("Cy", "Tuck"), ("Di", "John"), ("Ed", "Will")):
        if player not in game.ids:
            game.join(player)
        game.add(player, hero)
    game.do("Gwen", "end_encounter")
    game.do("Gwen", "start_encounter", characters=["Robin", "Marian", "Tuck", "John", "Will", "Sheriff"])
    rolls, start = {"Ann": [4, 5], "Bob": [5, 4], "Cy": [3, 4], "Di": [6, 6], "Ed": [4, 3]}, game.table
    for arrival in list(permutations(rolls))[::7]:
        game.table = start
        for player in arrival:
            game.do(player, "roll_initiative", dice=rolls[player])
        assert {tuple(game.order(who)) for who in rolls} == {("John", "Robin", "Marian", "Sheriff", "Tuck", "Will")}


def test_nobody_rolls_twice_or_for_another(game):
    game.do("Ann", "roll_initiative", character="Robin", dice=[1, 1])
    with pytest.raises(Stale):
        game.do("Ann", "roll_initiative", character="Robin")
    with pytest.raises(Stale):
        game.do("Ann", "undo")
    with pytest.raises(Forbidden):
        game.do("Ann", "roll_initiative", character="Marian")


@pytest.mark.parametrize(
    ("kind", "fields"), [("roll_initiative", {"dice": [1, 1]}), ("set_away", {"character": "Marian", "away": True})]
)
def test_the_gm_need_not_wait_for_anyone(game, kind, fields):
    game.do("Ann", "roll_initiative", dice=[6, 6])
    game.do("Gwen", kind, **fields)
    assert game.active == "Robin"


def test_going_back_over_the_rolls_and_forward_again_keeps_them(game):
    game.do("Gwen", "roll_initiative", dice=[6, 6, 5, 5])
    game.finish_round()
    game.do("Ann", "roll_initiative", dice=[1, 2])
    game.do("Gwen", "previous_turn")
    assert (game.round, game.active) == (1, "Sheriff")
    game.end_turn()
    game.do("Gwen", "roll_initiative", dice=[4, 4])
    assert [place["initiative"] for place in game.tracker()["order"]] == [8, None, 3]


def test_a_condition_for_one_round_added_before_the_first_turn_lasts_that_round(game):
    game.do("Gwen", "add_condition", characters=["Sheriff"], name="Slowed", rounds=1)
    game.do("Gwen", "roll_initiative", dice=[6, 6, 5, 5])
    assert "Slowed" in str(game.tracker())
    game.finish_round()
    assert "Slowed" not in str(game.tracker())
