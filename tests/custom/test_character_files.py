"""Character files and printed sheets of a game that its campaign defines."""

import json
import re

import pytest

from app.engine import Transaction
from app.engine.run import run
from app.feature_list import FEATURES
from app.features.character_files import json_file
from app.features.character_files.commands import AdmitCharacter
from app.features.character_files.views import print_view
from app.features.desk.views import reference_view
from app.rules import Refusal
from app.systems import SYSTEMS
from app.systems.custom import game_file
from app.web.pages import Pages
from tests.custom.games import LANTERNS, CustomTable

PAGES = Pages("", FEATURES)


def exported(table, name):
    return json_file.written(table.character(name), table.table.system, None)


def bring(table, who, text, name="Copy"):
    """Returns the values that the game has no field for."""
    newcomer = json_file.read(text, table.table.system, SYSTEMS, table.world.limits)[0]._replace(name=name)
    tx = Transaction(table.table, table.world)
    run(AdmitCharacter(id="upload", newcomer=newcomer), tx, table.seat(who))
    table.table, table.ids[name] = tx.outcome().table, tx.answer["character_id"]
    return tx.answer.get("unplaced", [])


def words(html):
    return " ".join(re.sub(r"<[^>]+>", " ", html).split())


def printed(table, name=None):
    view = print_view(table.table, table.character(name) if name else None)
    return words(PAGES.render("character_files/print.html", c=view, layout="systems/custom/print.html"))


@pytest.fixture
def robin(table):
    table.do("Gwen", "add_to_sheet", character="Robin", field="weapons", key="Bow")
    for field, value, more in [
        ("wits", 2, {}),
        ("health", 4, {}),
        ("strain", 1, {}),
        ("guard", 12, {}),
        ("calling", "Warden", {}),
        ("luck_die", "1d8 + @Wits", {}),
        ("oath", "Never\nagain", {}),
        ("weapons", "1d6 + @Wits", {"key": "Bow", "part": "harm"}),
        ("skills", None, {"key": "Climb"}),
    ]:
        table.edit("Robin", field, value, **more)
    return exported(table, "Robin")


def test_a_file_round_trips_through_another_campaign_of_the_game(table, robin):
    other = CustomTable(game_file.shared(table.game))
    for who, name, text in (("Ann", "Robin", robin), ("Gwen", "Wolf", exported(table, "Wolf"))):
        assert bring(other, who, text, name) == []
        assert other.character(name).sheet.model_dump() == table.character(name).sheet.model_dump()
        assert exported(other, name) == text


def test_a_sheet_at_its_limit_of_rows_round_trips():
    table = CustomTable("")
    columns = [{"name": f"Part {n}", "kind": "dice" if n else "number"} for n in range(8)]
    for name in "ABCDE":
        table.add_part("character", name=name, kind="list", columns=columns, rows=[{"name": "Usual"}])
    cells = {f"part_{n}": "1d6" if n else 1 for n in range(8)}
    sheet = {"rows": {key: {f"Row {n}": cells for n in range(80)} for key in "abcde"}}
    table.add("Ann", "Robin")
    bring(table, "Ann", json.dumps(json.loads(exported(table, "Robin")) | {"sheet": sheet}), "Packer")
    assert bring(table, "Bob", exported(table, "Packer")) == []
    assert table.character("Copy").sheet.rows == sheet["rows"]


def test_whoever_imports_gets_their_kind_of_sheet_with_nothing_hidden(table, robin):
    bring(table, "Bob", exported(table, "Wolf"), "Tame")
    bring(table, "Gwen", robin, "Rival")
    table.ids["Rat"] = table.do("Gwen", "import_character", name="Rat", sheet={})["character_id"]
    assert [table.character(name).sheet.is_short for name in ("Tame", "Rival", "Rat")] == [False, False, True]
    assert table.character("Rival").sheet.as_hero() == table.character("Robin").sheet


def test_values_that_were_only_the_usual_ones_travel_too(table, robin):
    changed = LANTERNS.replace("default = 1, minimum", "default = 4, minimum").replace("Rating = 45", "Rating = 5")
    other = CustomTable(changed.replace('"Wits", kind', '"Cunning", id = "wits", kind').replace("@Wits", "@Cunning"))
    assert bring(other, "Ann", robin) == []
    values = other.values("Copy")
    assert (values["Might"], values["Cunning"], values["Spot"]) == (1, 2, 45)


