"""Who sees a character, and who plays it."""

import pytest

from app.rules import Forbidden, Missing, Refusal


def hurt(game, who, name):
    game.do(who, "adjust_meter", character=name, meter="hp", by=-1)
    return game.meters(name)["hp"]


def test_players_know_only_the_opponents_that_they_have_been_shown(fast):
    assert fast.roster("Cy") == ["Robin", "Marian"]
    fast.do("Gwen", "start_encounter", characters=["Guard", "Assassin"])
    fast.do("Gwen", "set_exposure", character="Sheriff", exposure="shown")
    assert fast.roster("Cy") == ["Robin", "Marian", "Sheriff", "Guard"]
    assert fast.roster("Gwen") == ["Robin", "Marian", "Sheriff", "Guard", "Assassin"]


def test_a_shown_opponents_sheet_and_hit_points_stay_secret(fast):
    fast.do("Gwen", "start_encounter", characters=["Sheriff"])
    fast.do("Gwen", "edit_character", character="Sheriff", field="max_hp", value=7777)
    assert hurt(fast, "Gwen", "Sheriff") == 7776
    assert fast.sheet("Ann", "Sheriff") is None
    assert "777" not in str(fast.view("Ann"))
    assert fast.readers_of("7776") == ["Gwen"]


def test_a_player_character_cannot_be_hidden(fast):
    with pytest.raises(Refusal, match="always shown"):
        fast.do("Gwen", "set_exposure", character="Robin", exposure="hidden")


def test_two_copies_of_an_example_share_nothing(fast):
    fast.add("Ann", "One", example="Robin Hood", Combat=4)
    fast.add("Bob", "Two", example="Robin Hood")
    assert (fast.meters("One"), fast.meters("Two")) == ({"hp": 30}, {"hp": 26})
    with pytest.raises(Missing, match="Robin Hood"):
        fast.add("Cy", "Three", example="Batman")


def test_a_given_character_changes_hands(fast):
    fast.do("Gwen", "give_character", character="Robin", seat="Cy")
    assert hurt(fast, "Cy", "Robin") == 7
    with pytest.raises(Forbidden):
        hurt(fast, "Ann", "Robin")


def test_a_hidden_opponent_given_to_a_player_becomes_a_hero_and_rolls_initiative(fast):
    fast.do("Gwen", "start_encounter", characters=["Guard", "Assassin"])
    fast.do("Gwen", "give_character", character="Assassin", seat="Cy", dice=[1, 1])
    assert fast.order("Ann") == ["Guard", "Assassin"]


def test_a_hero_taken_back_by_the_gm_becomes_a_secret_sheet(fast):
    fast.do("Gwen", "give_character", character="Robin", seat=None)
    assert fast.sheet("Ann", "Robin") is None


def test_a_lent_character_answers_to_both_until_the_loan_ends(fast):
    fast.do("Gwen", "lend_character", character="Robin", seat="Cy")
    assert [hurt(fast, "Cy", "Robin"), hurt(fast, "Ann", "Robin")] == [7, 6]
    fast.do("Gwen", "start_encounter", characters=["Robin", "Guard"], dice=[6, 6])
    fast.end_turn("Cy")
    with pytest.raises(Forbidden):
        fast.do("Cy", "delete_character", character="Robin")
    fast.do("Gwen", "lend_character", character="Robin", seat=None)
    with pytest.raises(Forbidden):
        hurt(fast, "Cy", "Robin")


def test_a_lent_secret_is_shared_with_the_borrower_alone(fast):
    fast.do("Gwen", "lend_character", character="Assassin", seat="Cy")
    fast.do("Cy", "check", character="Assassin", stat="Cunning", dice=[3, 3])
    assert fast.sheet("Cy", "Assassin")["can_edit"]
    assert "Assassin" not in fast.roster("Ann")
    assert fast.readers_of("Assassin") == ["Gwen", "Cy"]


def test_nothing_waits_for_a_hero_who_is_away(fast):
    fast.do("Gwen", "set_away", character="Robin", away=True)
    fast.do("Gwen", "start_encounter", characters=["Robin", "Guard"])
    assert fast.finish_round() == ["Guard"]


def test_a_removed_seats_hero_stays_and_the_fight_goes_on_without_it(fast):
    fast.do("Gwen", "lend_character", character="Marian", seat="Ann")
    fast.do("Gwen", "start_encounter", characters=["Robin", "Guard"], dice=[6, 6])
    fast.do("Gwen", "remove_seat", seat="Ann")
    robin, marian = fast.view("Bob")["characters"][:2]
    assert (robin["owner"], robin["away"], marian["borrower"]) == (None, True, None)
    assert fast.active == "Guard"


def test_a_hero_marked_away_stays_away_when_its_owner_is_removed(fast):
    fast.do("Gwen", "lend_character", character="Robin", seat="Cy")
    fast.do("Gwen", "set_away", character="Robin", away=True)
    fast.do("Gwen", "remove_seat", seat="Ann")
    assert fast.character("Robin").away


def test_deleting_a_secret_character_tells_no_player(fast):
    fast.do("Gwen", "delete_character", character="Assassin")
    assert fast.readers_of("Assassin") == ["Gwen"]
