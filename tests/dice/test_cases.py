"""The sample of exact answers in cases.tsv."""

import random
from fractions import Fraction
from pathlib import Path

import pytest

from app.dice import DiceError, roll
from app.dice.odds import odds

LINES = Path(__file__).with_name("cases.tsv").read_text(encoding="utf-8").splitlines()[1:]
CASES = [line.split("\t")[:4] for line in LINES]


@pytest.mark.parametrize(("text", "low", "high", "mean"), [case for case in CASES if case[1] != "error"])
def test_accepted(text, low, high, mean):
    found = odds(text)
    assert (found.min, found.max) == (int(low), None if high == "inf" else int(high))
    assert found.mean == Fraction(mean)
    assert found.mean_is_exact
    generator = random.Random(1)
    assert all(roll(text, lambda sides: generator.randint(1, sides)).total in found.chances for _ in range(20))


@pytest.mark.parametrize("text", [case[0] for case in CASES if case[1] == "error"])
def test_refused(text, refusal):
    assert refusal(text)
    with pytest.raises(DiceError):
        odds(text)
