"""A save that the rules call for does not outlive its moment. Ada saves on 50 or less."""

import pytest

from app.features.rolls.model import Task
from app.rules import Refusal

SHOCKED = ["Unconscious (shock)"]


@pytest.fixture
def owing(game):
    """Ada is acting, and has not answered a save against shock."""
    game.attack("Ogre", "Ada", 50, 9)
    game.fight()
    return game


@pytest.mark.parametrize(("dice", "tags"), [([50], []), ([51, 51], SHOCKED), ([51, 50], [])])
def test_it_is_rolled_as_its_owners_turn_ends_before_the_roll_to_recover(owing, dice, tags):
    owing.end_turn("Ann", dice=dice)
    assert (owing.asks("Gwen"), owing.tags("Ada")) == ([], tags)
    assert owing.readers_of("Ada’s Constitution save") == ["Gwen", "Ann", "Bob", "Cy"]


def test_it_waits_through_the_turns_of_others(game):
    game.fight()
    game.end_turn(next="Ogre")
    game.attack("Ogre", "Bo", 50, 9)
    game.end_turn()
    assert len(game.asks("Bob")) == 1


@pytest.mark.parametrize(("peril", "tags"), [(None, SHOCKED), ("roll", SHOCKED), ("recover", [])])
def test_it_is_rolled_as_the_fight_ends_and_the_gms_choice_covers_a_failure(owing, peril, tags):
    assert owing.tracker()["peril_sides"] == {"party": ["Ada"], "opponents": []}
    owing.do("Gwen", "end_encounter", peril=peril, dice=[51])
    assert (owing.asks("Gwen"), owing.tags("Ada")) == ([], tags)


def test_it_is_rolled_as_its_owner_is_taken_out_of_the_fight(owing):
    owing.do("Gwen", "remove_combatant", character="Ada", dice=[51])
    assert (owing.asks("Gwen"), owing.tags("Ada")) == ([], SHOCKED)


def test_it_is_rolled_before_a_rest_heals(game):
    game.attack("Ogre", "Ada", 50, 9)
    game.do("Gwen", "rest", characters=["Ada"], hours=2, peril="stabilise", dice=[51, 10, 10])
    assert (game.asks("Gwen"), game.tags("Ada"), game.lost("Ada")) == ([], [], 0)


def test_it_is_rolled_as_story_time_passes(game):
    game.attack("Ogre", "Ada", 50, 9)
    game.do("Gwen", "pass_time", seconds=10, dice=[51, 51])
    assert (game.asks("Gwen"), game.tags("Ada")) == ([], SHOCKED)


def test_undo_asks_for_it_again(owing):
    before = owing.state()
    owing.end_turn(dice=[51, 51])
    owing.do("Gwen", "undo")
    assert owing.state() == before


def test_a_roll_that_the_gm_asked_for_keeps_waiting(game):
    game.fight()
    game.do("Gwen", "ask_for_roll", characters=["Ada"], stat="Perception")
    game.end_turn()
    game.do("Gwen", "end_encounter")
    assert len(game.asks("Ann")) == 1


def test_taking_its_skill_off_the_sheet_does_not_hold_up_the_fight(game):
    game.give("Ada", "skills", "Meditation")
    game.attack("Ogre", "Ada", 50, 9, picks={"shock_save": "Meditation"})
    game.edit("Ada", "skills", None, "Meditation")
    game.fight()
    game.end_turn(dice=[55])
    assert (game.asks("Gwen"), game.tags("Ada")) == ([], [])


ENDINGS = {
    "the GM takes it off": lambda game: game.edit("Bo", "conditions", None, "Ablaze"),
    "a friend douses it": lambda game: game.act("Ada", "douse", targets=["Bo"]),
    "the fight ends": lambda game: game.do("Gwen", "end_encounter"),
    "its owner dies": lambda game: game.edit("Bo", "dead", True),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_save_against_a_condition_is_dropped_when(game, ending):
    game.fight()
    game.afflict("Bo", "Ablaze")
    game.play("Bo", "percentile_call_for_save", by="Gwen", condition="Ablaze", stat="Dexterity")
    before = game.state()
    ENDINGS[ending](game)
    assert game.asks("Gwen") == []
    game.do("Gwen", "undo")
    assert game.state() == before


def test_a_second_save_against_the_same_shock_is_dropped_once_the_first_has_failed(game):
    for _ in range(2):
        game.edit("Ada", "body", 20)
        game.attack("Ogre", "Ada", 50, 9)
    game.play("Ada", "answer_ask", 51, ask=game.asks("Ann")[0]["id"])
    assert game.asks("Ann") == []


def test_her_token_does_not_move_until_it_is_made(owing):
    scene = owing.do("Gwen", "add_scene", name="Field", columns=9, rows=9)["scene_id"]
    owing.do("Gwen", "show_scene", scene=scene)
    owing.do("Gwen", "place_tokens", scene=scene, characters=["Ada"], x=150, y=150)
    with pytest.raises(Refusal, match="must first make the Constitution roll"):
        owing.do("Ann", "move_tokens", scene=scene, moves=[{"character": owing.ids["Ada"], "x": 250, "y": 150}])


@pytest.mark.parametrize("owed_first", [True, False])
def test_amending_an_attempt_at_a_task_neither_rolls_it_nor_takes_it_back(game, owed_first):
    game.do("Gwen", "percentile_start_task", name="Open the vault", interval="round")
    if owed_first:
        game.attack("Ogre", "Ada", 50, 9)
    dice = [2, 51, 51] if owed_first else [2]
    game.play("Bo", "percentile_work", *dice, task=next(iter(game.table.all(Task))), stat="Power")
    entry = game.last_roll()["id"]
    if not owed_first:
        game.attack("Ogre", "Ada", 50, 9)
    before = game.state()
    game.do("Gwen", "amend_roll", entry=entry, picks={"difficulty": "hard"})
    assert game.state() == before