def test_another_game_keeps_and_names_what_it_has_no_field_for(table, robin):
    other = CustomTable(game_file.starting_point("d20"))
    assert sorted(bring(other, "Ann", robin)) == [
        *("Calling", "Guard", "Luck die", "Might", "Oath", "Skills", "Strain"),
        *("Weapons › Harm", "Weapons › Weight", "Wits"),
    ]
    assert (other.values("Copy")["Health"], other.values("Copy")["Coins"]) == (4, 2)
    assert "Bow" in printed(other, "Copy")
    bring(table, "Bob", exported(other, "Copy"), "Back")
    back, before = table.fields("Back"), table.fields("Robin")
    # Each game adds its own starting rows.
    del back["weapons"]["rows"][1], back["load"], before["load"]
    # A starting row that comes back from a file is the character's own.
    for row in (*back["weapons"]["rows"], *before["weapons"]["rows"]):
        del row["own"]
    assert back == before


@pytest.mark.parametrize(
    ("sheet", "reason"),
    [
        ({"numbers": {"might": 6}}, "Might must be at most 5"),
        ({"dice": {"luck_die": "1d6 +"}}, "Luck die: "),
        ({"dice": {"luck_die": "@luck_die"}}, "loop"),
        ({"rows": {"weapons": {"Axe": {"harm": "9999999d6"}}}}, "Weapons › Axe › Harm: "),
        ({"rows": {"weapons": {"Axe": {"tags": "x" * 201}}}}, "at most 200 characters"),
        ({"rows": {"weapons": {f"Axe {n}": {} for n in range(200)}}}, "at most 200 rows"),
        ({"texts": {"home": "x" * 10_001}}, "10,000"),
    ],
)
def test_a_file_is_no_way_round_a_fields_limits(table, sheet, reason):
    with pytest.raises(Refusal, match=reason):
        table.do("Ann", "import_character", name="Cheat", sheet=sheet)


def test_odd_values_in_a_file_stay_in_bounds_and_break_no_page(table):
    sheet = {
        "overrides": {"health": -5, "oil": -1, "might": 9},
        "lost": {"health": 2_000_000},
        "ticked": {"strain": 99},
        "picked": {"calling": "thief"},
        "dice": {"luck_die": "@gone + ("},
        "rows": {"weapons": {"Axe": {"harm": 3, "weight": "heavy"}, "Gone": None, "Net": {"harm": "@luck_die"}}},
    }
    text = json.dumps(json.loads(exported(table, "Robin")) | {"sheet": sheet})
    unplaced = bring(table, "Ann", text)
    assert unplaced == ["Might", "Calling › Thief", "Luck die", "Weapons › Weight"]
    values = table.values("Copy")
    assert [values[name] for name in ("Might", "Health", "Oil", "Strain", "Calling")] == [1, 0, 0, 3, 0]
    assert table.fields("Copy")["luck_die"]["value"] in printed(table, "Copy")
    assert bring(table, "Bob", exported(table, "Copy"), "Again") == unplaced


def test_a_printed_sheet_has_every_part_with_its_chances(table, robin):
    paper = printed(table, "Robin")
    for part in (
        "Health 4 of 10",
        "Wits 2 Act Clean 41.7% Messy 41.7% Trouble 16.7%",
        "Resolve of 4 Strain × Coins 2 Guard 12",
        "Flare Average 6.5 Roll 1d8 + @Wits. It costs 1 Oil.",
        "Bow 1d6 + @Wits 1 Strike Average 6.5",
        "Calling Warden",
        "Never again",
    ):
        assert part in paper
    assert "Calling Scout Warden" in printed(table)
    assert "Calling" not in printed(table, "Wolf").replace("@Calling", "")


def test_the_reference_puts_the_game_into_words(table):
    table.do("Gwen", "set_house_rule", rule="units", option="metres")
    reference = words(PAGES.render("desk/reference.html", **reference_view(table.table)))
    for part in (
        "Lanterns Roll 2d6 and add a trait. The X-Card",
        "Roll @Edge + @This + @Modifier, where @This is a value under Traits.",
        "Even (2d6), Good (3d6kh2), Bad (3d6kl2)",
        "Clean 10 or more Messy 7 or more Trouble anything else",
        "With no dice, roll 2d6kl1. It costs 2 Strain.",
        "rolls 1d6 + @Wits for initiative, once for the fight. The highest initiative acts first.",
        "One move, in feet, is 20 + 5 * @Might.",
        "Close 1.5 metres Near 9 metres Far Any distance",
    ):
        assert part in reference
