from itertools import product

import pytest

from app.rules import Refusal
from app.systems.fast import FAST
from tests.support.world import ScriptedDice

DIFFICULTIES = {"easy": 2, "normal": 0, "hard": -2, "extreme": -4}
THIRTY_SIXTHS = dict(zip(range(-6, 8), [0, 0, 1, 3, 6, 10, 15, 21, 26, 30, 33, 35, 36, 36], strict=True))


def task(bonus, faces, difficulty="normal", field="aptitudes", stat="Lore"):
    sheet = FAST.sheet().edited(field, stat, bonus)
    return sheet.check(stat, {"difficulty": difficulty}, ScriptedDice(*faces))


def test_eight_succeeds_and_seven_offers_failure_or_a_cost():
    assert (task(1, [3, 4]).total, task(1, [3, 4]).tone) == (8, "success")
    assert (task(1, [3, 3]).total, task(1, [3, 3]).tone) == (7, "failure")
    assert "cost" in task(1, [3, 3]).verdict


@pytest.mark.parametrize(("difficulty", "modifier"), DIFFICULTIES.items())
def test_the_difficulty_adds_to_the_total(difficulty, modifier):
    assert task(2, [2, 5], difficulty).total == 9 + modifier


def test_a_negative_bonus_subtracts_and_the_working_says_so():
    card = task(-1, [4, 4])
    assert card.total == 7
    assert "- 1 [Lore]" in card.text


def test_there_are_no_criticals():
    assert task(-5, [6, 6]).tone == "failure"
    assert task(6, [1, 1]).tone == "success"


@pytest.mark.parametrize("field", ["custom", "powers"])
def test_powers_and_custom_aptitudes_roll_like_any_other(field):
    assert task(3, [2, 3], field=field, stat="Flight").total == 8


def test_luck_is_never_applied_unasked():
    lucky = FAST.sheet().edited("aptitudes", "Luck", 5)
    assert lucky.check("Lore", {"difficulty": "normal"}, ScriptedDice(1, 2)).total == 3


def test_a_stat_that_is_not_on_the_sheet_rolls_nothing():
    with pytest.raises(Refusal, match="Juggling"):
        FAST.sheet().check("Juggling", {"difficulty": "normal"}, ScriptedDice())


@pytest.mark.parametrize(("modifier", "ways"), THIRTY_SIXTHS.items())
def test_the_odds_are_those_of_the_printed_table(modifier, ways):
    assert FAST.odds(modifier=modifier).success() * 36 == ways


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_the_shown_chance_is_the_share_of_all_rolls_that_succeed(difficulty):
    for bonus in range(-7, 11):
        shown = FAST.sheet().edited("aptitudes", "Lore", bonus).readings()["chances"]["Lore"][difficulty]
        cards = [task(bonus, faces, difficulty) for faces in product(range(1, 7), repeat=2)]
        assert shown == sum(card.tone == "success" for card in cards) / 36
