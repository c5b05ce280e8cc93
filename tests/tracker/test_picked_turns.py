"""Percentile's turn order. By Dexterity: Shade (hidden), Sparrow, Ghoul, Oda."""

from itertools import permutations

import pytest

from app.rules import Refusal


def start(game, names=("Oda", "Sparrow", "Ghoul")):
    game.do("Gwen", "start_encounter", characters=names)


def test_the_highest_dexterity_opens_and_whoever_acted_picks_the_next(percentile):
    start(percentile)
    assert percentile.active == "Sparrow"
    percentile.end_turn("Bob", next="Ghoul")
    assert percentile.active == "Ghoul"
    percentile.end_turn("Gwen", next="Oda")
    percentile.end_turn("Ann")
    assert (percentile.round, percentile.active) == (2, "Sparrow")


def test_the_order_shows_no_numbers(percentile):
    start(percentile)
    assert [place["initiative"] for place in percentile.view("Ann")["encounter"]["order"]] == [None] * 3


@pytest.mark.parametrize("pick", ["Sparrow", "Ghoul", "Shade", "nobody"])
def test_only_someone_yet_to_act_can_be_picked(percentile, pick):
    start(percentile, ["Oda", "Sparrow", "Ghoul", "Shade"])
    percentile.end_turn(next="Ghoul")
    with pytest.raises(Refusal, match=r"only to: Oda\.$"):
        percentile.end_turn(next=pick)


def test_the_last_to_act_does_not_pick_the_opener(percentile):
    start(percentile)
    percentile.finish_round(next="Oda")
    assert percentile.active == "Sparrow"


def test_the_gm_breaks_a_tie_in_dexterity_and_it_stays_broken(percentile):
    percentile.add("Cy", "Wren", Dexterity=80)
    start(percentile, ["Sparrow", "Wren"])
    percentile.do("Gwen", "move_combatant", character="Wren", before="Sparrow")
    assert [percentile.finish_round() for _ in range(2)] == [["Wren", "Sparrow"]] * 2


def test_a_hidden_combatant_never_opens_a_round_until_revealed(percentile):
    start(percentile, ["Shade", "Oda", "Sparrow"])
    assert percentile.finish_round() == ["Sparrow", "Oda"]
    percentile.do("Gwen", "set_exposure", character="Shade", exposure="shown")
    assert percentile.finish_round() == ["Sparrow", "Oda", "Shade"]
    assert percentile.active == "Shade"


def test_an_arrival_can_be_picked_at_once(percentile):
    start(percentile, ["Oda", "Sparrow"])
    percentile.do("Gwen", "add_combatant", character="Ghoul")
    percentile.end_turn("Bob", next="Ghoul")
    assert percentile.finish_round() == ["Ghoul", "Oda"]


@pytest.mark.parametrize("listed", list(permutations(["Oda", "Sparrow", "Ghoul"])))
def test_by_house_rule_two_rounds_with_different_openers_lead_to_round_three(percentile, listed):
    percentile.do("Gwen", "set_house_rule", rule="opener", option="picked")
    start(percentile, listed)
    turns = []
    for pick in ("Ghoul", "Oda", "Oda", "Sparrow", "Ghoul", "Sparrow"):
        turns.append(f"{percentile.round} {percentile.active}")
        percentile.end_turn(next=pick)
    assert turns == ["1 Sparrow", "1 Ghoul", "1 Oda", "2 Oda", "2 Sparrow", "2 Ghoul"]
    assert (percentile.round, percentile.active) == (3, "Sparrow")


@pytest.mark.parametrize(("rule", "option"), [("opener", "tallest"), ("dessert", "picked")])
def test_an_unknown_house_rule_is_refused(percentile, rule, option):
    with pytest.raises(Refusal):
        percentile.do("Gwen", "set_house_rule", rule=rule, option=option)


def test_if_the_picked_opener_dies_first_the_highest_dexterity_opens(percentile):
    percentile.do("Gwen", "set_house_rule", rule="opener", option="picked")
    start(percentile, ["Ghoul", "Sparrow", "Oda"])
    percentile.do("Gwen", "adjust_meter", character="Oda", meter="body", by=-10)
    percentile.finish_round(next="Oda", dice=[1])
    assert (percentile.round, percentile.active) == (2, "Sparrow")
