"""Damage for several, who is up, the timer, and the end of a fight."""

from dataclasses import replace

import pytest

from app.rules import Missing, Refusal
from tests.support.plays import hurt


@pytest.fixture
def game(fast):
    """Robin is acting. Sheriff and Marian follow."""
    fast.do("Gwen", "start_encounter", characters=["Robin", "Marian", "Sheriff", "Assassin"], dice=[6, 6, 1, 1])
    return fast


def test_several_are_damaged_once_each_and_one_undo_heals_them_all(game):
    before = game.state()
    game.do("Gwen", "adjust_meter", characters=["Robin", "Sheriff", "Robin"], meter="hp", by=-3)
    assert [game.meters(name)["hp"] for name in ("Robin", "Sheriff")] == [5, 3]
    assert game.readers_of("6 → 3") == ["Gwen"]
    game.do("Gwen", "undo")
    assert game.state() == before


def test_damage_for_several_is_refused_whole_if_one_is_gone(game):
    with pytest.raises(Missing):
        game.do("Gwen", "adjust_meter", characters=["Robin", "nobody"], meter="hp", by=-3)


def test_players_are_told_when_they_are_up_and_on_deck(game):
    calls = []
    for _ in range(2):
        calls.append([(game.tracker(who)["your_turn"], game.tracker(who)["on_deck"]) for who in ("Ann", "Bob")])
        game.end_turn()
    assert calls == [[(True, False), (False, False)], [(False, False), (False, True)]]


def set_clock(game, now):
    game.world = replace(game.world, now=lambda: now)


def test_the_timer_starts_with_each_turn_and_never_ends_one(game):
    assert game.tracker("Ann")["timer"] is None
    set_clock(game, 1000)
    game.do("Gwen", "set_turn_timer", seconds=60)
    set_clock(game, 2000)
    hurt(game, "Robin", 1)
    assert (game.active, game.tracker("Ann")["timer"]) == ("Robin", {"ends": 1060})
    game.end_turn()
    assert game.tracker("Ann")["timer"] == {"ends": 2060}
    set_clock(game, 3000)
    game.do("Gwen", "undo")
    assert game.tracker("Ann")["timer"] == {"ends": 3060}
    game.do("Gwen", "set_turn_timer", seconds=0)
    assert game.tracker("Ann")["timer"] is None


def test_the_summary_gives_players_their_numbers_and_the_opponents_in_words(game):
    hurt(game, "Robin", 2)
    hurt(game, "Sheriff", 4)
    game.finish_round(dice=[1, 1, 1, 1])
    game.do("Gwen", "end_encounter")
    assert game.log("Ann")[0]["text"].splitlines() == [
        "The fight ended in round 2, after 12 seconds.",
        "Robin: Hit points 6/8",
        "Marian: Hit points 8/8",
        "Sheriff: Badly hurt",
    ]
    assert "Sheriff: Hit points 2/6\nAssassin" in game.log("Gwen")[0]["text"]
    assert (game.view("Ann")["encounter"], game.view("Ann")["clock"]) == (None, 12)


@pytest.mark.parametrize(
    ("peril", "tags"), [("roll", ["Unconscious", "Dying"]), ("stabilise", ["Unconscious", "Stable"]), ("recover", [])]
)
def test_the_gm_chooses_what_becomes_of_the_dying(game, peril, tags):
    hurt(game, "Marian", 9)
    assert game.tracker()["peril_sides"] == {"party": ["Marian"], "opponents": []}
    with pytest.raises(Refusal, match="Marian"):
        game.do("Gwen", "end_encounter")
    game.do("Gwen", "end_encounter", peril=peril)
    assert game.character("Marian").sheet.tags() == tags


def test_clearing_deletes_fallen_opponents_but_no_ally_and_can_be_undone(game):
    game.add_opponents("Wolf", ally=True, join=True)
    game.do("Gwen", "adjust_meter", characters=["Sheriff", "Wolf", "Marian"], meter="hp", by=-20)
    before = game.state()
    game.do("Gwen", "end_encounter", clear=True, peril="stabilise")
    assert game.roster("Ann") == ["Robin", "Marian", "Wolf"]
    game.do("Gwen", "undo")
    assert game.state() == before
