"""Effect rolls and extended tasks."""

import pytest

from app.features.rolls.model import Task
from app.rules import Forbidden, Refusal


@pytest.mark.parametrize(
    ("stat", "face", "resistance", "effect"),
    [("Dexterity", 6, 0, 9), ("Power", 6, 0, 5), ("Dexterity", 6, 4, 5), ("Power", 3, 9, 0)],
)
def test_an_effect_is_1d10_and_modifier_less_resistance_never_below_zero(game, stat, face, resistance, effect):
    assert game.play("Ada", "percentile_effect", face, stat=stat, resistance=resistance)["total"] == effect


def test_an_effect_on_a_target_is_a_hit_through_its_resistance(game):
    game.edit("Ogre", "armour", "light")
    game.play("Ada", "percentile_effect", 6, stat="Dexterity", targets=["Ogre"])
    game.play("Ada", "percentile_effect", 6, stat="Dexterity", targets=["Ogre"], pool="mind")
    game.play("Ada", "percentile_effect", 10, stat="Dexterity", targets=["Ogre"], picks={"cover": "poor"})
    assert game.meters("Ogre") == {"body": 16, "mind": 11, "spirit": 20}


def test_an_effect_can_be_evaded_only_if_it_is_seen(game):
    game.fight()
    game.act("Ada", "evade")
    game.end_turn(next="Ogre")
    game.play("Ogre", "percentile_effect", 8, stat="Power", targets=["Ada"])
    game.play("Ogre", "percentile_effect", 8, stat="Power", targets=["Ada"], pool="mind", unseen=True, overrule=True)
    assert (game.lost("Ada"), game.lost("Ada", "mind")) == (2, 7)


def test_the_dead_have_no_effect(game):
    game.edit("Ada", "dead", True)
    with pytest.raises(Refusal, match="Ada is dead"):
        game.play("Ada", "percentile_effect", stat="Power", targets=["Ogre"])


def start(game, **fields):
    game.do("Gwen", "percentile_start_task", name="Open the vault", **fields)


def work(game, name, *dice, **fields):
    game.play(name, "percentile_work", *dice, task=next(iter(game.table.all(Task))), stat="Dexterity", **fields)
    [task] = game.view("Cy")["tasks"]
    return task["progress"], task["target"]


def test_everyone_adds_their_effect_to_one_bar_of_twenty(game):
    start(game)
    assert work(game, "Ada", 70, 7) == (10, 20)
    assert work(game, "Bo", 8) == (10, 20)
    assert work(game, "Bo", 9, 7, resistance=2) == (16, 20)
    assert work(game, "Ada", 90, 30, 10, luck=True, picks={"luck_from": "mind"}) == (20, 20)
    assert (game.cards("Cy")[-1]["verdict"], game.lost("Ada", "mind")) == ("Done", 1)
    with pytest.raises(Refusal, match="already done"):
        work(game, "Ada")


@pytest.mark.parametrize(
    ("interval", "seconds"), [("round", 10), ("minute", 60), ("hour", 3600), ("day", 86_400), ("week", 604_800)]
)
def test_each_attempt_takes_its_time_even_when_it_fails(game, interval, seconds):
    start(game, interval=interval, target=45)
    assert (work(game, "Ada", 90), game.clock) == ((0, 45), seconds)


def test_in_a_fight_an_attempt_takes_the_action_and_no_extra_time(game):
    start(game, interval="round")
    game.fight()
    assert (work(game, "Ada", 70, 1), game.clock) == ((4, 20), 0)
    with pytest.raises(Refusal, match="used this turn’s action"):
        work(game, "Ada")


def test_a_longer_attempt_does_not_fit_in_a_fight(game):
    start(game, interval="minute")
    game.fight()
    with pytest.raises(Refusal, match="longer than a round"):
        work(game, "Ada")


def test_only_the_gm_starts_a_task(game):
    with pytest.raises(Forbidden):
        game.do("Ann", "percentile_start_task", name="Get rich")
