"""Nobody hits from too far away, out of turn, or twice."""

import pytest

from app.rules import Refusal


@pytest.mark.parametrize(("units", "reach"), [("feet", 6), ("metres", 2)])
def test_a_melee_weapon_does_not_reach_a_typed_distance_past_arms_length(game, units, reach):
    game.house_rule("units", units)
    game.give("Ada", "weapons", "Greatsword")
    for distance in (reach + 1, 901):
        with pytest.raises(Refusal, match=f"Greatsword cannot reach past {reach} {units}"):
            game.attack("Ada", "Ogre", weapon="Greatsword", distance=distance)
    assert game.attack("Ada", "Ogre", 90, weapon="Greatsword", distance=reach)["verdict"] == "Miss"


def test_a_melee_weapon_with_a_maximum_of_its_own_reaches_that_far(game):
    game.give("Ada", "weapons", "Polearm", maximum=10)
    game.attack("Ada", "Ogre", 90, weapon="Polearm", distance=10)
    with pytest.raises(Refusal, match="its maximum of 10 feet"):
        game.attack("Ada", "Ogre", weapon="Polearm", distance=11)


def effect(game, name, *dice, **fields):
    game.play(name, "percentile_effect", *dice, stat="Power", **fields)


def test_an_effect_on_another_takes_the_turns_action(game):
    game.fight()
    with pytest.raises(Refusal, match="not Bo’s turn"):
        effect(game, "Bo", targets=["Ogre"])
    effect(game, "Ada", 3, targets=["Ogre"])
    with pytest.raises(Refusal, match="used this turn’s action"):
        effect(game, "Ada", targets=["Ogre"])
    effect(game, "Ada", 3, targets=["Ogre"], by="Gwen", overrule=True)
    assert game.lost("Ogre") == 4


def test_an_effect_on_nobody_or_on_oneself_takes_no_action(game):
    game.fight()
    effect(game, "Bo", 3)
    effect(game, "Bo", 3, targets=["Bo"])
    assert game.lost("Bo") == 2


def test_the_incapacitated_have_no_effect_on_another(game):
    game.edit("Ada", "mind", 0)
    with pytest.raises(Refusal, match="incapacitated"):
        effect(game, "Ada", targets=["Ogre"])


def test_a_hero_who_was_left_out_of_the_fight_gets_no_free_attacks(game):
    game.do("Gwen", "start_encounter", characters=["Ada", "Ogre"])
    with pytest.raises(Refusal, match="Bo is not in the fight"):
        game.attack("Bo", "Ogre")
