"""Fast RPG's turn order. Dice are listed in the order in which the heroes were named."""

import pytest

from app.rules import Refusal, Stale


def start(game, *names, dice):
    game.do("Gwen", "start_encounter", characters=names, dice=dice)


def initiatives(game):
    return {place["name"]: place["initiative"] for place in game.view("Cy")["encounter"]["order"]}


def test_a_seven_acts_after_the_opponents_and_next_rounds_eight_before_them(fast):
    start(fast, "Robin", "Sheriff", dice=[3, 4])
    assert fast.finish_round(dice=[4, 4]) == ["Sheriff", "Robin"]
    assert (fast.round, fast.order()) == (2, ["Robin", "Sheriff"])


def test_opponents_do_not_roll_and_keep_the_gms_order(fast):
    start(fast, "Guard", "Robin", "Sheriff", dice=[6, 6])
    assert list(initiatives(fast).items()) == [("Robin", 12), ("Guard", None), ("Sheriff", None)]


def test_five_heroes_roll_at_once_and_every_screen_shows_one_order(fast):
    for name in ("Tuck", "John", "Will"):
        fast.add("Cy", name)
    start(fast, "Robin", "Marian", "Tuck", "John", "Will", "Guard", dice=[1, 1, 5, 5, 3, 3, 6, 6, 4, 4])
    for viewer in ("Gwen", "Ann", "Bob", "Cy"):
        assert fast.order(viewer) == ["John", "Marian", "Will", "Guard", "Tuck", "Robin"]


@pytest.mark.parametrize("best", ["Awareness", "Dexterity", "Combat"])
def test_the_best_of_three_aptitudes_is_added(fast, best):
    fast.add("Cy", "Tuck", **{"Awareness": 1, "Dexterity": 1, "Combat": 1, "Luck": 9, best: 3})
    start(fast, "Tuck", dice=[2, 2])
    assert initiatives(fast) == {"Tuck": 7}


def test_a_sheet_may_pick_another_aptitude(fast):
    fast.do("Ann", "edit_character", character="Robin", field="initiative", value="Lore")
    start(fast, "Robin", dice=[2, 2])
    assert initiatives(fast) == {"Robin": 8}


def test_between_equal_totals_the_higher_bonus_goes_first(fast):
    fast.add("Cy", "Tuck", Combat=2)
    start(fast, "Robin", "Tuck", dice=[4, 5, 3, 4])
    assert fast.order() == ["Tuck", "Robin"]


def test_two_nines_get_a_turn_each_in_a_stable_order_that_the_gm_can_change(fast):
    nines = [4, 5, 5, 4]
    start(fast, "Robin", "Marian", dice=nines)
    assert fast.finish_round(dice=nines) == ["Robin", "Marian"]
    fast.do("Gwen", "move_combatant", character="Marian", before="Robin")
    assert fast.finish_round(dice=nines) == ["Marian", "Robin"]
    assert fast.order() == ["Marian", "Robin"]


def test_nobody_picks_who_is_next(fast):
    start(fast, "Robin", "Sheriff", "Guard", dice=[6, 6])
    with pytest.raises(Refusal, match="Sheriff"):
        fast.end_turn("Ann", next="Guard")


@pytest.mark.parametrize(
    ("dice", "rest_of_round"),
    [([4, 4], ["Robin", "Marian", "Sheriff"]), ([6, 6], ["Robin", "Sheriff", "Marian"])],
    ids=["in their place", "last, as their place has passed"],
)
def test_an_arrival_acts_once_this_round(fast, dice, rest_of_round):
    start(fast, "Robin", "Sheriff", dice=[5, 5])
    fast.do("Gwen", "add_combatant", character="Marian", dice=dice)
    assert fast.finish_round(dice=[1, 1, 1, 1]) == rest_of_round
    assert fast.round == 2


def test_an_arriving_opponent_acts_with_the_others(fast):
    start(fast, "Robin", "Sheriff", dice=[1, 1])
    fast.do("Gwen", "add_combatant", character="Guard")
    assert fast.finish_round(dice=[1, 1]) == ["Sheriff", "Guard", "Robin"]


def test_a_double_click_ends_one_turn(fast):
    start(fast, "Robin", "Sheriff", "Guard", dice=[6, 6])
    fast.do("Gwen", "next_turn", ending="Robin")
    with pytest.raises(Stale):
        fast.do("Gwen", "next_turn", ending="Robin")
    assert fast.active == "Sheriff"


def test_a_double_click_spares_a_hero_who_ends_one_round_and_opens_the_next(fast):
    start(fast, "Robin", "Sheriff", dice=[1, 1])
    fast.end_turn()
    fast.do("Ann", "next_turn", ending="Robin", round=1, dice=[6, 6])
    with pytest.raises(Stale):
        fast.do("Ann", "next_turn", ending="Robin", round=1)
    assert (fast.round, fast.active) == (2, "Robin")
