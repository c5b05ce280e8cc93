import pytest

from app.dice import DiceError, Formula, Names, roll, roll_notation, typed_name, worked_out

VALUES = {"Might": 3, "Fire": 1, "Fire Arms": -2, "Sword": "1d8+@3[Might]", "Lore [old]": 5, "Rank #2": 2}
NAMES = Names(VALUES, owner="The sheet")


def threes(sides):
    return 3


def filled(text):
    formula = Formula.read(text, NAMES)
    return formula.filled([VALUES[name] for name in formula.names])


@pytest.mark.parametrize(
    ("text", "names", "total"),
    [
        ("2d6 + @might", ("Might",), 9),
        ("1d6-@fire arms-@{Fire}", ("Fire Arms", "Fire"), 4),
        ("(@Might)d6kh2+＠Might", ("Might", "Might"), 9),
        ("@Sword*2", ("Sword",), 12),
        ("1d6 [@home #1] + @Lore [old]", ("Lore [old]",), 8),
        ("1d6+@Rank #2", ("Rank #2",), 5),
        ("1d100 <= @Might", ("Might",), 1),
    ],
)
def test_a_filled_formula_rolls_as_the_typed_roll_does(text, names, total):
    assert Formula.read(text, NAMES).names == names
    rolled = roll_notation(filled(text), threes)
    assert rolled.total == total
    assert rolled == roll(text, threes, names=NAMES)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2d6+@Mihgt", "Did you mean @Might"),
        ("2d6+@", "A name must follow"),
        ("2d6 to hit", "neither dice notation"),
        *[(text, "Did you mean @Might") for text in ("2 + Might + Finese", "2+might", "Mihgt + 1", "(Might)d6")],
        ("@Might + Fire Arms + 1", "Did you mean @{Fire Arms}"),
        ("", "nothing to roll"),
        *[(text, "one roll or sum") for text in ("3x 2d6", "0x 2d6", "/r 2d6", "[[2d6]]", "2d6 #")],
    ],
)
def test_refused(text, cause):
    with pytest.raises(DiceError, match=cause):
        Formula.read(text, NAMES)


@pytest.mark.parametrize("text", ["2 + Zeal + 1", "1d20 adv", "2d6 x marks", "2d6 3", "2d6?", "6x4d6", "2+1#1d20"])
def test_no_refusal_of_a_formula_advises_a_comment(text):
    with pytest.raises(DiceError, match=r"^[^#]*$"):
        roll_notation(filled(text), threes)


def test_renaming_changes_only_the_names():
    formula = Formula.read("1d6 [@Fire] + @fire*@Fire Arms", NAMES)
    assert formula.renamed({"Fire": "Open flame"}) == "1d6 [@Fire] + @{Open flame}*@{Fire Arms}"


@pytest.mark.parametrize("name", VALUES)
def test_a_typed_name_is_read_back(name):
    assert Formula.read(f"{typed_name(name)}+1", NAMES).names == (name,)


def test_a_value_is_worked_out_only_without_dice():
    assert worked_out(filled("@Might/2")) == 2
    with pytest.raises(DiceError, match="cannot have dice"):
        worked_out(filled("@Sword"))
    with pytest.raises(DiceError, match="cannot itself be rolled"):
        roll_notation(filled("(@Sword)d6"), threes)
