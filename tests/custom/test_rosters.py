"""Rosters for a game that its campaign defines."""

import pytest

from app.engine import Transaction
from app.engine.run import run
from app.features.character_files import csv_file, roster
from app.features.character_files.commands import AdmitRoster
from app.features.character_files.views import roster_view
from app.features.characters.model import Character
from app.rules import Refusal, Stale
from app.systems import SYSTEMS
from app.systems.custom import game_file
from tests.custom.games import CustomTable
from tests.support.games import FIXED_GAMES


def read(table, text):
    return roster.read(text, table.table, SYSTEMS, table.world.limits)


def admit(table, found):
    assert (found.mistakes, found.ignored) == ([], [])
    tx = Transaction(table.table, table.world)
    run(AdmitRoster(id="roster", newcomers=tuple(found.newcomers.values())), tx, table.seat("Gwen"))
    table.table = tx.outcome().table
    table.ids |= {character.name: key for key, character in table.table.all(Character).items()}


def rows_of(table, cell, column="Weapons"):
    quoted = cell.replace('"', '""')
    found = read(table, f'Name,{column}\nRat,"{quoted}"')
    assert found.mistakes == []
    return found.newcomers[2].sheet.rows[column.lower()]


def test_the_template_has_a_column_for_each_field_and_an_example(table):
    head, example = roster.template(table.table.system).splitlines()
    assert head == (
        "Name,Count,Hidden,Ally,Might,Wits,Health,Resolve,Strain,Coins,Guard,Weapons,Load,Skills,"
        "Notes,Full sheet,Oil,Calling,Luck die,Home,Oath"
    )
    assert '"Fists (Harm: 1d2, Weight: 0); Another (Harm: 1d4, Weight: 1)",,Spot 45; Climb 20; Another 20' in example


@pytest.mark.parametrize("name", game_file.STARTING_POINTS)
def test_each_starting_points_template_imports(name):
    table = CustomTable(game_file.starting_point(name))
    admit(table, read(table, roster.template(table.table.system)))
    assert table.character("Example").sheet.is_short


def test_a_row_gives_the_sheet_that_typing_would(table):
    table.do("Gwen", "add_to_sheet", character="Wolf", field="weapons", key="Bite")
    for field, value, more in [
        ("might", 3, {}),
        ("health", 30, {"part": "maximum"}),
        ("strain", 2, {}),
        ("guard", 12, {}),
        ("calling", "Warden", {}),
        ("luck_die", "1d8 + @Wits", {}),
        ("home", "-", {}),
        ("notes", "Lame", {}),
        ("weapons", "max(1d6, @Might)", {"key": "Bite", "part": "harm"}),
        ("skills", 70, {"key": "Spot", "part": "rating"}),
    ]:
        table.edit("Wolf", field, value, **more)
    found = read(
        table,
        "name;MIGHT;Max health;Strain;Guard;Calling;luck_die;Home;Notes;Weapons;Skills;Wits;Full sheet\n"
        "Warg;+3;30;2;12;warden;1d8 + @wits;-;Lame;Bite (max(1d6, @Might));spot 70%;n/a;\n"
        "Chief;;;;;;;;;;;;yes",
    )
    summary = roster_view(table.table, found)["preview"][0]["summary"]
    assert {"Might 3", "Calling Warden", "Skills Spot 70; Climb 20"} < set(summary)
    assert "Health 30" not in summary, "the preview has it among the meters"
    admit(table, found)
    assert table.character("Warg").sheet == table.character("Wolf").sheet
    assert ("calling" in table.fields("Warg"), "calling" in table.fields("Chief")) == (False, True)


@pytest.mark.parametrize(
    ("cell", "rows"),
    [
        ("Axe, Net\nRope", {"Axe": {}, "Net": {}, "Rope": {}}),
        ("Axe 1d8 + 1; Net: d3", {"Axe": {"harm": "1d8 + 1"}, "Net": {"harm": "d3"}}),
        ("Axe (1d8, 3, sharp)", {"Axe": {"harm": "1d8", "weight": 3, "tags": "sharp"}}),
        ("Axe (, 3)", {"Axe": {"weight": 3}}),
        ("Axe (weight = 3, 1d8)", {"Axe": {"harm": "1d8", "weight": 3}}),
        ("Axe (old) (Tags: “sharp, (very”)", {"Axe (old)": {"tags": "sharp, (very"}}),
        ('"Axe; old" (Tags 12" blade); FISTS (Weight 2)', {"Axe; old": {"tags": '12" blade'}, "Fists": {"weight": 2}}),
    ],
)
def test_ways_to_write_a_list(table, cell, rows):
    assert rows_of(table, cell) == rows


