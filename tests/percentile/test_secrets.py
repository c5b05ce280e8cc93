"""What players read must not depend on a non-player character's numbers, beyond how things turn out."""

import re

import pytest

from app.rules import Refusal

# These two Ogres fare alike on the dice below.
OGRES = (
    {"ability": 67, "pools": 20, "armour": "none", "resistance": 4, "luck": 2},
    {"ability": 66, "pools": 21, "armour": "light", "resistance": 0, "luck": 7},
)


def with_ogre(game, ability, pools, armour, resistance, luck):
    for name in ("Combat", "Constitution", "Intelligence", "Power"):
        game.edit("Ogre", "abilities", ability, name)
    for pool in ("body", "mind", "spirit"):
        game.edit("Ogre", "maximums", pools, pool)
    game.edit("Ogre", "armour", armour)
    game.edit("Ogre", "resistances", resistance, "body")
    game.edit("Ogre", "luck_items", luck, "Tooth")
    return game


def evening(game):
    game.do("Gwen", "oppose", stats={game.ids[name]: "Combat" for name in ("Ada", "Ogre")}, dice=[5, 15])
    game.fight()
    game.attack("Ada", "Ogre", 10, 20, 9, special="Ablaze")
    game.end_turn()
    game.attack("Bo", "Ogre", 15, 10, 90, pool="mind")
    game.end_turn()
    game.attack("Ogre", "Ada", 90, 30, 4, luck=True, picks={"luck_from": "Tooth"})
    game.end_turn(dice=[10, 10])
    game.attack("Ada", "Ogre", 30, 6)
    game.play("Ogre", "percentile_effect", 4, stat="Power")
    game.check("Ogre", "Power", 30)
    game.do("Gwen", "end_encounter")
    game.play("Ada", "percentile_effect", 4, stat="Power", targets=["Ogre"], pool="spirit")
    game.do("Gwen", "rest", characters=["Ogre"], hours=1, dice=[4, 4, 4])


def seen_by_ann(game):
    """Ids count the commands so far, and one Ogre takes more of them to set up."""
    return re.sub(r"\bid\d+", "id", str((game.log("Ann"), game.view("Ann"))))


def test_players_cannot_tell_two_ogres_apart_from_the_log_or_the_table(new_game):
    games = [with_ogre(new_game(), **ogre) for ogre in OGRES]
    for game in games:
        evening(game)
    first, second = games
    assert first.said("Gwen") != second.said("Gwen")
    assert seen_by_ann(first) == seen_by_ann(second)


def test_an_opponents_attack_shows_its_reasons_and_what_the_hero_lost_but_no_dice(game):
    game.afflict("Ada", "Prone")
    game.attack("Ogre", "Ada", 90, 30, 4)
    roll, damage, harm = game.cards("Ann")
    assert (roll["verdict"], roll["reasons"]) == ("Hit", ["Ada is Prone: advantage"])
    assert [(card["pieces"], card["total"], card["target"]) for card in (roll, damage)] == [([], None, "")] * 2
    assert harm["verdict"] == "Body 20 → 14"


def test_a_heros_hit_shows_its_own_damage_and_the_target_only_in_a_word(game):
    game.edit("Ogre", "armour", "light")
    game.attack("Ada", "Ogre", 50, 8)
    _, damage, harm = game.cards("Ann")
    assert (damage["total"], harm["total"], harm["pieces"], harm["verdict"]) == (9, None, [], "Hurt")


def test_a_refusal_does_not_tell_which_stats_an_opponent_has(game):
    game.give("Ogre", "skills", "Occult")
    for stat in ("Occult", "Baking"):
        with pytest.raises(Refusal, match=r"^Only the GM can name another stat for a save against shock\.$"):
            game.attack("Ada", "Ogre", picks={"shock_save": stat})


def test_overruling_an_opponents_range_does_not_tell_it(game):
    game.edit("Ogre", "weapons", 777, "Pistol", "maximum")
    game.attack("Ogre", "Ada", 90, 90, weapon="Pistol", distance=800, overrule=True)
    assert game.readers_of("777") == ["Gwen"]
    assert "Overruled by the GM" in game.said("Ann")
