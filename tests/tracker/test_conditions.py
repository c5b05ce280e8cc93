"""Free-form conditions. In `fight`, A has acted, B is acting, and C and D are waiting."""

import pytest

from app.rules import Refusal, Stale


def bless(game, *names, **duration):
    game.do("Gwen", "add_condition", characters=names or ["A"], name="Blessed", **duration)


def conditions(game, who="Ann"):
    return {row["name"]: row["conditions"] for row in game.tracker(who)["order"] if row["conditions"]}


def turns_it_lasts(game):
    turns = ""
    while conditions(game) and game.round < 5:
        turns += game.active
        game.end_turn()
    return turns


@pytest.mark.parametrize(
    ("duration", "turns"),
    [
        ({"rounds": 1}, "BCDA"),
        ({"rounds": 2}, "BCDABCDA"),
        ({"until": "D"}, "BC"),
        ({"until": "D", "edge": "end"}, "BCD"),
        ({"until": "A"}, "BCD"),
        ({"until": "A", "edge": "end"}, "BCDA"),
        ({"until": "B"}, "BCDA"),
        ({"until": "B", "edge": "end"}, "BCDAB"),
        ({}, "BCD" + "ABCD" * 3),
    ],
)
def test_how_long_a_condition_lasts(fight, duration, turns):
    bless(fight, **duration)
    assert turns_it_lasts(fight) == turns


@pytest.mark.parametrize(("before", "turns"), [("D", "AB"), ("B", "A"), (None, "ABD")])
def test_one_that_lasts_until_the_third_actors_next_turn_survives_the_wrap_and_reordering(fight, before, turns):
    fight.end_turn()
    fight.end_turn()
    bless(fight, until="C")
    fight.end_turn()
    fight.do("Gwen", "move_combatant", character="C", before=before)
    assert turns_it_lasts(fight) == turns


def test_one_tied_to_someone_who_leaves_ends_with_the_round_of_that_turn(fight):
    bless(fight, until="C")
    assert conditions(fight)["A"][0]["until"] == "until C’s turn starts in round 1"
    fight.do("Gwen", "remove_combatant", character="C")
    assert conditions(fight)["A"][0]["until"] == "until round 1 ends"
    assert turns_it_lasts(fight) == "BD"


def test_several_get_one_each_and_lose_it_separately(fight):
    bless(fight, "A", "C", "A")
    condition = conditions(fight)["A"][0]["id"]
    fight.do("Gwen", "remove_condition", condition=condition)
    assert list(conditions(fight)) == ["C"]
    with pytest.raises(Stale):
        fight.do("Gwen", "remove_condition", condition=condition)


@pytest.mark.parametrize("kind", ["undo", "previous_turn"])
def test_going_back_brings_back_one_that_ran_out(fight, kind):
    bless(fight, until="C")
    fight.end_turn()
    fight.do("Gwen", kind)
    assert turns_it_lasts(fight) == "B"


@pytest.mark.parametrize("fields", [{"rounds": 1, "until": "C"}, {"until": "nobody"}, {"characters": []}])
def test_one_that_makes_no_sense_is_refused(fight, fields):
    with pytest.raises(Refusal):
        fight.do("Gwen", "add_condition", **{"characters": ["A"], "name": "Blessed"} | fields)
