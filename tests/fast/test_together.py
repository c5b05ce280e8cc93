"""Teamwork and opposed rolls."""

import pytest

from app.rules import Forbidden, Refusal


def team(t, dice=(), who="Ann", members=("Wren", "Tuck"), stat="Strength", **fields):
    return t.do(who, "fast_teamwork", dice, characters=list(members), stat=stat, **fields)


def test_a_team_takes_its_best_pair_and_its_best_bonus_whoever_has_them(t):
    t.set("Wren", Strength=1)
    t.set("Tuck", Strength=3)
    team(t, [4, 3, 1, 5], picks={"difficulty": "hard"})
    assert t.lines("Cy") == [
        "Teamwork: Strength (Hard): 2d6 (4, 3) + 3 [Tuck’s Strength] - 2 [Hard] = 8, Success",
        "Wren: 2d6 (4, 3) = 7, best pair",
        "Tuck: 2d6 (1, 5) = 6",
    ]


def test_dice_from_different_pairs_do_not_combine(t):
    assert team(t, [6, 1, 1, 6])["total"] == 7
    assert t.last()["can_judge"]


def test_a_player_may_stand_anywhere_in_the_team_but_must_be_in_it(t):
    assert team(t, [1, 1, 4, 4], who="Bob")["total"] == 8
    with pytest.raises(Forbidden, match="Join the team"):
        team(t, who="Cy")


@pytest.mark.parametrize(
    ("fields", "rule"),
    [
        ({"members": ["Wren", "Wren"]}, "at least two"),
        ({"members": ["Wren", "Ogre"]}, "Only the GM can bring in Ogre"),
        ({"stat": "Juggling"}, "Nobody in the team has"),
    ],
)
def test_a_team_that_makes_no_sense_is_refused(t, fields, rule):
    with pytest.raises(Refusal, match=rule):
        team(t, **fields)


def test_the_unconscious_are_no_help(t):
    t.hurt("Tuck", 20)
    with pytest.raises(Refusal, match="Tuck is unconscious"):
        team(t)


def test_a_team_that_fails_on_luck_drains_the_luck_that_it_used_and_only_its_owner_risks_that(t):
    t.set("Wren", Luck=1)
    t.set("Tuck", Luck=2)
    with pytest.raises(Refusal, match="drain Tuck’s Luck"):
        team(t, stat="Luck")
    team(t, [1, 1, 1, 1, 3], who="Bob", stat="Luck")
    assert (t.luck("Wren"), t.luck("Tuck")) == (1, 0)


def test_the_highest_total_of_eight_or_more_wins(t):
    t.set("Wren", Cunning=2)
    t.oppose([4, 4, 4, 5], Wren="Cunning", Tuck="Awareness")
    assert t.lines("Cy") == [
        "Wren wins the opposed roll.",
        "Wren: Cunning: 2d6 (4, 4) + 2 [Cunning] = 10, Wins",
        "Tuck: Awareness: 2d6 (4, 5) = 9, Loses",
    ]


@pytest.mark.parametrize("dice", [[3, 4, 1, 1], [3, 4, 3, 4]])
def test_below_eight_nobody_wins_and_a_tie_is_not_rolled_again(t, dice):
    t.oppose(dice, Wren="Strength", Tuck="Strength")
    assert t.lines()[0] == "Nobody reaches 8, so nobody wins."


def test_only_those_tied_for_highest_roll_again_and_every_round_is_logged(t):
    t.oppose([5, 5, 4, 4, 6, 4, 4, 4, 5, 3, 1, 1, 4, 4], Wren="Lore", Tuck="Lore", Ogre="Lore")
    assert [(card["title"][:4], card["total"], card["verdict"][:4]) for card in t.last()["cards"]] == [
        *[("Wren", 10, "Tied"), ("Tuck", 8, "Lose"), ("Ogre", 10, "Tied")],
        *[("Wren", 8, "Tied"), ("Ogre", 8, "Tied")],
        *[("Wren", 2, "Lose"), ("Ogre", 8, "Wins")],
    ]


def test_losing_an_opposed_roll_on_luck_drains_it(t):
    t.set("Wren", Luck=1)
    t.oppose([4, 4, 6, 6, 2], Wren="Luck", Tuck="Lore")
    assert t.luck() == 0
