"""Opponents by the handful, saved encounters, allies and private notes."""

import pytest

from app.features.desk.views import desk_view
from app.features.tracker.model import SavedEncounter
from app.rules import Missing, Refusal, Stale
from tests.support.plays import hurt


@pytest.mark.parametrize(
    "typed",
    [
        *("3 x Bandit", "3x Bandit", "3xBandit", "3 X bandit", " 3  x  Bandit ", "3 × Bandit", "3×Bandit", "3*Bandit"),
        *("3 Bandits", "3 bandits", "3 x Bandits", "3 Bandit", "Bandit x3", "Bandit x 3", "bandits ×3", "Bandit×3"),
    ],
)
def test_three_bandits_as_people_type_it(fast, typed):
    assert fast.add_opponents(typed) == ["Bandit 1", "Bandit 2", "Bandit 3"]
    assert "Sword" in fast.character("Bandit 3").sheet.weapons


@pytest.mark.parametrize(
    ("typed", "last"),
    [
        ("2 wolves", "Wolf 2"),
        ("2 town guards", "Town guard 2"),
        ("2 Goblins", "Goblin 2"),
        ("2 Ogres", "Ogre 2"),
        ("2 x Cyclops", "Cyclops 2"),
        ("2 Xorn", "Xorn 2"),
        ("2 x Xorn", "Xorn 2"),
        ("Rex 2", "Rex 2"),
        ("1st Mate", "1st Mate"),
        ("1 x 7 of Nine", "7 of Nine"),
    ],
)
def test_the_name_is_told_from_the_number(fast, typed, last):
    assert fast.add_opponents(typed)[-1] == last


@pytest.mark.parametrize("typed", ["0 x Bandit", "51 x Bandit", "9" * 90 + " x Bandit"])
def test_too_few_or_too_many_are_refused(fast, typed):
    with pytest.raises(Refusal, match="1 to 50"):
        fast.add_opponents(typed)


def test_copies_of_a_wounded_one_start_whole_and_each_has_its_own_hit_points(fast):
    hurt(fast, "Sheriff", 4)
    names = fast.add_opponents("3 x sheriff")
    hurt(fast, "Sheriff 2", 1)
    assert [fast.meters(name)["hp"] for name in ("Sheriff", *names)] == [2, 6, 5, 6]


def test_reinforcements_number_on_and_join_the_fight(fast):
    fast.do("Gwen", "start_encounter", characters=fast.add_opponents("Bandit"))
    fast.add_opponents("2 x Bandit", join=True)
    fast.add_opponents("Bandit", join=True)
    assert fast.order("Ann") == ["Bandit", "Bandit 2", "Bandit 3", "Bandit 4"]


def test_a_saved_encounter_starts_with_those_who_are_left_and_its_hidden_stay_hidden(fast):
    fast.do("Gwen", "save_encounter", name="Ambush", characters=["Guard", "Assassin", "Sheriff"])
    fast.do("Gwen", "delete_character", character="Guard")
    (saved,) = desk_view(fast.table, fast.seat("Gwen"))["saved"]
    assert (saved["name"], saved["names"]) == ("Ambush", ["Assassin", "Sheriff"])
    assert "Ambush" not in str(desk_view(fast.table, fast.seat("Ann")))
    fast.do("Gwen", "start_encounter", characters=["Robin"], saved=saved["id"], dice=[6, 6])
    assert fast.order("Ann") == ["Robin", "Sheriff"]
    assert [c["name"] for c in fast.tracker()["outside"]] == ["Assassin"]


def test_a_forgotten_encounter_leaves_its_characters(fast):
    fast.do("Gwen", "save_encounter", name="Ambush", characters=["Guard"])
    (saved,) = fast.table.all(SavedEncounter)
    fast.do("Gwen", "forget_encounter", saved=saved)
    with pytest.raises(Missing):
        fast.do("Gwen", "start_encounter", characters=[], saved=saved)
    assert "Guard" in fast.roster("Gwen")


@pytest.mark.parametrize("side", [{"ally": True}, {"numbers_shown": True}])
def test_health_is_in_words_unless_it_is_an_ally_or_the_gm_shows_the_numbers(fast, side):
    fast.do("Gwen", "start_encounter", characters=["Sheriff"])
    hurt(fast, "Sheriff", 1)
    (row,) = fast.tracker("Ann")["order"]
    assert (row["health"], row["meters"]) == ("Hurt", [])
    fast.do("Gwen", "set_side", character="Sheriff", **side)
    assert fast.tracker("Ann")["order"][0]["meters"][0]["value"] == 5
    assert fast.sheet("Ann", "Sheriff") is None


def test_a_private_note_is_for_the_gm_even_on_a_players_own_character(fast):
    fast.do("Gwen", "set_note", character="Robin", value="Is the heir")
    assert [fast.sheet(who, "Robin")["note"] for who in ("Gwen", "Ann")] == ["Is the heir", None]
    assert "heir" not in str([fast.view("Ann"), fast.sheet("Ann", "Robin"), fast.log("Ann")])
    with pytest.raises(Stale):
        fast.do("Gwen", "set_note", character="Robin", value="Is a spy", was="")


def test_a_private_note_is_outside_undo_and_comes_back_with_its_character(fast):
    fast.do("Gwen", "set_note", character="Guard", value="Takes bribes")
    fast.do("Gwen", "delete_character", character="Guard")
    fast.do("Gwen", "undo")
    assert fast.sheet("Gwen", "Guard")["note"] == "Takes bribes"
    assert fast.view("Gwen")["action_label"] == "New character (Assassin)"
