"""What conditions mean, and the odds of real games' rolls, against answers worked out by hand."""

from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from math import comb, perm

import pytest

from app.dice import Condition, DiceError, TooMuchForOdds, roll_outcome
from app.dice.odds.outcomes import outcome_odds
from app.dice.odds.work import TooMuchWork, Work

DOUBLES, A_ONE = Condition(alike=2), Condition(face=1)
SNAKE_EYES = Condition(face=1, times=2, among="all")


def outcome(notation, conditions, faces):
    script = list(faces)
    _rolled, met = roll_outcome(notation, conditions, lambda sides: script.pop(0))
    assert not script
    return met


@pytest.mark.parametrize(
    ("notation", "condition", "meets", "misses"),
    [
        ("2d6+1", Condition(at_least=7, at_most=9), [4, 4], [4, 5]),
        ("1d100<=45", Condition(at_most=9, success=True), [9], [10]),
        ("1d6/2>=1d4", Condition(at_least=2, success=False), [3, 2], [4, 2]),
        ("2d20kh1", A_ONE, [1, 1], [1, 2]),
        ("2d20kh1", Condition(face=1, among="rolled"), [1, 2], [2, 2]),
        ("1d20+1d4", A_ONE, [1, 2], [2, 1]),
        ("1d20>=1d4", SNAKE_EYES, [1, 1], [2, 1]),
        ("0d6+1d4", A_ONE, [1], [2]),
        ("1d6ro1", A_ONE, [1, 1], [1, 2]),
        ("1d6min3", A_ONE, [1], [3]),
        ("2d6!", DOUBLES, [6, 1, 6, 2], [6, 1, 1]),
        ("1d10!!", A_ONE, [1], [10, 1]),
        ("2d6min3kh1", A_ONE, [2, 1], [1, 2]),
        ("{1d6,1d8}kl1", A_ONE, [1, 1], [2, 1]),
        ("{1d6,1d8}kh1", Condition(face=3), [3, 2], [3, 3]),
        ("4d6", Condition(alike=3), [2, 5, 2, 2], [2, 5, 2, 5]),
        ("1d100", DOUBLES, [100], [10]),
        ("1d%", DOUBLES, [55], [5]),
        ("2d100kl1", DOUBLES, [22, 40], [22, 13]),
        ("2d100", DOUBLES, [40, 40], [22, 33]),
        ("d66", DOUBLES, [4, 4], [4, 5]),
        ("d66+1d6", Condition(face=6, times=2), [6, 6, 1], [6, 1, 6]),
        ("2dF", Condition(face=-1, times=2), [1, 1], [3, 3]),
    ],
)
def test_what_a_condition_means(notation, condition, meets, misses):
    assert (outcome(notation, [condition], meets), outcome(notation, [condition], misses)) == (0, None)


def test_the_first_condition_that_is_met_wins():
    conditions = [DOUBLES, Condition(at_least=10), Condition()]
    assert [outcome("2d6", conditions, faces) for faces in ([6, 6], [6, 5], [1, 2])] == [0, 1, 2]


@pytest.mark.parametrize(
    ("notation", "condition", "chance"),
    [
        ("2d20kh1+1d4>=15", Condition(face=20), Fraction(39, 400)),
        ("(20)d6kh1", Condition(face=6, times=2, among="rolled", at_least=6), 1 - Fraction(5**20 + 20 * 5**19, 6**20)),
        ("2d12+1d6+3>=14", Condition(alike=2, success=False), Fraction(6 + 6 + 4 + 2, 144 * 6)),
        ("1d100<=55", Condition(alike=2, success=True), Fraction(5, 100)),
        ("20d10cs>=6", Condition(face=10, times=2, at_least=2), 1 - Fraction(9**20 + 20 * 9**19, 10**20)),
        ("12d6cs>=5", Condition(face=1, times=6, at_least=6), Fraction(comb(12, 6) * 2**6, 6**12)),
        ("8d10", Condition(alike=2, at_least=8), 1 - Fraction(perm(10, 8), 10**8)),
        ("{1d8!,1d6!}kh1", SNAKE_EYES._replace(at_most=1), Fraction(1, 48)),
        ("{1d8!!,1d6!!}kh1", SNAKE_EYES, Fraction(1, 48)),
        ("1d10!+8", Condition(face=1, at_most=9), Fraction(1, 10)),
        ("3d20cs<=12", A_ONE, 1 - Fraction(19, 20) ** 3),
        ("(1d8)[Sword]+@3[Might]", Condition(at_least=10), Fraction(1, 4)),
    ],
)
def test_odds_in_real_games(notation, condition, chance):
    assert outcome_odds(notation, [condition, Condition()]).chances == (chance, 1 - chance)


def test_without_conditions_only_the_range_and_mean_are_needed():
    assert outcome_odds("100d100", [])[:4] == ((), 100, 10_000, 5050)
    assert outcome_odds("(1d6!)>=1d8", [])[:4] == ((), 1, None, Fraction(21, 5))


@pytest.mark.parametrize(
    ("notation", "cause"),
    [
        ("100d100", "limit on work"),
        ("2d6!kh1", "With !! in place of !"),
        ("1d6>=1/(1d3-2)", "divide by zero"),
        ("1/1d6!", "exploding"),
    ],
)
def test_odds_that_cannot_be_worked_out(notation, cause):
    with pytest.raises(TooMuchForOdds, match=cause):
        outcome_odds(notation, [Condition(alike=2, at_least=3)])


def test_a_roll_that_can_never_be_made_is_not_blamed_on_the_odds():
    with pytest.raises(DiceError) as refused:
        outcome_odds("1d6/0", [])
    assert not isinstance(refused.value, TooMuchForOdds)


def test_a_remembered_result_costs_what_it_first_did():
    key, work = object(), Work(100)
    assert work.remembered(key, lambda: work.spend(60) or [1], len) == [1]
    assert Work(60).remembered(key, list, len) == [1]
    with pytest.raises(TooMuchWork):
        Work(59).remembered(key, list, len)


def test_threads_get_the_same_odds():
    def chance_of_the_least(dice):
        return outcome_odds(f"{dice}d7kh2", [Condition(at_most=2, face=1)]).chances[0]

    sizes = [*range(2, 10)] * 4
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(chance_of_the_least, sizes)) == [Fraction(1, 7**dice) for dice in sizes]
