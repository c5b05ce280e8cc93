"""The odds of a roll's outcomes equal those found by rolling it in every possible way."""

import random
from collections import Counter
from math import prod

import pytest

from app.dice import Condition, DiceError, roll_outcome, sum_of
from app.dice.odds.outcomes import outcome_odds
from app.dice.parser import parse_notation
from app.dice.tree import Pool
from tests.support.enumeration import every_throw

DICE = ["d2", "d3", "d4", "d6", "2d2", "2d3", "2d3", "2d4", "3d2", "3d3", "4d2", "4d3", "dF", "2dF", "3dF", "0d6"]
RARE_DICE = ["d100", "d%", "d66", "(1+1)d3"]
MODIFIERS = (
    ["min2", "max2", "min3", "max1", "min0"],
    ["kh", "kl", "kh2", "kl2", "dl", "dh", "dl1kl1", "dl1dh1", "kh0"],
    ["cs>=2", "cs<=1", "cs=2"],
)
FORMS = ["A+B", "A-B", "A*B", "A/B", "A//B", "-(A)", "(A)/2", "((A)>=B)+1", "min(A,B)", "max(B,A)", "floor(A/2)"]
FORMS += ["{A,B}kh", "{A,B}kl", "{2,A}kh", "{B,A}dh", "{A,B,2}kl2", "{2,A,B}dl1dh1", "{A,B}", "(A)[Sword]+@3[Might]"]
TESTS = ["(A)>=B", "(A)<=B", "(A)=B"]
ENDING, ENDLESS = ["ro1", "ro<=2"], ["!", "!!", "!1", "!!1", "!!>=2", "rr1", "ro1!", "ro2!!"]


def random_term(generator, repeats):
    if generator.random() < 0.12:
        return generator.choice(["0", "2", "3", "1.5"])
    if generator.random() < 0.08:
        return generator.choice(RARE_DICE)
    dice = generator.choice(DICE)
    dice += generator.choice(repeats) if generator.random() < (0.6 if repeats is ENDLESS else 0.15) else ""
    return dice + "".join(generator.choice(choices) for choices in MODIFIERS if generator.random() < 0.35)


def random_notation(generator, repeats):
    forms = generator.choices(FORMS, k=generator.choice([0, 1, 1, 2]))
    notation = random_term(generator, repeats)
    for form in forms + generator.choices(TESTS, k=generator.random() < 0.3):
        notation = form.replace("B", random_term(generator, repeats)).replace("A", notation)
    return notation


def random_conditions(generator, is_test):
    """Some lists ask only about faces or only about totals, since the odds then leave the other out."""
    of_totals, of_faces = generator.choice([(0.4, 0.5), (0.4, 0.5), (0.3, 0.7), (0, 0.6), (0.7, 0)])

    def sometimes(chance, choices, otherwise=None):
        return generator.choice(choices) if generator.random() < chance else otherwise

    conditions = [
        Condition(
            at_least=sometimes(of_totals, range(-1, 7)),
            at_most=sometimes(of_totals / 2, range(7)),
            success=sometimes(of_totals if is_test else of_totals / 10, [True, False]),
            alike=sometimes(of_faces, [1, 2, 2, 2, 2, 3, 3, 4], 0),
            face=sometimes(of_faces, [-1, 0, 1, 1, 1, 2, 2, 3, 3, 4, 100]),
            times=generator.choice([1, 1, 1, 2, 2, 3]),
            among=generator.choice(["kept", "kept", "rolled", "all"]),
        )
        for _ in range(generator.choice([1, 2, 3, 4, 6, 11]))
    ]
    # One with no parts would hide all that follow it.
    with_parts = [each for each in conditions if each._replace(times=1, among="kept") != Condition()]
    return with_parts + [Condition()] * generator.randrange(2)


def random_cases(seed, repeats, most_throws):
    """Endless rolls that are small enough to enumerate, each with conditions, its odds and its number of dice."""
    generator = random.Random(seed)
    while True:
        notation = random_notation(generator, repeats)
        try:
            expression = parse_notation(notation)
            pools = [part for part in expression.layout if isinstance(part, Pool)]
            if prod((len(pool.faces) * (1 + len(pool.rerolls))) ** pool.size for pool in pools) > most_throws:
                continue
            conditions = random_conditions(generator, bool(expression.test))
            yield notation, conditions, outcome_odds(notation, conditions), expression.size
        except DiceError:
            continue


def enumerated(notation, conditions, most_dice=None):
    """The chance of each outcome and of each sum."""
    outcomes, sums = Counter(), Counter()
    for (rolled, met), chance in every_throw(lambda dice: roll_outcome(notation, conditions, dice), most_dice):
        outcomes[met] += chance
        sums[sum_of(rolled)] += chance
    return [outcomes[index] for index in range(len(conditions))], sums


def check_equal(notation, conditions, found):
    chances, sums = enumerated(notation, conditions)
    mean = sum(total * chance for total, chance in sums.items())
    assert found[:4] == (tuple(chances), min(sums), max(sums), mean), (notation, conditions)


def check_bracketed(notation, conditions, found, most_dice):
    chances, sums = enumerated(notation, conditions, most_dice)
    unseen, cut_off = 1 - sum(sums.values()), 1e-12
    for seen, chance in zip(chances, found.chances, strict=True):
        assert seen - cut_off <= chance <= seen + unseen + cut_off, (notation, conditions)
    assert all(found.low is None or found.low <= total for total in sums), notation
    assert all(found.high is None or total <= found.high for total in sums), notation
    return unseen


def test_the_odds_equal_enumeration():
    cases, uncertain = random_cases(21, ENDING, most_throws=150), 0
    for _ in range(500):
        notation, conditions, found, _size = next(cases)
        check_equal(notation, conditions, found)
        uncertain += any(0 < chance < 1 for chance in found.chances)
    assert uncertain > 150


def test_enumeration_to_a_depth_brackets_the_odds_of_endless_rolls():
    cases, close = random_cases(22, ENDLESS, most_throws=12), 0
    for _ in range(120):
        notation, conditions, found, size = next(cases)
        close += 0 < check_bracketed(notation, conditions, found, most_dice=size + 4) < 0.05
    assert close > 20


EVERY_KIND = [
    Condition(alike=3, among="all"),
    Condition(face=1, times=2, among="all"),
    Condition(alike=2, at_least=4),
    Condition(face=1),
    Condition(alike=2, among="rolled"),
    Condition(face=2, at_most=3),
    Condition(alike=2, among="all"),
    Condition(success=True),
    Condition(at_least=5),
]


@pytest.mark.parametrize(
    "notation",
    [
        *("1d100<=55", "d%+1d2", "{1d100,50}kl1", "0d6+d66+1d3", "{d66,33}kh1", "4dF+2", "1d6+2 >= 2d4kh1"),
        *("4d4min3kh2", "4d4max2dl1dh1", "{2d3,2d3}kh1", "{3,{2d3,1d4}kl1,1d3}kh2", "{1d4min2,1d4}kl1"),
    ],
)
def test_digits_and_ties(notation):
    check_equal(notation, EVERY_KIND, outcome_odds(notation, EVERY_KIND))


@pytest.mark.parametrize("notation", ["{1d8!,1d6!}kh1", "{1d6!!,1d4!!}kh1", "2d4!!1kh1", "2d5!cs>=4", "2d5!!max6"])
def test_explosions_closely(notation):
    assert check_bracketed(notation, EVERY_KIND, outcome_odds(notation, EVERY_KIND), most_dice=8) < 0.001
