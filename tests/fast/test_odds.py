"""Every chance that is shown equals the share of all dice that succeed through the real command."""

from contextlib import suppress
from itertools import product

import pytest

from app.rules import Refusal
from app.systems.fast import FAST

DIFFICULTIES = ("easy", "normal", "hard", "extreme")
THIRTY_SIXTHS = dict(zip(range(-6, 8), [0, 0, 1, 3, 6, 10, 15, 21, 26, 30, 33, 35, 36, 36], strict=True))


class LeadingDice:
    """The given faces, and then 1s for whatever follows from them: damage, or lost Luck."""

    def load(self, *faces):
        self.faces = list(faces)

    def __call__(self, sides):
        return self.faces.pop(0) if self.faces else 1


@pytest.fixture
def t(new_table):
    table = new_table(LeadingDice())
    table.set("Wren", Luck=2)
    return table


def share(t, roll, dice=2):
    """None if the roll is refused."""
    start, wins = t.table, 0
    with suppress(Refusal):
        for faces in product(range(1, 7), repeat=dice):
            t.entries = {}
            roll(faces)
            wins += t.card()["tone"] == "success"
            t.table = start
        return pytest.approx(wins / 6**dice)
    return None


@pytest.mark.parametrize(("modifier", "ways"), THIRTY_SIXTHS.items())
def test_the_odds_are_those_of_the_printed_table(modifier, ways):
    assert FAST.odds(modifier=modifier).success() * 36 == ways


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("bonus", [-2, 0, 2, 5])
def test_on_the_sheet(t, bonus, difficulty):
    t.set("Wren", Lore=bonus)
    readings = t.sheet("Ann", "Wren")["readings"]
    for shown, luck in ((readings["chances"], False), (readings["with_luck"], True)):
        counted = share(t, lambda dice, luck=luck: t.check("Lore", dice, luck, difficulty=difficulty))
        assert shown.get("Lore", {}).get(difficulty) == counted


def test_on_the_sheet_while_luck_is_drained(t):
    t.check("Luck", [1, 1, 6])
    readings = t.sheet("Ann", "Wren")["readings"]
    assert readings["chances"]["Luck"]["normal"] == share(t, lambda dice: t.check("Luck", dice))
    assert readings["with_luck"] == {}


@pytest.mark.parametrize(
    ("sheet", "picks"),
    [
        ({"Lore": 1}, {"difficulty": "hard"}),
        ({"Lore": 3}, {"difficulty": "extreme", "kind": "save"}),
        ({"Lore": 1}, {"minimum": "1"}),
        ({"Lore": 1}, {"minimum": "2"}),
        ({"luck_returns": 60}, {}),
        ({"hp": 0}, {}),
        ({"hp": 0}, {"kind": "save"}),
        ({"dead": True}, {"kind": "save"}),
    ],
)
def test_on_a_prompt(t, sheet, picks):
    t.set("Wren", **sheet)
    t.ask("Lore", **picks)
    prompt = t.view("Ann")["asks"][0]
    assert prompt["chance"] == share(t, t.answer)
    assert prompt["with_luck"] == share(t, lambda dice: t.answer(dice, luck=True))


@pytest.mark.parametrize("luck", [False, True])
@pytest.mark.parametrize("difficulty", ["easy", "extreme"])
@pytest.mark.parametrize(("kind", "fields"), [("fast_attack", {"weapon": "Fists"}), ("fast_aid", {})])
def test_in_the_preview_of_an_attack_or_aid(t, kind, fields, difficulty, luck):
    t.set("Wren", Combat=1, Medical=-1)
    t.hurt("Ogre", 20)
    fields = fields | {"character": t.ids["Wren"], "targets": [t.ids["Ogre"]]}
    fields |= {"luck": luck, "picks": {"difficulty": difficulty}}
    assert t.preview("Ann", [], kind, **fields)["chance"] == share(t, lambda dice: t.do("Ann", kind, dice, **fields))


def test_in_the_preview_of_teamwork(t):
    t.set("Tuck", Strength=1)
    fields = {"characters": [t.ids["Wren"], t.ids["Tuck"]], "stat": "Strength", "picks": {"difficulty": "hard"}}
    counted = share(t, lambda dice: t.do("Ann", "fast_teamwork", dice, **fields), dice=4)
    assert t.preview("Ann", [], "fast_teamwork", **fields)["chance"] == counted
