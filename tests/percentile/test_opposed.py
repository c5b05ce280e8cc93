"""Ada's Dexterity of 70 (+3) against the Ogre's of 40 (-3), unless said otherwise."""

import pytest

from app.rules import Refusal


def oppose(game, *dice, names=("Ada", "Ogre"), stat="Dexterity"):
    game.do("Gwen", "oppose", stats={game.ids[name]: stat for name in names}, dice=dice)
    return game.log("Ann")[0]["headline"].removesuffix(" wins the opposed roll.")


@pytest.mark.parametrize(
    ("dice", "winner"),
    [
        pytest.param((10, 15), "Ada", id="the highest total, not the highest face"),
        pytest.param((10, 17), "Ogre", id="14 beats 13"),
        pytest.param((2, 3), "Ada", id="there is no number to reach"),
        pytest.param((19, 20), "Ogre", id="a critical beats a higher total"),
        pytest.param((20, 20), "Ada", id="between criticals the total decides"),
        pytest.param((1, 2), "Ogre", id="a critical failure loses to a lower total"),
        pytest.param((1, 1), "Nobody", id="a critical failure never wins"),
        pytest.param((10, 16, 5, 19), "Ogre", id="a tie is rolled again"),
    ],
)
def test_by_default_everyone_rolls_d20(game, dice, winner):
    assert oppose(game, *dice) == winner


@pytest.mark.parametrize(
    ("dice", "winner"),
    [
        pytest.param((35, 30), "Ogre", id="the lowest success"),
        pytest.param((70, 41), "Ada", id="a lower roll that failed does not count"),
        pytest.param((71, 41), "Nobody", id="nobody succeeds"),
        pytest.param((6, 5), "Ogre", id="a critical"),
        pytest.param((30, 30, 20, 25), "Ada", id="a tie is rolled again"),
        pytest.param((80, 80), "Nobody", id="equal failures are no tie"),
    ],
)
def test_by_house_rule_everyone_rolls_d100(game, dice, winner):
    game.house_rule("opposed", "d100")
    assert oppose(game, *dice) == winner


def test_only_those_tied_roll_again_and_the_log_shows_each_round(game):
    assert oppose(game, 10, 12, 5, 3, 9, names=("Ada", "Bo", "Ogre")) == "Bo"
    verdicts = ["Tied, rolls again", "Tied, rolls again", "Loses", "Loses", "Wins"]
    assert [card["verdict"] for card in game.cards("Ann")] == verdicts


def test_conditions_count_in_an_opposed_roll(game):
    for name in ("Ada", "Ogre"):
        game.give(name, "skills", "Debate")
    game.afflict("Ada", "Deafened", "Immobilized")
    assert oppose(game, 19, 4, 5, stat="Debate") == "Ogre"
    assert game.cards("Ann")[0]["reasons"] == ["Deafened: disadvantage"]
    with pytest.raises(Refusal, match="Immobilized"):
        oppose(game, stat="Strength")
