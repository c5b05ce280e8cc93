"""Sheets of a game that the campaign defines."""

import pytest

from app.rules import Refusal, Stale
from tests.custom.games import CustomTable


def test_with_no_set_up_a_character_has_notes_and_one_meter_and_can_fight():
    table = CustomTable(text="")
    table.add("Ann", "Robin")
    table.add("Gwen", "Wolf")
    table.edit("Robin", "notes", "Owes money", who="Ann")
    table.do("Gwen", "start_encounter", characters=["Robin", "Wolf"])
    table.do("Gwen", "adjust_meter", character="Robin", meter="health", by=-4)
    assert table.meters("Robin") == {"health": 6}
    assert table.finish_round() == ["Robin", "Wolf"]
    assert table.round == 2


def test_values_follow_from_others(table):
    table.edit("Robin", "wits", "2")
    table.edit("Robin", "calling", "warden")
    table.edit("Robin", "might", 3)
    assert table.fields("Robin")["guard"]["usual"] == 11
    assert table.meters("Robin") == {"health": 14, "oil": 3, "resolve": 4}


def test_a_number_can_stand_in_for_a_formula_and_for_a_maximum(table):
    table.edit("Wolf", "guard", 12)
    table.edit("Wolf", "health", 30, part="maximum")
    assert (table.values("Wolf")["Guard"], table.meters("Wolf")["health"]) == (12, 30)
    table.edit("Wolf", "guard", None)
    assert table.values("Wolf")["Guard"] == 7


def test_an_opponent_has_the_short_sheet_until_it_is_given_the_full_one_or_a_player(table):
    assert {"oil", "calling"}.isdisjoint(table.fields("Wolf"))
    assert "oil" not in table.meters("Wolf")
    table.edit("Wolf", "full", True)
    assert table.fields("Wolf").keys() == table.fields("Robin").keys()
    table.edit("Wolf", "full", False)
    table.do("Gwen", "give_character", character="Wolf", seat="Bob")
    assert "oil" in table.meters("Wolf")


def test_only_meters_for_tokens_are_listed_and_only_vital_ones_are_health(table):
    table.edit("Robin", "oil", 0)
    robin = table.view("Bob")["characters"][0]
    assert ([meter["id"] for meter in robin["meters"]], robin["health"]) == (["health", "oil"], "Unhurt")
    table.edit("Robin", "health", 0)
    assert table.view("Bob")["characters"][0]["tags"] == ["Down"]


def test_a_list_has_the_games_rows_and_the_sheets_own(table):
    table.do("Ann", "add_to_sheet", character="Robin", field="weapons", key="Axe")
    table.edit("Robin", "weapons", "1d8 + @wits", key="Axe", part="harm")
    table.edit("Robin", "weapons", "3", key="Axe", part="weight")
    table.edit("Robin", "weapons", "Big axe", key="Axe", part="name")
    table.edit("Robin", "weapons", None, key="Fists")
    rows = table.fields("Robin")["weapons"]["rows"]
    assert [(row["name"], row["cells"]) for row in rows] == [("Big axe", ["1d8 + @Wits", 3, ""])]
    assert table.values("Robin")["Load"] == 3
    table.do("Ann", "add_to_sheet", character="Robin", field="weapons", key="fists")
    assert [row["name"] for row in table.fields("Robin")["weapons"]["rows"]] == ["Fists", "Big axe"]


def test_the_guard_of_an_edit_takes_a_default_for_what_was_there(table):
    table.edit("Robin", "might", 2, was="1")
    table.edit("Robin", "luck_die", "1d8", was="1d6")
    table.edit("Robin", "skills", 50, key="Spot", part="rating", was="45")
    with pytest.raises(Stale):
        table.edit("Robin", "might", 4, was="1")


@pytest.mark.parametrize(
    ("field", "value", "more", "words"),
    [
        ("might", 6, {}, "Might must be at most 5."),
        ("might", "lots", {}, "Might must be a whole number."),
        ("strain", 4, {}, "Strain must be at most 3."),
        ("calling", "Thief", {}, "Calling is one of: Scout, Warden."),
        ("luck_die", "1d6 + @Mihgt", {}, "Did you mean @Might?"),
        ("luck_die", "1d6 + @Luck die", {}, "loop: Luck die → Luck die"),
        ("health", 11, {}, "Health cannot go past 10."),
        ("weapons", "big", {"key": "Fists", "part": "harm"}, "Harm: "),
        ("weapons", 1, {"key": "Axe", "part": "weight"}, "Weapons has no row called Axe."),
        ("gone", 1, {}, "no field “gone”"),
    ],
)
def test_a_bad_value_is_refused_in_the_games_words(table, field, value, more, words):
    with pytest.raises(Refusal) as refusal:
        table.edit("Robin", field, value, **more)
    assert words in str(refusal.value)


def test_a_typed_roll_can_name_fields_dice_and_rows(table):
    assert table.do("Ann", "roll", (5, 2), expression="@Luck die + @Fists + @Spot + @Health max")["total"] == 62


def test_a_rest_refills_what_the_game_says(table):
    for field, value in (("health", 2), ("oil", 1), ("strain", 3)):
        table.edit("Robin", field, value)
    table.do("Gwen", "rest", characters=["Robin"], hours=8)
    assert [table.values("Robin")[name] for name in ("Health", "Oil", "Strain")] == [10, 1, 0]


def test_texts_go_only_to_those_who_have_the_sheet_open(table):
    table.edit("Robin", "oath", "Never again")
    assert "Never again" not in str(table.view("Bob")["characters"])
    assert table.sheet("Bob", "Robin")["sheet"]["texts"] == {"oath": "Never again"}
