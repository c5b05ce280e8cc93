import pytest

from app.rules import Forbidden, Refusal


def test_the_highest_dexterity_opens_every_round_of_ten_seconds(game):
    game.edit("Ogre", "abilities", 71, "Dexterity")
    game.fight()
    assert [game.finish_round()[0] for _ in range(6)] == ["Ogre"] * 6
    assert game.clock == 60


def test_the_gms_order_breaks_a_tie(game):
    game.edit("Bo", "abilities", 70, "Dexterity")
    game.do("Gwen", "start_encounter", characters=["Ogre", "Bo", "Ada"])
    assert game.active == "Bo"


def test_whoever_has_just_acted_picks_among_those_who_have_not(game):
    game.fight()
    with pytest.raises(Forbidden):
        game.end_turn("Bob", next="Bo")
    game.end_turn("Ann", next="Ogre")
    with pytest.raises(Refusal, match="only to: Bo"):
        game.end_turn(next="Ada")
    game.end_turn(next="Bo")
    game.end_turn("Bob", next="Ogre")
    assert (game.round, game.active) == (2, "Ada")


def test_by_house_rule_the_last_to_act_picks_the_opener(game):
    game.house_rule("opener", "picked")
    game.fight()
    game.finish_round(next="Bo")
    assert (game.round, game.active) == (2, "Bo")


@pytest.mark.parametrize(("units", "move"), [("feet", 50), ("metres", 15)])
def test_a_turn_is_a_move_and_an_action_or_a_double_move(game, units, move):
    game.house_rule("units", units)
    game.fight()
    game.act("Ada", "move")
    assert game.said() == f"Ada moves up to {move} {units}."
    game.attack("Ada", "Ogre", 90)
    for act in ("move", "evade"):
        with pytest.raises(Refusal, match="one move and one action"):
            game.act("Ada", act)
    game.end_turn()
    game.act("Bo", "double_move")
    assert game.said() == f"Bo moves up to {2 * move} {units}."
    with pytest.raises(Refusal, match="one move and one action"):
        game.attack("Bo", "Ogre")


def test_evading_takes_the_action_and_needs_a_fight(game):
    with pytest.raises(Refusal, match="needs a fight"):
        game.act("Ada", "evade")
    game.fight()
    game.act("Ada", "evade")
    with pytest.raises(Refusal, match="used this turn’s action"):
        game.attack("Ada", "Ogre")


def test_nobody_attacks_out_of_turn(game):
    game.fight()
    with pytest.raises(Refusal, match="not Bo’s turn"):
        game.attack("Bo", "Ogre")
