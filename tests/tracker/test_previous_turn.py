"""Going back a turn. In `fight`, A has acted, B is acting, and C and D are waiting."""

import pytest

from app.rules import Refusal, Stale
from tests.support.plays import attack, hurt, take_a_step


def back(game, **guard):
    game.do("Gwen", "previous_turn", **guard)
    return game.round, game.active


def test_it_goes_back_over_a_round_to_the_first_turn_and_no_further(fight):
    fight.finish_round()
    assert [back(fight) for _ in range(4)] == [(1, "D"), (1, "C"), (1, "B"), (1, "A")]
    assert (fight.view("Ann")["clock"], fight.tracker()["previous"]) == (0, None)
    with pytest.raises(Stale):
        back(fight)


def test_a_double_click_goes_back_once(fight):
    fight.end_turn()
    guard = fight.tracker()["previous"]
    back(fight, action=guard)
    with pytest.raises(Stale):
        back(fight, action=guard)


def test_it_does_not_reach_into_an_earlier_fight(fight):
    fight.do("Gwen", "end_encounter")
    fight.do("Gwen", "start_encounter", characters=["A"])
    with pytest.raises(Stale):
        back(fight)


def test_wounds_and_arrivals_since_are_kept(fight):
    fight.finish_round()
    hurt(fight, "C", -1)
    fight.do("Gwen", "edit_character", character="C", field="notes", value="Limps")
    fight.add_opponents("E", join=True)
    fight.do("Gwen", "move_combatant", character="D", before="B", keep=False)
    assert back(fight) == (1, "D")
    assert (fight.finish_round(), fight.character("C").sheet.notes) == (["D", "E"], "Limps")


def test_it_passes_over_someone_who_has_left(fight):
    fight.end_turn()
    fight.do("Gwen", "delete_character", character="B")
    assert back(fight) == (1, "A")
    assert fight.finish_round() == ["A", "C", "D"]


def test_the_reopened_turn_has_what_was_left_of_it(fight):
    take_a_step(fight, "B")
    fight.end_turn()
    back(fight)
    assert fight.tracker()["acting"]["moved"]


def test_undo_walks_back_through_it_step_by_step(fight):
    states = []
    for play in (fight.end_turn, lambda: take_a_step(fight, "C"), lambda: back(fight), fight.end_turn):
        states.append(fight.state())
        play()
    for state in reversed(states):
        fight.do("Gwen", "undo")
        assert fight.state() == state


@pytest.mark.parametrize("way_back", ["previous_turn", "undo"])
def test_forward_again_reuses_the_death_roll(fight, way_back):
    hurt(fight, "B", 20)
    fight.end_turn(dice=[1])
    fight.do("Gwen", way_back)
    assert (fight.active, fight.character("B").sheet.dead) == ("B", False)
    fight.end_turn()
    assert (fight.active, fight.character("B").sheet.dead) == ("C", True)


@pytest.mark.parametrize("way_back", ["previous_turn", "undo"])
def test_forward_again_reuses_each_heros_initiative(fast, way_back):
    fast.do("Gwen", "start_encounter", characters=["Robin", "Marian"], dice=[6, 6, 1, 1])
    fast.finish_round(dice=[1, 2, 5, 6])
    fast.do("Gwen", way_back)
    fast.do("Gwen", "remove_combatant", character="Robin")
    fast.end_turn()
    assert [(row["name"], row["initiative"]) for row in fast.tracker()["order"]] == [("Marian", 11)]
    fast.end_turn(dice=[2, 2])
    assert fast.tracker()["order"][0]["initiative"] == 4


def miss(game, name):
    attack(game, "Gwen", name, "D", dice=[1, 1] if game.table.system.id == "fast" else [90])


def assert_has_acted(game, name):
    assert (game.active, game.tracker()["acting"]["acted"]) == (name, True)
    with pytest.raises(Refusal, match="used this turn’s action"):
        attack(game, "Gwen", name, "D", dice=[])


def test_an_action_stays_used(fight):
    miss(fight, "B")
    back(fight)
    fight.end_turn()
    assert_has_acted(fight, "B")


def test_actions_stay_used_over_several_turns_and_a_round(fight):
    fight.finish_round()
    for name in "AB":
        miss(fight, name)
        fight.end_turn()
    assert [back(fight) for _ in range(3)] == [(2, "B"), (2, "A"), (1, "D")]
    for name in "AB":
        fight.end_turn()
        assert_has_acted(fight, name)
    fight.finish_round()
    assert (fight.round, fight.tracker()["acting"]["acted"]) == (3, False)


def test_undoing_the_action_gives_it_back(fight):
    miss(fight, "B")
    back(fight)
    fight.end_turn()
    for _ in range(3):
        fight.do("Gwen", "undo")
    miss(fight, "B")


class TestTheStartOfATurn:
    @pytest.fixture
    def game(self, percentile):
        """Oda's turn has begun, and she has burned from 10 to 5."""
        percentile.do("Gwen", "start_encounter", characters=["Sparrow", "Oda", "Ghoul"])
        percentile.do("Gwen", "edit_character", character="Oda", field="conditions", key="Ablaze", value=True)
        percentile.end_turn(next="Oda")
        return percentile

    def test_it_is_taken_back_if_nothing_was_spent(self, game):
        back(game)
        assert game.meters("Oda")["body"] == 10
        game.end_turn(next="Oda")
        assert game.meters("Oda")["body"] == 5

    @pytest.mark.parametrize("act", ["douse", "evade"])
    def test_it_happens_once_if_the_turn_was_played(self, game, act):
        game.do("Ann", "percentile_act", character="Oda", act=act)
        played = game.character("Oda")
        back(game)
        game.end_turn(next="Oda")
        assert game.character("Oda") == played
