import pytest

from app.rules import Refusal


def test_a_point_of_spirit_turns_a_basic_roll_into_advantage(game):
    card = game.check("Ada", "Strength", 90, 20, luck=True)
    assert (card["total"], card["reasons"]) == (20, ["Luck from Spirit: one step better"])
    assert game.meters("Ada") == {"body": 20, "mind": 20, "spirit": 19}


def test_it_turns_disadvantage_into_a_basic_roll_and_is_spent_even_on_a_failure(game):
    assert game.check("Bo", "Strength", 4, luck=True, edge="disadvantage")["tone"] == "failure"
    assert game.lost("Bo", "spirit") == 1


def test_it_buys_nothing_on_top_of_advantage(game):
    with pytest.raises(Refusal, match="already has advantage"):
        game.check("Ada", "Strength", luck=True, edge="advantage")


def test_it_comes_after_advantage_and_disadvantage_have_cancelled(game):
    game.afflict("Ada", "Prone")
    assert game.attack("Ada", "Ogre", 90, 80, luck=True, picks={"edge": "advantage"})["total"] == 80


@pytest.mark.parametrize("pool", ["body", "mind"])
def test_strain_pays_from_body_or_mind(game, pool):
    game.check("Ada", "Strength", 90, 20, luck=True, luck_from=pool)
    assert game.meters("Ada") == {"body": 20, "mind": 20, "spirit": 20} | {pool: 19}


def test_an_item_pays_until_it_is_empty(game):
    game.edit("Ada", "luck_items", 1, "Charm")
    card = game.check("Ada", "Strength", 90, 20, luck=True, luck_from="Charm")
    assert card["reasons"] == ["Luck from Charm: one step better"]
    assert (game.character("Ada").sheet.luck_items, game.lost("Ada", "spirit")) == ({"Charm": 0}, 0)
    with pytest.raises(Refusal, match="Charm has no points left"):
        game.check("Ada", "Strength", luck=True, luck_from="Charm")


@pytest.mark.parametrize("pool", ["body", "mind", "spirit"])
def test_a_pools_last_point_asks_first_and_then_incapacitates(game, pool):
    game.edit("Ada", pool, 1)
    with pytest.raises(Refusal, match="last point") as asked:
        game.check("Ada", "Strength", luck=True, luck_from=pool)
    assert asked.value.remedy == "confirm"
    assert game.check("Ada", "Strength", 90, 20, luck=True, luck_from=pool, confirm=True)["tone"] == "success"
    assert game.tags("Ada") == ["Incapacitated", "Dying"]


def test_what_the_last_point_bought_still_has_its_effect(game):
    game.edit("Ada", "spirit", 1)
    game.attack("Ada", "Ogre", 90, 20, 5, luck=True, confirm=True)
    game.play("Ada", "percentile_effect", 4, stat="Strength")
    assert (game.lost("Ogre"), game.cards()[0]["total"]) == (6, 3)


def test_an_empty_pool_cannot_pay_even_for_a_save(game):
    game.edit("Ada", "spirit", 0)
    with pytest.raises(Refusal, match="Spirit has no points left"):
        game.check("Ada", "Wisdom", luck=True, kind="save")


def test_paying_is_not_a_hit_and_calls_for_no_save_against_shock(game):
    game.edit("Ada", "maximums", 1, "spirit")
    game.check("Ada", "Strength", 90, 20, luck=True, confirm=True)
    assert game.asks("Ann") == []


def test_an_amended_roll_pays_once(game):
    game.check("Ada", "Strength", 90, 60, luck=True)
    game.amend(picks={"difficulty": "easy"})
    assert (game.cards()[0]["tone"], game.lost("Ada", "spirit")) == ("success", 1)
