from fractions import Fraction

import pytest

from app.dice import DiceError
from app.dice.odds import odds


@pytest.mark.parametrize(
    ("text", "low", "high", "mean"),
    [
        ("1000d1000000", 1000, 10**9, 500_000_500),
        ("30d100", 30, 3000, 1515),
        ("1000d6!", 1000, None, 4200),
        ("-1d6!", None, -1, Fraction(-21, 5)),
        ("1d6!-1d6!", None, None, 0),
        ("1d6!*0", 0, 0, 0),
        ("1d6!1", 2, None, Fraction(21, 5)),
        ("6d10!cs>=7", 0, None, Fraction(8, 3)),
        ("2d6!max4", 2, None, Fraction(36, 5)),
        ("12/(2*1d2-3)", -12, 12, 0),
    ],
)
def test_exact_summary(text, low, high, mean):
    found = odds(text)
    assert (found.min, found.max, found.mean, found.mean_is_exact) == (low, high, mean, True)


@pytest.mark.parametrize(
    ("text", "low", "high", "mean"),
    [
        ("(1d6!)>=8", 0, 1, 5 / 36),
        ("(1d6!)>=1000", 0, 1, 0),
        ("2d6!!kh1", 1, None, 5.8),
        ("1d6!kh1", 1, 6, 3.5),
        ("1d6!dl1", 0, None, 1.2),
        ("1d6!/2", 1, None, 2.4),
    ],
)
def test_cut_off_explosions_keep_exact_ends_and_own_up(text, low, high, mean):
    found = odds(text)
    assert (found.min, found.max, found.mean_is_exact, found.chances_are_exact) == (low, high, False, False)
    assert found.mean == pytest.approx(mean, abs=1e-11)


def test_a_vast_distribution_is_left_out():
    assert odds("1000d1000000").chances is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1000d1000000kh500", "limit on work"),
        ("1000d1000/7", "limit on work"),
        ("1d6!kh9999999999", "limit on work"),
        ("(1d6!)=600", "limit on work"),
        ("1/(1d3-2)", "zero"),
        ("1/1d6!", "exploding"),
        ("d1000000*d1000000*d1000000", "too big"),
    ],
)
def test_refused(text, cause):
    with pytest.raises(DiceError, match=cause):
        odds(text)
