"""The tracker's Damage is a hit that ignores armour. A correction on a sheet is not."""

import pytest


def damage(game, name, points, *dice, **fields):
    game.do("Gwen", "adjust_meter", characters=[name], meter="body", by=-points, dice=dice, **fields)


@pytest.fixture
def stable(game):
    game.edit("Ada", "body", 0)
    game.edit("Ada", "stable", True)
    return game


@pytest.mark.parametrize(("points", "saves"), [(10, 0), (11, 1), (20, 0), (-11, 0)])
def test_more_than_half_of_a_pool_calls_for_a_save_whatever_the_armour(game, points, saves):
    game.edit("Ada", "armour", "heavy")
    damage(game, "Ada", points)
    assert [ask["stat"] for ask in game.asks("Ann")] == ["Constitution"] * saves


def test_an_opponents_save_is_rolled_at_once_and_one_undo_takes_back_both(game):
    before = game.state()
    damage(game, "Ogre", 11, 51)
    assert game.tags("Ogre") == ["Unconscious (shock)"]
    game.do("Gwen", "undo")
    assert game.state() == before


@pytest.mark.parametrize(("face", "tags"), [(2, ["Incapacitated", "Dying"]), (1, ["Dead"])])
def test_someone_stable_makes_a_death_roll(stable, face, tags):
    damage(stable, "Ada", 1, face)
    assert stable.tags("Ada") == tags


def test_a_hidden_opponents_save_is_for_the_gm_alone(game):
    game.do("Gwen", "set_exposure", character="Ogre", exposure="hidden")
    damage(game, "Ogre", 11, 51)
    assert game.readers_of("Ogre") == ["Gwen"]


def test_nothing_follows_from_a_number_typed_or_stepped_on_a_sheet(stable):
    stable.edit("Bo", "body", 5)
    damage(stable, "Ogre", 11, correction=True)
    damage(stable, "Ada", 1, correction=True)
    assert (stable.asks("Gwen"), stable.tags("Ogre"), stable.lost("Ogre")) == ([], [], 11)
