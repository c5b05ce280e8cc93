"""The six special attacks."""

import pytest

from app.features.rolls.model import RollRequest
from app.rules import Forbidden, Refusal

CONDITIONS = ["Ablaze", "Blinded", "Deafened", "Immobilized", "Prone", "Stunned"]


@pytest.mark.parametrize("condition", CONDITIONS)
def test_a_special_attack_has_disadvantage_and_gives_its_condition_in_place_of_damage(game, condition):
    card = game.attack("Ada", "Ogre", 10, 61, special=condition)
    assert (card["reasons"], game.tags("Ogre")) == ([f"Special attack, {condition}: disadvantage"], [])
    game.attack("Ada", "Ogre", 10, 60, 10, special=condition)
    assert (game.tags("Ogre"), game.lost("Ogre")) == ([condition], 0)


@pytest.mark.parametrize(("face", "tags"), [(4, []), (5, ["Prone"])])
def test_it_must_have_cost_at_least_one_hit_point(game, face, tags):
    game.edit("Ogre", "armour", "light")
    game.attack("Ada", "Ogre", 10, 20, face, special="Prone")
    assert game.tags("Ogre") == tags


def test_the_end_of_the_fight_ends_them_all(game):
    game.fight()
    game.afflict("Ogre", *CONDITIONS)
    game.do("Gwen", "end_encounter")
    assert (game.tags("Ogre"), game.lost("Ogre")) == ([], 0)


def call_for_save(game, name, condition, *dice, stat="Constitution", **fields):
    game.play(name, "percentile_call_for_save", *dice, condition=condition, stat=stat, **{"by": "Gwen"} | fields)


@pytest.mark.parametrize("condition", CONDITIONS)
def test_a_save_that_the_gm_calls_for_ends_any_of_them(game, condition):
    game.afflict("Ada", condition)
    for face, tags in ((51, [condition]), (50, [])):
        call_for_save(game, "Ada", condition)
        game.answer("Ada", face)
        assert game.tags("Ada") == tags


def test_there_is_one_such_save_a_round_and_only_the_gm_calls_for_it(game):
    game.fight()
    game.afflict("Ogre", "Prone")
    with pytest.raises(Forbidden):
        call_for_save(game, "Ogre", "Prone", by="Ann")
    call_for_save(game, "Ogre", "Prone", 51)
    with pytest.raises(Refusal, match="this round’s save"):
        call_for_save(game, "Ogre", "Prone")
    game.finish_round()
    call_for_save(game, "Ogre", "Prone", 50)
    assert game.tags("Ogre") == []


def test_a_stored_save_against_what_has_ended_rolls_and_costs_nothing(game):
    """Earlier versions left such a request waiting."""
    game.afflict("Ada", "Prone")
    call_for_save(game, "Ada", "Prone")
    [ask] = game.table.all(RollRequest).values()
    game.do("Gwen", "edit_character", character="Ada", field="conditions", key="Prone", value=None)
    game.table = game.table.with_record(ask)
    game.answer("Ada", luck=True)
    assert (game.asks("Ann"), game.lost("Ada", "spirit")) == ([], 0)


@pytest.mark.parametrize("condition", ["Ablaze", "Blinded", "Deafened", "Immobilized"])
def test_four_of_them_have_an_even_chance_of_ending_with_each_own_turn(game, condition):
    game.fight()
    game.afflict("Ogre", condition)
    game.finish_round(dice=[51])
    assert game.tags("Ogre") == [condition]
    game.finish_round(dice=[50])
    assert game.tags("Ogre") == []


def test_outside_a_fight_they_run_their_course_as_time_passes(game):
    game.afflict("Ada", "Ablaze", "Stunned", "Prone")
    game.do("Gwen", "pass_time", seconds=60, dice=[51, 50])
    assert (game.tags("Ada"), game.lost("Ada")) == (["Prone"], 10)


def test_ablaze_costs_five_body_as_each_own_turn_starts_whatever_the_resistance(game):
    game.edit("Bo", "armour", "superheavy")
    game.edit("Bo", "resistances", 9, "body")
    game.afflict("Bo", "Ablaze")
    game.fight()
    assert game.lost("Bo") == 0
    game.end_turn()
    assert game.lost("Bo") == 5


def test_flames_are_a_hit_that_can_shock_or_kill(game):
    game.edit("Ada", "maximums", 9, "body")
    game.edit("Ogre", "body", 0)
    game.afflict("Ada", "Ablaze")
    game.afflict("Ogre", "Ablaze")
    game.fight()
    assert game.asks("Ann")[0]["stat"] == "Constitution"
    game.end_turn(next="Ogre", dice=[50, 50, 1])
    assert (game.tags("Ogre"), game.active) == (["Dead"], "Bo")


@pytest.mark.parametrize(("burning", "fields"), [("Ada", {}), ("Bo", {"targets": ["Bo"]})])
def test_an_action_douses_ones_own_flames_or_anothers_for_certain(game, burning, fields):
    game.fight()
    with pytest.raises(Refusal, match=f"{burning} is not Ablaze"):
        game.act("Ada", "douse", **fields)
    game.afflict(burning, "Ablaze")
    game.act("Ada", "douse", **fields)
    assert game.tags(burning) == []
    with pytest.raises(Refusal, match="used this turn’s action"):
        game.attack("Ada", "Ogre")