def test_a_list_is_read_back_as_it_was_written(table):
    rows = [{"name": name, "values": {"tags": 'a, "b" (c'}} for name in ("Bow (long)", "Mk 2", "Axe 1d8; old")]
    table.change("weapons", rows=rows)
    found = read(table, roster.template(table.table.system))
    assert found.newcomers[2].sheet.rows["weapons"] == {"Another": {}}


def test_errors_name_their_row_and_column(table):
    found = read(
        table,
        "Name,Might,Health,Strain,Calling,Luck die,Weapons,Skills,Oath\n"
        "A,6,0,4,Thief\nB,,,,,1d6 + @Luck die,Axe (1d),Spot 4.5\nC,,,,,@Mite,Axe (1d6,Spot; spot\n"
        f'D,,,,,,"Axe (1, 2, 3, 4)",{"x" * 61}\nE,,,,,,,,{"x" * 10_001}',
    )
    expected = [
        (2, "Might", "at most 5"),
        (2, "Health", "at least 1"),
        (2, "Strain", "at most 3"),
        (2, "Calling", "one of: Scout, Warden"),
        (3, "Luck die", "loop"),
        (3, "Weapons", "Harm: "),
        (3, "Skills", "not a whole number"),
        (4, "Luck die", "no value called “Mite”"),
        (4, "Weapons", "not closed"),
        (4, "Skills", "listed twice"),
        (5, "Weapons", "Harm, Weight, Tags"),
        (5, "Skills", "too long a name"),
        (6, None, "10,000"),
    ]
    assert [mistake[:2] for mistake in found.mistakes] == [each[:2] for each in expected]
    assert [m for m, each in zip(found.mistakes, expected, strict=True) if each[2] not in m.detail] == []


def test_awkward_names_get_columns_of_their_own():
    table = CustomTable("")
    for name in ("Count", "Notes", "♥", "=SUM(A1)"):
        table.add_part("character", name=name, kind="number")
    table.add_part("character", name="Mood", kind="choice", options=[{"name": n} for n in ("0", "-1", "1", "None")])
    head = roster.template(table.table.system).splitlines()[0]
    assert head == "Name,Count,Hidden,Ally,Health,Count (2),Notes,♥ (2),'=SUM(A1),Mood,Notes (2)"
    admit(table, read(table, f"{head}\nA,1,,,,5,6,7,8,1,Hm\nB,,,,,,,,,none\nC,,,,,,,,,-1"))
    assert list(table.character("A").sheet.numbers.values()) == [5, 6, 7, 8]
    assert [table.character(name).sheet.picked["mood"] for name in "ABC"] == ["1_2", "none", "1"]


def test_a_roster_outlasts_a_rename_but_not_a_change_while_it_is_read(table):
    found = read(table, "Name,Might\nRat,4")
    table.change("might", name="Brawn")
    with pytest.raises(Stale):
        admit(table, found)
    admit(table, read(table, "Name,Might\nRat,4"))
    assert table.values("Rat")["Brawn"] == 4


@pytest.mark.parametrize("other", FIXED_GAMES)
def test_only_another_games_template_is_taken_for_its_roster(table, other):
    template = roster.template(SYSTEMS[other])
    with pytest.raises(Refusal, match=f"columns for {SYSTEMS[other].name}, and this table plays Lanterns"):
        read(table, template)
    borrowed = template.splitlines()[0].split(",")[4:12]
    assert read(table, f"Name,Might,{','.join(borrowed)}\nRat,2").ignored == borrowed


def test_no_part_of_a_heading_can_become_a_formula_in_a_spreadsheet():
    heading = csv_file.guarded("=a;=1+1;-2")
    assert heading == "'=a;'=1+1;-2"
    assert next(csv_file.rows(heading + ",x", lambda cells: cells[-1] == "x")).cells == ["=a;=1+1;-2", "x"]
