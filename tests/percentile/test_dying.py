"""Incapacitation, death, stabilising and rest."""

import pytest

from app.rules import Refusal

DYING, STABLE = ["Incapacitated", "Dying"], ["Incapacitated", "Stable"]


def aid(game, *dice, **fields):
    game.play("Ada", "percentile_aid", *dice, targets=["Ogre"], stat="Education", **fields)


@pytest.mark.parametrize("pool", ["body", "mind", "spirit"])
def test_any_pool_at_zero_incapacitates_and_that_hit_rolls_for_nothing(game, pool):
    game.edit("Ada", pool, 3)
    game.attack("Ogre", "Ada", 50, 10, pool=pool)
    assert (game.meters("Ada")[pool], game.tags("Ada"), game.asks("Ann")) == (0, DYING, [])
    with pytest.raises(Refusal, match="incapacitated"):
        game.attack("Ada", "Ogre")


def test_the_incapacitated_die_on_a_1_at_each_own_turn_and_leave_the_order(game):
    game.edit("Ogre", "body", 0)
    game.fight()
    game.finish_round(dice=[2])
    assert game.tags("Ogre") == DYING
    game.finish_round(dice=[1])
    assert (game.tags("Ogre"), game.finish_round()) == (["Dead"], ["Ada", "Bo"])


@pytest.mark.parametrize(("pool", "face", "tags"), [("body", 2, DYING), ("body", 1, ["Dead"]), ("mind", 1, ["Dead"])])
def test_each_later_hit_that_gets_through_rolls_too(game, pool, face, tags):
    game.edit("Ogre", "body", 0)
    game.attack("Ada", "Ogre", 50, 3, face, pool=pool)
    assert game.tags("Ogre") == tags


def test_a_hit_that_armour_stops_neither_rolls_nor_undoes_aid(game):
    game.edit("Ogre", "body", 0)
    game.edit("Ogre", "armour", "light")
    aid(game, 25)
    game.attack("Ada", "Ogre", 50, 4)
    assert game.tags("Ogre") == STABLE


def test_a_hard_medical_check_stops_the_rolls_until_the_next_hurt(game):
    game.edit("Ogre", "body", 0)
    aid(game, 26)
    assert game.tags("Ogre") == DYING
    game.fight()
    aid(game, 25)
    game.finish_round()
    assert (game.tags("Ogre"), game.meters("Ogre")["body"]) == (STABLE, 0)
    game.attack("Ada", "Ogre", 50, 3, 2)
    game.finish_round(dice=[1])
    assert game.tags("Ogre") == ["Dead"]


def test_aid_takes_the_action_and_can_have_luck_from_any_source(game):
    game.edit("Ogre", "body", 0)
    game.fight()
    aid(game, 90, 80, luck=True, picks={"luck_from": "mind"})
    assert game.lost("Ada", "mind") == 1
    with pytest.raises(Refusal, match="used this turn’s action"):
        aid(game)


def test_aid_is_only_for_the_dying(game):
    game.edit("Ogre", "body", 1)
    with pytest.raises(Refusal, match="not dying"):
        aid(game)


def test_outside_a_fight_the_dying_roll_every_ten_seconds(game):
    game.edit("Ada", "body", 0)
    with pytest.raises(Refusal, match="Still dying") as asked:
        game.do("Gwen", "pass_time", seconds=60)
    assert asked.value.remedy == "confirm"
    game.do("Gwen", "pass_time", seconds=60, confirm=True, dice=[2, 3, 4, 5, 6, 7])
    game.do("Gwen", "pass_time", seconds=60, confirm=True, dice=[9, 1])
    assert game.tags("Ada") == ["Dead"]


@pytest.mark.parametrize(
    ("peril", "ada", "bo"), [("roll", DYING, ["Insane (shock)"]), ("stabilise", STABLE, []), ("recover", [], [])]
)
def test_at_the_end_of_a_fight_the_gm_chooses_for_the_dying_and_the_shocked(game, peril, ada, bo):
    game.fight()
    game.edit("Ada", "body", 0)
    game.edit("Bo", "shock", True, "mind")
    with pytest.raises(Refusal, match="Ada, Bo"):
        game.do("Gwen", "end_encounter")
    game.do("Gwen", "end_encounter", peril=peril)
    assert (game.tags("Ada"), game.tags("Bo")) == (ada, bo)


def test_each_hour_of_rest_gives_each_pool_its_own_1d10_up_to_its_maximum(game):
    for pool, left in (("body", 2), ("mind", 5), ("spirit", 18)):
        game.edit("Ada", pool, left)
    game.do("Gwen", "rest", characters=["Ada", "Bo"], hours=2, dice=[3, 4, 10, 1, 9])
    assert (game.meters("Ada"), game.clock) == ({"body": 9, "mind": 16, "spirit": 20}, 7200)


def test_rest_brings_the_stabilised_round_but_not_the_dead(game):
    game.edit("Ada", "body", 0)
    game.edit("Bo", "body", 0)
    game.edit("Bo", "dead", True)
    with pytest.raises(Refusal, match="Still dying or in shock: Ada"):
        game.do("Gwen", "rest", characters=["Ada", "Bo"], hours=1)
    game.do("Gwen", "rest", characters=["Ada", "Bo"], hours=1, peril="stabilise", dice=[6])
    assert (game.meters("Ada")["body"], game.tags("Ada"), game.meters("Bo")["body"]) == (6, [], 0)
