"""Changes to a game that meet a name, an id or a place in an awkward way."""

import pytest

from app.rules import Refusal


@pytest.mark.parametrize("name", ["Asks", "Sections", "Game"])
def test_a_section_takes_fields_whatever_it_is_called(table, name):
    field = table.add_part(table.add_part("sections", name=name), name="Debt", kind="number")
    assert [each.id for each in table.game.sections[-1].fields] == [field]


@pytest.mark.parametrize("columns", [5, True, [{"name": "Harm", "id": []}]])
def test_columns_that_are_none_are_refused(table, columns):
    with pytest.raises(Refusal, match="Kit › Weapons"):
        table.change("weapons", columns=columns)


def test_a_name_keeps_its_brackets_where_a_letter_follows_it(table):
    table.change("flare", formula="1d8 + @{Wits}x2")
    table.edit("Robin", "luck_die", "1d4 + @{Wits}x2")
    table.change("wits", name="Cunning")
    assert table.table.system.sheet.rules.rolls["flare"].formula == "1d8 + @{Cunning}x2"
    assert table.fields("Robin")["luck_die"]["value"] == "1d4 + @{Cunning}x2"


def test_a_name_that_would_change_what_a_formula_means_is_refused(table):
    with pytest.raises(Refusal, match=r"Kit › Strike: .* another value"):
        table.change("might", name="Harm")
    table.change("guard", formula="@Wits + 1")
    with pytest.raises(Refusal, match=r"State › Guard: .* another value"):
        table.add_part("traits", name="Wits + 1", kind="number")


def test_a_field_comes_back_to_its_place_in_a_section_that_has_a_new_name(table):
    table.do("Gwen", "remove_from_game", part="home")
    table.change("past", name="History")
    table.do("Gwen", "restore_to_game", part="home")
    assert [field.id for field in table.game.sections[-1].fields] == ["calling", "luck_die", "home", "oath"]


def test_a_field_of_a_removed_section_comes_back_on_the_same_sheets(table):
    section = table.add_part("sections", name="Secrets", sheets="heroes")
    debt = table.add_part(section, name="Debt", kind="number")
    table.do("Gwen", "remove_from_game", part=section)
    table.do("Gwen", "restore_to_game", part=debt)
    assert (debt in table.fields("Robin"), debt in table.fields("Wolf")) == (True, False)


def test_a_meter_that_a_sheet_lacks_is_refused_by_its_name(table):
    with pytest.raises(Refusal, match="Oil is not on this sheet"):
        table.edit("Wolf", "oil", 1)


def test_a_roll_is_amended_only_under_the_game_that_it_was_made_in(table):
    table.press("Robin", "act", 4, 4, item="might")
    amendment = {"entry": table.last_roll()["id"], "picks": {"modifier": "1"}}
    table.change("act", formula="@Edge + 3 * @This + @Modifier")
    with pytest.raises(Refusal, match="game has been changed"):
        table.do("Gwen", "amend_roll", **amendment)
    table.do("Gwen", "undo")
    table.do("Gwen", "amend_roll", **amendment)
    assert table.last_roll()["cards"][0]["total"] == 10


def test_a_roll_stores_none_of_a_sheets_text_and_its_amendment_loses_none(table):
    table.edit("Robin", "oath", "Never again")
    table.press("Robin", "bribe", 1, 1)
    assert "Never again" not in repr(table.entries[table.last_roll()["id"]])
    table.do("Gwen", "amend_roll", entry=table.last_roll()["id"], ruling="success")
    assert table.fields("Robin")["oath"]["value"] == "Never again"


def test_rolls_that_are_too_much_work_together_are_refused(table, monkeypatch):
    monkeypatch.setattr("app.systems.custom.trials._MAX_STEPS", 500_000)
    rows = [{"name": f"Skill {number}", "values": {"rating": number}} for number in range(100)]
    table.change("skills", rows=rows[:5])
    with pytest.raises(Refusal, match=r"Kit › Try: .* too much work in all"):
        table.change("skills", rows=rows)


def test_a_place_is_named_without_half_a_character(table):
    with pytest.raises(Refusal, match=r"Past › Calling › a\?b: "):
        table.change("calling", options=[{"name": "a\ud800b"}])
