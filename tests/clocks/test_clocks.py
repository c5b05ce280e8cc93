"""Progress clocks, through their commands."""

import pytest

from app.rules import Forbidden, Refusal
from app.systems import SYSTEMS
from tests.support.sitting import Sitting


@pytest.fixture
def game():
    return Sitting(SYSTEMS["fast"])


def rings(game, who):
    return [(clock["name"], clock["filled"], clock["segments"]) for clock in game.view(who)["clocks"]]


def test_a_shown_clock_is_ticked_for_all_and_undone(game):
    clock = game.do("Gwen", "add_clock", name="Alarm", segments=2)["clock_id"]
    for by in (-1, 1, 1, 1):
        game.do("Gwen", "tick_clock", clock=clock, by=by)
    assert game.view("Gwen")["action_label"] == "Tick (Alarm)"
    assert rings(game, "Ann") == [("Alarm", 2, 2)]
    told = [entry["text"] for entry in game.log("Ann") if "Alarm" in entry["text"]]
    assert told == ["Alarm: the clock is full.", "Alarm: 1 of 2.", "A clock: Alarm, at 0 of 2."]
    game.do("Gwen", "remove_clock", clock=clock)
    assert (rings(game, "Ann"), game.log("Ann")[0]["text"]) == ([], "The clock Alarm is gone.")
    game.do("Gwen", "undo")
    game.do("Gwen", "undo")
    assert rings(game, "Ann") == [("Alarm", 1, 2)]


def test_a_secret_clock_is_nowhere_for_players_until_it_is_shown(game):
    before = game.view("Ann"), game.log("Ann")
    clock = game.do("Gwen", "add_clock", name="Betrayal", secret=True)["clock_id"]
    game.do("Gwen", "tick_clock", clock=clock, by=3)
    game.do("Gwen", "undo")
    game.do("Gwen", "redo")
    assert (game.view("Ann"), game.log("Ann")) == before
    with pytest.raises(Forbidden):
        game.do("Ann", "edit_clock", clock=clock, secret=False)
    game.do("Gwen", "edit_clock", clock=clock, secret=False, name="A letter")
    assert rings(game, "Ann") == [("A letter", 3, 4)]
    assert "Betrayal" not in repr([entry for entry in game.entries.values() if entry.audience == "public"])


def test_no_more_segments_are_filled_than_there_are(game):
    clock = game.do("Gwen", "add_clock", name="Siege", segments=8)["clock_id"]
    game.do("Gwen", "tick_clock", clock=clock, by=6)
    game.do("Gwen", "edit_clock", clock=clock, segments=4)
    assert rings(game, "Gwen") == [("Siege", 4, 4)]


def test_the_records_declaration_bounds_its_commands(game):
    with pytest.raises(Refusal, match="at most 100 characters"):
        game.do("Gwen", "add_clock", name="x" * 101)
    for number in range(50):
        game.do("Gwen", "add_clock", name=f"Clock {number}")
    with pytest.raises(Refusal, match="at most 50"):
        game.do("Gwen", "add_clock", name="One more")


def test_an_undo_that_would_overfill_a_clock_can_be_skipped(game):
    clock = game.do("Gwen", "add_clock", name="Siege")["clock_id"]
    game.do("Gwen", "edit_clock", clock=clock, segments=8)
    game.do("Gwen", "tick_clock", clock=clock, by=6)
    game.do("Gwen", "undo", skip=True)
    with pytest.raises(Refusal, match="only 4 segments") as refused:
        game.do("Gwen", "undo")
    assert refused.value.as_json()["remedy"] == "skip"
