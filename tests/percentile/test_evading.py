"""Evading counts only against attacks that the evader knows of. The Ogre's sword deals 8 here."""

import pytest

from app.rules import Refusal


@pytest.fixture
def evading(game):
    game.fight()
    game.act("Ada", "evade")
    game.end_turn(next="Ogre")
    return game


def expose(game, exposure):
    game.do("Gwen", "set_exposure", character="Ogre", exposure=exposure)


@pytest.mark.parametrize(
    ("exposure", "fields", "lost"),
    [
        ("shown", {}, 3),
        ("hidden", {}, 8),
        ("unmet", {}, 8),
        ("hidden", {"picks": {"evading": "counts"}}, 3),
        ("shown", {"picks": {"evading": "ignored"}}, 8),
    ],
)
def test_it_is_no_help_against_a_hidden_attacker_unless_the_gm_says_so(evading, exposure, fields, lost):
    expose(evading, exposure)
    evading.attack("Ogre", "Ada", 50, 6, **fields)
    assert evading.lost("Ada") == lost


def test_nor_against_a_hidden_opponents_effect(evading):
    expose(evading, "hidden")
    evading.play("Ogre", "percentile_effect", 6, stat="Combat", targets=["Ada"])
    assert evading.lost("Ada") == 8


@pytest.mark.parametrize(("hidden", "lost"), [(False, 3), (True, 8)])
def test_nor_against_an_attacker_whose_token_is_out_of_sight(evading, hidden, lost):
    scene = evading.do("Gwen", "add_scene", name="Field", columns=9, rows=9)["scene_id"]
    evading.do("Gwen", "show_scene", scene=scene)
    for name, x in (("Ada", 150), ("Ogre", 250)):
        evading.do("Gwen", "place_tokens", scene=scene, characters=[name], x=x, y=150)
    evading.do("Gwen", "edit_tokens", scene=scene, characters=["Ogre"], hidden=hidden)
    evading.attack("Ogre", "Ada", 50, 6, distance=5)
    assert evading.lost("Ada") == lost


def test_an_amendment_keeps_what_the_target_knew_then_and_can_take_the_gms_say(evading):
    expose(evading, "hidden")
    evading.attack("Ogre", "Ada", 50, 6)
    expose(evading, "shown")
    evading.do("Gwen", "amend_roll", entry=evading.last_roll()["id"], picks={"difficulty": "easy"})
    assert evading.lost("Ada") == 8
    evading.do("Gwen", "amend_roll", entry=evading.last_roll()["id"], picks={"evading": "counts"})
    assert evading.lost("Ada") == 3


def test_only_the_gm_has_that_say(game):
    with pytest.raises(Refusal, match="Only the GM"):
        game.attack("Ada", "Ogre", picks={"evading": "ignored"})