def test_the_blinded_have_disadvantage_in_melee_and_cannot_shoot(game):
    game.afflict("Ada", "Blinded")
    card = game.attack("Ada", "Ogre", 10, 90)
    assert (card["verdict"], card["reasons"]) == ("Miss", ["Blinded: disadvantage"])
    with pytest.raises(Refusal, match="cannot aim a ranged attack"):
        game.attack("Ada", "Ogre", weapon="Pistol")


def test_the_deafened_have_disadvantage_on_communication_skills_only(game):
    game.afflict("Ada", "Deafened")
    game.give("Ada", "skills", "Persuade")
    card = game.check("Ada", "Persuade", 10, 90)
    assert (card["tone"], card["reasons"]) == ("failure", ["Deafened: disadvantage"])
    assert game.attack("Ada", "Ogre", 90)["reasons"] == []


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        *(("percentile_act", {"act": act}) for act in ("move", "double_move", "evade", "stand", "douse")),
        ("check", {"stat": "Strength"}),
        ("percentile_attack", {"weapon": "Sword", "targets": ["Ogre"]}),
        ("percentile_attack", {"weapon": "Pistol", "targets": ["Ogre"]}),
        ("percentile_aid", {"stat": "Education", "targets": ["Ogre"]}),
    ],
)
def test_the_immobilized_neither_move_nor_take_a_physical_action(game, kind, fields):
    game.fight()
    game.afflict("Ada", "Immobilized", "Prone", "Ablaze")
    game.edit("Ada", "weapons", "Perception", "Pistol", "stat")
    game.edit("Ogre", "body", 0)
    with pytest.raises(Refusal, match="Ada is Immobilized"):
        game.play("Ada", kind, **fields)


def test_the_immobilized_can_still_use_their_minds(game):
    game.afflict("Ada", "Immobilized")
    game.give("Ada", "weapons", "Hex", form="other ranged", stat="Power")
    assert game.attack("Ada", "Ogre", 50, 5, weapon="Hex")["verdict"] == "Hit"


def test_the_immobilized_fail_dexterity_saves_without_a_roll_and_no_others(game):
    game.afflict("Ada", "Immobilized")
    card = game.check("Ada", "Dexterity", kind="save")
    assert (card["tone"], card["reasons"]) == ("failure", ["Immobilized: Dexterity saves fail"])
    call_for_save(game, "Ada", "Immobilized", stat="Dexterity")
    game.answer("Ada")
    assert game.cards()[0]["verdict"] == "Still Immobilized"
    assert game.check("Ada", "Strength", 50, kind="save")["tone"] == "success"


@pytest.mark.parametrize(
    ("prone", "weapon", "dice", "kept", "reasons"),
    [
        (["Ada"], "Sword", (70, 90), 90, ["Prone: disadvantage"]),
        (["Ada"], "Pistol", (70,), 70, []),
        (["Ogre"], "Sword", (70, 90), 70, ["Ogre is Prone: advantage"]),
        (["Ogre"], "Pistol", (70, 90), 90, ["Ogre is Prone: disadvantage"]),
        (["Ada", "Ogre"], "Sword", (70,), 70, ["Prone: disadvantage", "Ogre is Prone: advantage"]),
    ],
)
def test_prone_counts_on_both_sides(game, prone, weapon, dice, kept, reasons):
    for name in prone:
        game.afflict(name, "Prone")
    card = game.attack("Ada", "Ogre", *dice, weapon=weapon)
    assert (card["total"], card["reasons"]) == (kept, reasons)


def test_one_advantage_cancels_any_number_of_disadvantages_and_the_card_lists_them_all(game):
    game.afflict("Ada", "Prone", "Blinded")
    game.afflict("Ogre", "Prone")
    assert len(game.attack("Ada", "Ogre", 70, special="Stunned")["reasons"]) == 4


def test_prone_lasts_until_half_a_move_is_spent_on_standing(game):
    game.afflict("Ada", "Prone")
    game.fight()
    game.finish_round()
    game.act("Ada", "stand")
    game.act("Ada", "move")
    assert (game.tags("Ada"), game.said()) == ([], "Ada moves up to 25 feet.")
    assert game.attack("Ada", "Ogre", 90)["reasons"] == []


def test_the_stunned_lose_their_next_turn_and_then_recover(game):
    game.fight()
    game.end_turn(next="Ogre")
    game.attack("Ogre", "Ada", 10, 20, 5, special="Stunned")
    game.finish_round()
    for act in ("move", "evade"):
        with pytest.raises(Refusal, match="Ada is Stunned"):
            game.act("Ada", act)
    assert game.check("Ada", "Wisdom", 50, kind="save")["tone"] == "success"
    game.end_turn("Ann")
    assert game.tags("Ada") == []


def test_a_stun_in_ones_own_turn_costs_the_next_one(game):
    game.fight()
    game.afflict("Ada", "Stunned")
    game.act("Ada", "move")
    game.finish_round()
    with pytest.raises(Refusal, match="Ada is Stunned"):
        game.act("Ada", "move")


def test_being_stunned_again_costs_another_turn(game):
    game.afflict("Ada", "Stunned")
    game.fight()
    game.end_turn(next="Ogre")
    game.attack("Ogre", "Ada", 10, 20, 5, special="Stunned")
    game.finish_round()
    with pytest.raises(Refusal, match="Ada is Stunned"):
        game.attack("Ada", "Ogre")
