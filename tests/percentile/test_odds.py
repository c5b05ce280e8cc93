"""Both dice have the same odds, and the chance shown before a roll is the share of all rolls that succeed."""

from collections import deque
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from app.features.rolls.model import Task
from app.systems.percentile import PERCENTILE
from app.systems.percentile.checks import Check
from tests.support.world import ScriptedDice

DIFFICULTIES = {"easy": (25, 5), "normal": (0, 10), "hard": (-25, 15), "extreme": (-75, 25)}
EDGES = ("none", "advantage", "disadvantage")
SIDES = {"d100": 100, "d20": 20}
MADE = ("success", "critical")


@cache
def share(outcomes, edge):
    """Of every roll, or every pair of rolls, given whether each face succeeds."""
    rolls = list(product(outcomes, repeat=1 if edge == "none" else 2))
    return Fraction(sum(map(all if edge == "disadvantage" else any, rolls)), len(rolls))


def by_the_book(stat, die, difficulty):
    shift, target = DIFFICULTIES[difficulty]
    if die == "d100":
        return tuple(face <= 5 or face <= min(95, stat + shift) for face in range(1, 101))
    return tuple(face == 20 or (face > 1 and face + (stat + 2) // 5 - 11 >= target) for face in range(1, 21))


def quoted(stat, die, difficulty, edge="none"):
    return PERCENTILE.odds(stat=stat, die=die, difficulty=difficulty, edge=edge).success()


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_both_dice_give_the_same_odds_at_every_multiple_of_five(difficulty):
    for stat in range(0, 401, 5):
        rolled = {}
        for die, sides in SIDES.items():
            cards = (Check(stat, die, difficulty).roll("", "", ScriptedDice(face)) for face in range(1, sides + 1))
            rolled[die] = tuple(card.tone in MADE for card in cards)
            assert rolled[die] == by_the_book(stat, die, difficulty)
        for edge in EDGES:
            assert share(rolled["d100"], edge) == share(rolled["d20"], edge)
            assert {quoted(stat, die, difficulty, edge) for die in SIDES} == {share(rolled["d100"], edge)}


@pytest.mark.parametrize(("die", "edge"), list(product(SIDES, EDGES[1:])))
def test_every_pair_of_faces_keeps_the_better_or_the_worse(die, edge):
    alone, pick = by_the_book(65, die, "normal"), any if edge == "advantage" else all
    for faces in product(range(1, SIDES[die] + 1), repeat=2):
        made = Check(65, die, edge=edge).roll("", "", ScriptedDice(*faces)).tone in MADE
        assert made == pick(alone[face - 1] for face in faces)


def test_both_dice_are_within_two_points_at_any_other_stat():
    for stat, difficulty in product(range(401), DIFFICULTIES):
        assert abs(quoted(stat, "d100", difficulty) - quoted(stat, "d20", difficulty)) <= Fraction(2, 100)


class Loaded:
    """Shows the given faces, and then a 2 for whatever follows from them."""

    def __init__(self):
        self.faces = deque()

    def __call__(self, sides):
        return self.faces.popleft() if self.faces else 2


@pytest.fixture
def game(new_game):
    return new_game(Loaded())


def enumerated(game, command, sides, dice):
    """The share of all faces on which the real command succeeds, each tried on the same table."""
    table, made = game.table, []
    for faces in product(range(1, sides + 1), repeat=dice):
        game.entries = {}
        game.world.dice.faces.extend(faces)
        command()
        assert not game.world.dice.faces
        roll = next(entry for entry in game.log("Gwen") if entry["kind"] == "roll")
        assert len(roll["cards"][0]["pieces"][0]["faces"]) == dice
        made.append(roll["cards"][0]["tone"] in MADE)
        game.table = table
    return sum(made) / len(made)


@pytest.mark.parametrize(
    ("name", "conditions", "difficulty", "edge", "luck", "dice"),
    [
        *(("Ada", (), difficulty, "none", False, 1) for difficulty in DIFFICULTIES),
        ("Ada", (), "hard", "disadvantage", True, 1),
        ("Ada", ("Deafened",), "normal", "advantage", False, 1),
        ("Bo", (), "hard", "advantage", False, 2),
        ("Bo", (), "normal", "none", True, 2),
        ("Bo", ("Deafened",), "easy", "none", False, 2),
        ("Bo", ("Deafened",), "easy", "disadvantage", True, 1),
    ],
)
def test_the_sheet_and_the_prompt_show_the_real_chance(game, name, conditions, difficulty, edge, luck, dice):
    game.edit(name, "skills", 63, "Persuade")
    game.afflict(name, *conditions)
    picks, sides = {"difficulty": difficulty, "edge": edge}, 100 if name == "Ada" else 20
    on_sheet = game.sheet("Gwen", name)["readings"]["with_luck" if luck else "chances"]["Persuade"]
    real = enumerated(game, lambda: game.check(name, "Persuade", luck=luck, **picks), sides, dice)
    assert on_sheet[f"{difficulty}/{edge}/action"] == real

    game.do("Gwen", "ask_for_roll", characters=[name], stat="Persuade", picks=picks)
    [prompt] = game.asks("Gwen")
    assert prompt["with_luck" if luck else "chance"] == real
    assert enumerated(game, lambda: game.answer(name, luck=luck), sides, dice) == real


@pytest.mark.parametrize(
    ("kind", "fields", "dice"),
    [
        ("percentile_attack", {"weapon": "Sword"}, 2),
        ("percentile_attack", {"weapon": "Sword", "special": "Stunned"}, 1),
        ("percentile_attack", {"weapon": "Pistol", "distance": 200, "picks": {"difficulty": "hard"}}, 2),
        ("percentile_attack", {"weapon": "Pistol", "luck": True}, 1),
        ("percentile_aid", {"stat": "Education"}, 1),
        ("percentile_aid", {"stat": "Education", "luck": True}, 2),
    ],
)
def test_a_preview_against_a_fallen_target_shows_the_real_chance(game, kind, fields, dice):
    game.afflict("Ogre", "Prone")
    game.edit("Ogre", "mind", 0)
    shown = game.preview("Bob", kind, character=game.ids["Bo"], targets=[game.ids["Ogre"]], **fields)
    assert shown["chance"] == enumerated(game, lambda: game.play("Bo", kind, targets=["Ogre"], **fields), 20, dice)


def test_a_preview_of_work_shows_the_real_chance(game):
    game.do("Gwen", "percentile_start_task", name="Dig")
    fields = {"task": next(iter(game.table.all(Task))), "stat": "Strength", "picks": {"difficulty": "easy"}}
    shown = game.preview("Ann", "percentile_work", character=game.ids["Ada"], **fields)
    assert shown["chance"] == enumerated(game, lambda: game.play("Ada", "percentile_work", **fields), 100, 1) == 0.75


def test_no_chance_is_shown_for_a_roll_that_cannot_be_made(game):
    game.afflict("Ada", "Immobilized")
    readings = game.sheet("Ann", "Ada")["readings"]
    dexterity = readings["chances"]["Dexterity"]
    assert (dexterity["normal/none/action"], dexterity["normal/none/save"]) == (None, 0)
    assert readings["with_luck"]["Wisdom"]["normal/advantage/action"] is None
