"""With 20 in a pool, a hit of 11 is the least that shocks."""

import pytest

from app.rules import Forbidden, Refusal

SHOCKS = [
    ("body", "Constitution", "Unconscious"),
    ("mind", "Intelligence", "Insane"),
    ("spirit", "Wisdom", "Demoralised"),
]


@pytest.mark.parametrize(
    ("left", "face", "saves"),
    [
        pytest.param(20, 8, 0, id="exactly half"),
        pytest.param(20, 9, 1, id="more than half"),
        pytest.param(9, 6, 0, id="half of the maximum, not of what is left"),
        pytest.param(12, 9, 1, id="left with 1"),
        pytest.param(11, 9, 0, id="left with nothing"),
    ],
)
def test_one_hit_of_more_than_half_the_maximum_calls_for_a_save(game, left, face, saves):
    game.edit("Ada", "body", left)
    game.attack("Ogre", "Ada", 50, face)
    assert len(game.asks("Ann")) == saves


def test_only_what_gets_through_counts(game):
    game.edit("Ada", "armour", "light")
    game.attack("Ogre", "Ada", 50, 10)
    assert game.asks("Ann") == []


@pytest.mark.parametrize(("pool", "stat", "shock"), SHOCKS)
@pytest.mark.parametrize("face", [50, 51])
def test_a_player_is_asked_for_the_pools_save(game, pool, stat, shock, face):
    game.attack("Ogre", "Ada", 50, 9, pool=pool)
    assert ([ask["stat"] for ask in game.asks("Ann")], game.asks("Bob")) == ([stat], [])
    game.answer("Ada", face)
    assert game.tags("Ada") == [f"{shock} (shock)"] * (face > 50)


@pytest.mark.parametrize(("pool", "stat", "shock"), SHOCKS)
def test_a_non_player_characters_save_is_rolled_at_once(game, pool, stat, shock):
    game.edit("Ogre", "abilities", 30, stat)
    game.attack("Ada", "Ogre", 50, 10, 31, pool=pool)
    assert (game.tags("Ogre"), game.asks("Gwen")) == ([f"{shock} (shock)"], [])


def test_an_absent_players_save_is_rolled_at_once(game):
    game.do("Gwen", "set_away", character="Ada", away=True)
    game.attack("Ogre", "Ada", 50, 9, 51)
    assert game.tags("Ada") == ["Unconscious (shock)"]


def test_a_player_can_spend_luck_on_the_save_but_not_pass_on_it(game):
    game.attack("Ogre", "Ada", 50, 9)
    with pytest.raises(Forbidden):
        game.do("Ann", "cancel_ask", ask=game.asks("Ann")[0]["id"])
    game.answer("Ada", 90, 10, luck=True)
    assert (game.tags("Ada"), game.lost("Ada", "spirit")) == ([], 1)


def test_a_player_cannot_act_on_by_leaving_the_save_unanswered(game):
    game.fight()
    game.end_turn(next="Ogre")
    game.attack("Ogre", "Bo", 50, 9)
    game.end_turn()
    with pytest.raises(Refusal, match="Constitution"):
        game.act("Bo", "evade")


def test_the_save_of_someone_who_has_died_meanwhile_is_dropped(game):
    game.attack("Ogre", "Ada", 50, 9)
    game.edit("Ada", "dead", True)
    assert game.asks("Ann") == []


def test_the_gm_names_another_stat_with_the_attack(game):
    game.give("Ada", "skills", "Meditation")
    game.attack("Ogre", "Ada", 50, 9, picks={"shock_save": "Meditation"})
    assert game.asks("Ann")[0]["stat"] == "Meditation"


def test_the_gm_names_another_stat_on_the_prompt(game):
    game.attack("Ogre", "Ada", 50, 9)
    game.answer("Ada", 70, by="Gwen", stat="Dexterity")
    assert game.cards()[0]["verdict"] == "No shock"


def test_the_gm_names_another_stat_after_a_players_hit(game):
    game.attack("Ada", "Ogre", 50, 10, 60)
    assert game.tags("Ogre") == ["Unconscious (shock)"]
    game.amend(picks={"shock_save": "Combat"})
    assert (game.tags("Ogre"), game.lost("Ogre")) == ([], 11)


def test_someone_down_in_one_pool_can_still_be_shocked_in_another(game):
    game.edit("Ogre", "spirit", 0)
    game.attack("Ada", "Ogre", 50, 10, 2, 51, pool="mind")
    assert game.tags("Ogre") == ["Incapacitated", "Dying", "Insane (shock)"]


def test_nobody_saves_against_a_shock_that_they_are_already_in(game):
    game.edit("Ada", "shock", True, "body")
    game.attack("Ogre", "Ada", 50, 9)
    assert game.asks("Ann") == []


@pytest.mark.parametrize("pool", ["mind", "spirit"])
def test_the_gm_plays_the_insane_and_the_demoralised(game, pool):
    game.edit("Ada", "shock", True, pool)
    with pytest.raises(Refusal, match="the GM plays them"):
        game.attack("Ada", "Ogre")
    game.attack("Ada", "Bo", 50, 3, by="Gwen")
    assert game.lost("Bo") == 4


def test_the_unconscious_do_nothing_whoever_plays_them(game):
    game.edit("Ada", "shock", True, "body")
    with pytest.raises(Refusal, match="unconscious"):
        game.attack("Ada", "Bo", by="Gwen")


def test_recovery_is_an_even_chance_at_the_end_of_each_own_turn(game):
    game.edit("Ogre", "shock", True, "mind")
    game.fight()
    game.finish_round(dice=[51])
    assert game.tags("Ogre") == ["Insane (shock)"]
    game.finish_round(dice=[50])
    assert game.tags("Ogre") == []
