from fractions import Fraction
from itertools import product

import pytest

from app.systems.percentile import PERCENTILE
from tests.support.world import ScriptedDice

DIFFICULTIES = ("easy", "normal", "hard", "extreme")
EDGES = ("none", "advantage", "disadvantage")


def climber(stat, die):
    return PERCENTILE.sheet(die=die, skills={"Climbing": stat})


def check(sheet, *faces, difficulty="normal", edge="none"):
    dice = ScriptedDice(*faces)
    card = sheet.check("Climbing", {"difficulty": difficulty, "edge": edge}, dice)
    assert not dice.faces
    return card


def odds(stat, die, difficulty, edge="none"):
    return PERCENTILE.odds(stat=stat, die=die, difficulty=difficulty, edge=edge).success()


@pytest.mark.parametrize(
    ("stat", "difficulty", "needs"),
    [(60, "easy", 85), (60, "normal", 60), (60, "hard", 35), (90, "extreme", 15)],
)
def test_d100_succeeds_at_or_under_the_stat_and_difficulty(stat, difficulty, needs):
    assert check(climber(stat, "d100"), needs, difficulty=difficulty).tone == "success"
    assert check(climber(stat, "d100"), needs + 1, difficulty=difficulty).tone == "failure"


@pytest.mark.parametrize(
    ("stat", "difficulty", "face", "target"),
    [(50, "easy", 6, 5), (55, "normal", 10, 10), (75, "hard", 11, 15), (100, "extreme", 16, 25)],
)
def test_d20_and_modifier_succeed_at_or_over_the_target(stat, difficulty, face, target):
    card = check(climber(stat, "d20"), face, difficulty=difficulty)
    assert (card.total, card.tone) == (target, "success")
    assert check(climber(stat, "d20"), face - 1, difficulty=difficulty).tone == "failure"


@pytest.mark.parametrize(("die", "face"), [("d100", 1), ("d100", 2), ("d100", 5), ("d20", 20)])
def test_a_critical_succeeds_however_hopeless(die, face):
    assert check(climber(0, die), face, difficulty="extreme").verdict == "Critical success"


@pytest.mark.parametrize(("die", "face"), [("d100", 96), ("d100", 100), ("d20", 1)])
def test_a_critical_fails_however_certain(die, face):
    assert check(climber(400, die), face, difficulty="easy").verdict == "Critical failure"


@pytest.mark.parametrize(("die", "face"), [("d100", 6), ("d100", 95), ("d20", 2), ("d20", 19)])
def test_the_faces_next_to_the_criticals_are_ordinary(die, face):
    assert [check(climber(stat, die), face).tone for stat in (0, 400)] == ["failure", "success"]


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
def test_with_an_edge_the_kept_die_decides(die, edge, faces, kept, tone):
    card = check(climber(55, die), *faces, edge=edge)
    assert (card.total, card.tone) == (kept, tone)
    assert [face.value for face in card.pieces[0].faces if face.kept] == [kept]


def test_a_failure_offers_success_at_a_cost_as_in_fast_rpg():
    assert "cost" in check(climber(50, "d100"), 51).text


@pytest.mark.parametrize("edge", EDGES)
@pytest.mark.parametrize(("die", "sides", "stats"), [("d100", 100, [63]), ("d20", 20, [0, 47, 63, 110, 400])])
def test_the_shown_chance_is_the_share_of_all_rolls_that_succeed(die, sides, stats, edge):
    rolls = list(product(range(1, sides + 1), repeat=1 if edge == "none" else 2))
    for stat, difficulty in product(stats, DIFFICULTIES):
        sheet = climber(stat, die)
        tones = [check(sheet, *faces, difficulty=difficulty, edge=edge).tone for faces in rolls]
        share = Fraction(tones.count("success") + tones.count("critical"), len(rolls))
        assert odds(stat, die, difficulty, edge) == share
        assert sheet.readings()["chances"]["Climbing"][f"{difficulty}/{edge}"] == float(share)


def test_both_dice_give_the_same_odds_at_every_multiple_of_five():
    for stat, difficulty, edge in product(range(0, 205, 5), DIFFICULTIES, EDGES):
        assert odds(stat, "d100", difficulty, edge) == odds(stat, "d20", difficulty, edge)


def test_both_dice_are_within_two_points_at_any_other_stat():
    for stat, difficulty in product(range(205), DIFFICULTIES):
        assert abs(odds(stat, "d100", difficulty) - odds(stat, "d20", difficulty)) <= Fraction(2, 100)
