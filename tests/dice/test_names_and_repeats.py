from fractions import Fraction

import pytest

from app.dice import DiceError, DiceLimits, Names, one_die, roll, roll_each
from app.dice.odds import odds
from app.engine.search import folded

SHEET = {
    "Might": 2,
    "Prowl": 3,
    "Spot": 45,
    "Fire": 1,
    "Fire Arms": -2,
    "Épée": 4,
    "Lore (old)": 5,
    "筋力": 6,
    "Nil": 0,
}
NAMES = Names(SHEET, folded, owner="Robin")


def threes(sides):
    return min(3, sides)


@pytest.mark.parametrize(
    ("text", "reading", "comment", "total"),
    [
        ("2d6 + @Might", "2d6 + 2 [Might]", "", 8),
        ("2d6+@fire arms at the door", "2d6 + -2 [Fire Arms]", "at the door", 4),
        ("2d6-@Fire_Arms-@{fire} # for @Bob", "2d6 - -2 [Fire Arms] - 1 [Fire]", "for @Bob", 7),
        ("[[d6+＠EPEE]] parry", "1d6 + 4 [Épée]", "parry", 7),
        ("@lore (old)+@筋力*2", "5 [Lore (old)] + 6 [筋力] * 2", "", 17),
        ("(@Prowl+1)d6kh1", "(3 [Prowl] + 1)d6kh1", "", 3),
        ("(@Nil)W6", "(0 [Nil])d6", "", 0),
        ("3d6<=@Prowl", "3d6 <= 3 [Prowl]", "", 0),
        ("1d6 [@home] hit @Bob", "1d6 [@home]", "hit @Bob", 3),
        ("W4 SG 15", "1d4", "SG 15", 3),
        ("3W6 + W4 Schaden", "3d6 + 1d4", "Schaden", 12),
        ("/r 2К6+1Д4", "2d6 + 1d4", "", 9),
        ("1T20 - 1n6", "1d20 - 1d6", "", 0),
        ("4k6k3+k%", "4d6kh3 + 1d100", "", 12),
        ("5d10!>=9k3", "5d10!>=9kh3", "", 9),
        ("4d6min-1k3", "4d6min-1kh3", "", 9),
        ("1d20 buy 4k6 cables", "1d20", "buy 4k6 cables", 3),
        ("6×4d6", "6 * 4d6", "", 72),
        ("6x 3", "6 * 3", "", 18),
        ("W66+1", "(1d6 * 10 + 1d6) [d66] + 1", "", 34),
        (one_die(66), "1d066", "", 3),
    ],
)
def test_how_it_is_read(text, reading, comment, total):
    rolled = roll(text, threes, names=NAMES)
    assert (rolled.reading, rolled.comment, rolled.total) == (reading, comment, total)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("2d6+@Mihgt", ["Mihgt", "@Might?"]),
        ("2d6+@Mighty", ["“Mighty”"]),
        ("2d6+@", ["must follow @"]),
        ("2d6+@3[Might]", ["no value called"]),
        ("2d6 @Might", ["missing", "“@Might”"]),
        ("(@Fire Arms)d6", ["-2"]),
        ("(@Prowl/2)d6", ["1.5"]),
        ("(@Spot*100)d6", ["1,000 dice"]),
        ("2d66", ["d66+d66", "2d066"]),
        ("5k3", ["5d3", "5d10kh3"]),
        ("2d20+5k1", ["5d1", "kh1"]),
        ("1W8 Feuer und 1W6 Kälte", ["slip"]),
        ("W20 mit Vorteil", ["2d20kh1"]),
        ("1d20 con desventaja", ["2d20kl1"]),
        ("6x4d6", ["6#4d6", "6*4d6"]),
        ("6 x 4W6", ["6#4w6", "6*4w6"]),
        ("0x d6", ["1 to 100"]),
        ("101#d6", ["1 to 100"]),
        ("6x 200d6", ["1,000 dice"]),
        ("repeat(4d6)", ["repeat(4d6kh3, 6)"]),
        ("repeat(4d6, 2)+1", ["Only a comment"]),
    ],
)
def test_refusals_say_what_to_write(text, advice):
    with pytest.raises(DiceError) as refused:
        roll_each(text, lambda sides: pytest.fail("No die should be rolled"), names=NAMES)
    assert [part for part in advice if part not in str(refused.value)] == []


@pytest.mark.parametrize(
    "text",
    [
        "3x 2d6kh1 hit",
        "3#2d6kh1 # hit",
        "/r x3 2W6k1 hit",
        "repeat(2d6kh1, 3) hit",
        "[[3 # 2к6kh1]] hit",
        "3Х 2к6k1 hit",
    ],
)
def test_a_repeated_roll_has_fresh_dice_for_each_result(text):
    faces = iter([1, 2, 4, 3, 5, 6])
    results = roll_each(text, lambda sides: next(faces))
    assert [(each.working, each.total, each.comment) for each in results] == [
        ("2d6kh1 (~1~, 2)", 2, "hit"),
        ("2d6kh1 (4, ~3~)", 4, "hit"),
        ("2d6kh1 (~5~, 6)", 6, "hit"),
    ]


def test_repeats_share_the_limit_on_extra_dice():
    faces = iter([6, 6, 6, 6, 1] * 2)
    with pytest.raises(DiceError, match="6 extra dice"):
        roll_each("2x d6!", lambda sides: next(faces), DiceLimits(max_dice=2))


def test_names_and_d66_have_exact_odds():
    assert odds("2d6 + @Might", names=NAMES).mean == 9
    assert odds("(@Prowl)d6kh1", names=NAMES).chances[6] == 1 - Fraction(5, 6) ** 3
    assert odds("1d100 <= @Spot", names=NAMES).mean == Fraction(45, 100)
    assert odds("d66").chances == {10 * tens + units: Fraction(1, 36) for tens in range(1, 7) for units in range(1, 7)}
