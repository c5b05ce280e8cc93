"""The basic check on both dice, and saves."""

import pytest

from app.rules import Forbidden

ROLLERS = {"d100": "Ada", "d20": "Bo"}


@pytest.fixture
def climb(game):
    def climb(die, stat, *faces, **picks):
        game.edit(ROLLERS[die], "skills", stat, "Climbing")
        return game.check(ROLLERS[die], "Climbing", *faces, **picks)

    return climb


@pytest.mark.parametrize(
    ("stat", "difficulty", "needs"), [(60, "easy", 85), (60, "normal", 60), (60, "hard", 35), (90, "extreme", 15)]
)
def test_d100_succeeds_at_or_under_the_stat_and_difficulty(climb, stat, difficulty, needs):
    assert climb("d100", stat, needs, difficulty=difficulty)["tone"] == "success"
    assert climb("d100", stat, needs + 1, difficulty=difficulty)["tone"] == "failure"


@pytest.mark.parametrize(
    ("stat", "difficulty", "face", "target"),
    [(50, "easy", 6, 5), (55, "normal", 10, 10), (75, "hard", 11, 15), (100, "extreme", 16, 25)],
)
def test_d20_and_modifier_succeed_at_or_over_the_target(climb, stat, difficulty, face, target):
    card = climb("d20", stat, face, difficulty=difficulty)
    assert (card["total"], card["tone"]) == (target, "success")
    assert climb("d20", stat, face - 1, difficulty=difficulty)["tone"] == "failure"


@pytest.mark.parametrize(("die", "face"), [("d100", 1), ("d100", 2), ("d100", 5), ("d20", 20)])
def test_a_critical_succeeds_however_hopeless(climb, die, face):
    assert climb(die, 0, face, difficulty="extreme")["verdict"] == "Critical success"


@pytest.mark.parametrize(("die", "face"), [("d100", 96), ("d100", 100), ("d20", 1)])
def test_a_critical_fails_however_certain(climb, die, face):
    assert climb(die, 400, face, difficulty="easy")["verdict"] == "Critical failure"


@pytest.mark.parametrize(("die", "face"), [("d100", 6), ("d100", 95), ("d20", 2), ("d20", 19)])
def test_the_faces_next_to_the_criticals_are_ordinary(climb, die, face):
    assert [climb(die, stat, face)["tone"] for stat in (0, 400)] == ["failure", "success"]


@pytest.mark.parametrize(
    ("die", "edge", "faces", "kept", "tone"),
    [
        ("d100", "advantage", (99, 30), 30, "success"),
        ("d100", "advantage", (3, 99), 3, "critical"),
        ("d100", "disadvantage", (3, 70), 70, "failure"),
        ("d100", "disadvantage", (99, 3), 99, "fumble"),
        ("d20", "advantage", (1, 12), 12, "success"),
        ("d20", "advantage", (20, 1), 20, "critical"),
        ("d20", "disadvantage", (20, 4), 4, "failure"),
        ("d20", "disadvantage", (7, 7), 7, "failure"),
    ],
)
def test_with_an_edge_the_kept_die_decides(climb, die, edge, faces, kept, tone):
    card = climb(die, 55, *faces, edge=edge)
    assert (card["total"], card["tone"]) == (kept, tone)
    assert [face["value"] for face in card["pieces"][0]["faces"] if face["kept"]] == [kept]
    assert card["reasons"] == [f"Chosen: {edge}"]


def test_the_gm_can_read_a_failure_as_a_success_at_a_cost(game):
    assert game.check("Ada", "Strength", 51)["verdict"] == "Failure, or success at a cost"
    game.do("Gwen", "judge_roll", entry=game.log("Gwen")[0]["id"], reading="cost")
    assert game.cards("Ann")[0]["verdict"].startswith("Success at a cost")


@pytest.mark.parametrize(("face", "ruling"), [(90, "success"), (10, "failure")])
def test_the_gms_ruling_settles_a_check_and_the_log_says_so(game, face, ruling):
    game.check("Ada", "Strength", face)
    game.amend(ruling=ruling)
    [card] = game.cards("Ann")
    assert (card["total"], card["verdict"], card["open"]) == (face, ruling.title(), False)
    assert "Overruled by the GM" in game.said("Ann")


def test_a_save_is_not_an_action(game):
    game.fight()
    assert game.check("Ada", "Dexterity", 70, kind="save")["title"] == "Dexterity save"
    assert game.attack("Ada", "Ogre", 90)["verdict"] == "Miss"


def test_a_save_that_the_gm_asks_for_keeps_its_terms(game):
    game.do("Gwen", "ask_for_roll", characters=["Ada"], stat="Dexterity", picks={"kind": "save", "difficulty": "hard"})
    with pytest.raises(Forbidden):
        game.answer("Ada", picks={"difficulty": "easy"})
    game.answer("Ada", 46)
    assert (game.cards()[0]["title"], game.cards()[0]["tone"]) == ("Dexterity save (Hard)", "failure")
