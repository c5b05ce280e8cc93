import pytest

from app.dice import DiceError, DiceLimits, roll

SLIPS = """
1d20 + dex | 2d6 3 | 1d2 0 | 1d20 adv | 1d20 attack with advantage | 2d6+1O | 2d6+1 O | 2d6+l | 2d6fire
4d6 hk3 | 4d6 k h 3 | 4d6 keep 3 | 4d6 drop lowest | 2d6 plus 3 | 1d20 dex +3 | 1d8 fire and 1d6 cold
2d6 x marks the spot | 1d6 max 3 targets | 1d20 k thanks | 2d6 х 2 | 2d6² | 2d6 ➕ 3 | 2d6 \u200b+1 | 2 dee 6
1d20 d4 | 1d20d4 | 8d6 d4 | 3#1d20 | [[1d8+2]]*2 | [[1d8]]x | [[1d8 | 1d20 [[1d4]] | 2(1d6) | (1d4)d6 | 1.5d6
2d6x1d4 | 2d6x(2) | 6x4d6 | 2d6 x -1 | 2d6× | 1d6!=6 | max(2d6) | floor(1,2) | {4d6}kh3 | {1d6,1d6}! | 2d6cs
4d6kh3kl1 | 2d6ro1ro2 | 1d6rr<=6 | 1d2rr1! | 1d6rr6! | 1d6min5max2 | 1d6>=2>=1 | 2d6ro | 2d6kh1.5 | (2d6
"""


@pytest.mark.parametrize("text", [slip.strip() for slip in SLIPS.strip().replace("\n", "|").split("|")])
def test_a_slip_is_refused(text):
    for typed in (text, f"/r {text}"):
        with pytest.raises(DiceError):
            roll(typed, lambda sides: pytest.fail("No die should be rolled"))


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("6d10>7", [">=7", ">=8"]),
        ("1d100<45", ["<=45", "<=44"]),
        ("2d8r1", ["ro1", "rr1"]),
        ("/r 2d8 R", ["ro1", "rr1"]),
        ("3d6r<3", ["ro<=3", "rr<=3", "<=2"]),
        ("6d10>=7", ["6d10cs>=7", "(6d10)>=7"]),
        ("6d10[fire]<=10", ["6d10cs<=10", "(6d10)<=10"]),
        ("6d10>=7+1", ["6d10cs>=7", "(6d10)>=7"]),
        ("4dF>=-1", ["4dFcs>=-1", "(4dF)>=-1"]),
        ("{1d6,1d8}>=4", ["({1d6, 1d8})>=4"]),
        ("2d6!>=8", ["(2d6!)>=8"]),
        ("2d6!>=d8", ["2d6!>=5", "(2d6!)>=1d8"]),
        ("4d6kh3ro1", ["4d6ro1kh3"]),
        ("1d20 dis", ["2d20kh1", "2d20kl1", "#"]),
    ],
)
def test_the_clear_spellings_are_offered(refusal, text, choices):
    message = refusal(text)
    assert [choice for choice in choices if choice not in message] == []


@pytest.mark.parametrize(
    ("largest", "past", "limit"),
    [
        ("500d6+500d6", "500d6+501d6", "1,000 dice"),
        ("d1000000", "d1000001", "1,000,000 sides"),
        ("d6 #" + "a" * 496, "d6 #" + "a" * 497, "500 characters"),
        ("(" * 20 + "d6" + ")" * 20, "{" + "(" * 20 + "d6" + ")" * 20 + "}", "20 brackets deep"),
        ("9007199254740991", "9007199254740991+1", "9,007,199,254,740,991"),
        ("d6*1000", "9" * 400 + "d6", "9,007,199,254,740,991"),
    ],
)
def test_limits(refusal, largest, past, limit):
    roll(largest, lambda sides: sides)
    assert limit in refusal(past)


@pytest.mark.parametrize("text", ["1d6!", "1d6!!", "1d6rr6"])
def test_endless_luck_is_stopped(refusal, text):
    assert "3,000 extra dice" in refusal(text)


def test_limits_are_settings(refusal):
    roll("3d6", lambda sides: 1)
    assert "2 dice" in refusal("3d6", DiceLimits(max_dice=2))
    generous = DiceLimits(max_roll_length=10**5, max_roll_depth=10**5)
    assert "brackets deep" in refusal("(" * 5000 + "1" + ")" * 5000, generous)
    assert "too big" in refusal("9" * 5000, generous)
