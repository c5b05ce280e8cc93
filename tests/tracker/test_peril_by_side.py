"""At the end of a fight, and before a rest, the GM chooses for each side's dying."""

import pytest

from app.rules import Refusal
from tests.support.plays import hurt


@pytest.fixture
def fallen(fight):
    """A is an ally and C an opponent. Both are dying."""
    fight.do("Gwen", "set_side", character="A", ally=True)
    for name in "AC":
        hurt(fight, name, 99)
    return fight


def states(game):
    return [game.character(name).sheet.tags()[1:] for name in "AC"]


def test_each_side_gets_its_own_choice(fallen):
    assert fallen.tracker()["peril_sides"] == {"party": ["A"], "opponents": ["C"]}
    assert fallen.tracker("Ann")["peril_sides"] == {"party": [], "opponents": []}
    fallen.do("Gwen", "end_encounter", peril="recover", opponents_peril="roll")
    assert states(fallen) == [[], ["Dying"]]


def test_one_choice_alone_covers_both_sides(fallen):
    fallen.do("Gwen", "end_encounter", peril="stabilise")
    assert states(fallen) == [["Stable"], ["Stable"]]


def test_the_opponents_choice_does_not_cover_the_party(fallen):
    with pytest.raises(Refusal, match=r"^Still dying or in shock: A\. [^`]+$"):
        fallen.do("Gwen", "end_encounter", opponents_peril="roll")


def test_a_rest_asks_the_same(fallen):
    fallen.do("Gwen", "end_encounter", peril="roll")
    fallen.do("Gwen", "rest", characters=["B"], hours=1, peril="stabilise", opponents_peril="roll", dice=[1])
    assert [fallen.character(name).sheet.tags()[-1] for name in "AC"] == ["Stable", "Dead"]
