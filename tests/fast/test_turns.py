"""Initiative, movement, and what fits in a turn."""

import pytest

from app.rules import Forbidden, Refusal

EVERYONE = ("Wren", "Tuck", "Ogre")


def move(t, who="Ann", **fields):
    t.do(who, "fast_move", character="Wren", **fields)
    return t.lines()[0]


def test_eight_acts_before_the_opponents_seven_after_and_each_round_is_rolled_anew(t):
    t.fight(*EVERYONE, dice=[3, 4, 4, 4])
    assert t.lines("Cy") == [
        "Round 1",
        "Wren: 2d6 (3, 4) = 7, after foes",
        "Tuck: 2d6 (4, 4) = 8, before foes",
    ]
    assert t.finish_round(dice=[4, 4, 3, 4]) == ["Tuck", "Ogre", "Wren"]
    assert t.order() == ["Wren", "Ogre", "Tuck"]


@pytest.mark.parametrize("aptitude", ["Awareness", "Dexterity", "Combat"])
def test_initiative_adds_the_best_of_awareness_dexterity_and_combat(t, aptitude):
    t.set("Wren", **{"Awareness": 1, "Dexterity": 1, "Combat": 1, "Magic": 5, aptitude: 2})
    t.fight("Wren", dice=[3, 3])
    assert t.card()["working"] == f"2d6 (3, 3) + 2 [{aptitude}]"


def test_a_sheet_may_pick_another_aptitude_for_initiative(t):
    t.set("Wren", Combat=2, Magic=1, initiative="Magic")
    t.fight("Wren", dice=[3, 3])
    assert t.card()["total"] == 7


@pytest.mark.parametrize(
    ("dice", "order"),
    [
        ([5, 5, 4, 4], ["Wren", "Tuck", "Ogre"]),
        ([5, 4, 4, 4], ["Tuck", "Wren", "Ogre"]),
        ([1, 1, 2, 2], ["Ogre", "Tuck", "Wren"]),
    ],
)
def test_within_a_group_the_higher_total_goes_first_and_then_the_higher_bonus(t, dice, order):
    t.set("Tuck", Dexterity=1)
    t.fight(*EVERYONE, dice=dice)
    assert t.order() == order


def test_opponents_do_not_roll_and_act_in_the_gms_order(t):
    t.add("Gwen", "Wolf", Dexterity=5)
    t.fight("Ogre", "Wolf")
    assert t.order() == ["Ogre", "Wolf"]


def test_where_players_roll_for_themselves_the_round_waits_and_the_gm_can_roll_for_the_rest(t):
    t.do("Gwen", "set_house_rule", rule="initiative", option="players")
    t.fight(*EVERYONE)
    with pytest.raises(Forbidden, match="not your character"):
        t.do("Ann", "roll_initiative", character="Tuck")
    t.do("Ann", "roll_initiative", [1, 1], character="Wren")
    assert t.active is None
    t.do("Gwen", "roll_initiative", [6, 6])
    assert t.finish_round() == ["Tuck", "Ogre", "Wren"]
    assert (t.round, t.active) == (2, None)


def test_the_ambushed_skip_round_one(t):
    t.fight(*EVERYONE, surprised=["Wren", "Tuck"])
    assert t.finish_round(dice=[6, 6, 1, 1]) == ["Ogre"]
    assert t.order() == ["Wren", "Ogre", "Tuck"]


def test_a_round_is_six_seconds(t):
    t.fight("Ogre")
    t.end_turn()
    assert t.clock == 6
    t.do("Gwen", "end_encounter")
    assert t.clock == 12


@pytest.mark.parametrize(
    ("how", "feet", "metres"),
    [
        ({}, 30, 10),
        ({"double": True}, 60, 20),
        ({"slow": True}, 15, 5),
        ({"hindered": True}, 15, 5),
        ({"slow": True, "hindered": True}, 7.5, 2.5),
        ({"double": True, "slow": True, "hindered": True}, 15, 5),
    ],
)
def test_crawling_and_bad_ground_each_halve_a_move(t, how, feet, metres):
    assert f"up to {feet} feet" in move(t, **how)
    t.do("Gwen", "set_house_rule", rule="units", option="metres")
    assert f"up to {metres} metres" in move(t, **how)


STEPS = {
    "move": move,
    "double": lambda t: move(t, double=True),
    "attack": lambda t, dice=(1, 1): t.attack("Fists", dice),
}


@pytest.mark.parametrize("turn", ["move attack", "attack move", "move move", "double"])
def test_a_turn_is_a_move_and_an_action_or_two_moves_and_no_more(t, turn):
    t.fight("Wren", "Ogre", dice=[6, 6])
    for step in turn.split():
        STEPS[step](t)
    for more in (move, lambda t: t.attack("Fists")):
        with pytest.raises(Refusal, match="one move and one action, or a double move"):
            more(t)


def test_there_is_no_double_move_after_an_action(t):
    t.fight("Wren", "Ogre", dice=[6, 6])
    t.attack("Fists", [1, 1])
    with pytest.raises(Refusal, match="cannot move that far"):
        move(t, double=True)


def test_out_of_turn_there_is_no_attack_or_move_but_checks_are_free(t):
    t.fight("Wren", "Ogre", dice=[1, 1])
    for step in (move, lambda t: t.attack("Fists")):
        with pytest.raises(Refusal, match="not Wren’s turn"):
            step(t)
    assert t.check("Dexterity", [4, 4], kind="save")["total"] == 8


def test_the_gm_can_allow_a_second_action(t):
    t.fight("Wren", "Ogre", dice=[6, 6])
    t.attack("Fists", [1, 1])
    t.attack("Fists", [4, 4, 6], who="Gwen", overrule=True)
    assert t.hp("Ogre") == 17
    assert t.lines("Ann")[-1].startswith("Overruled by the GM: Wren has used this turn’s action")
