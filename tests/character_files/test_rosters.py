"""Reading a roster."""

import pytest
from storytable_tea import TEA

from app.engine import Transaction
from app.engine.run import run
from app.feature_list import FEATURES
from app.features.character_files import roster
from app.features.character_files.commands import AdmitRoster
from app.features.character_files.views import print_view
from app.features.characters.model import Character
from app.rules import Refusal
from app.systems import SYSTEMS
from app.web.pages import Pages
from tests.support.games import FIXED_GAMES
from tests.support.hubs import Player, running_hub
from tests.support.sitting import Sitting


def read(text, system="fast", **limits):
    table = Sitting(SYSTEMS[system], **limits)
    return roster.read(text, table.table, SYSTEMS, table.world.limits)


def only(text, system="fast"):
    found = read(text, system)
    assert found.mistakes == []
    [newcomer] = found.newcomers.values()
    return newcomer


@pytest.mark.parametrize("system", FIXED_GAMES)
def test_every_ready_character_survives_the_template(system):
    game = SYSTEMS[system]
    ready = {**game.examples, **game.opponents}
    found = read(roster.template(game, ready), system)
    assert (found.mistakes, found.ignored) == ([], [])
    assert {each.name: each.sheet for each in found.newcomers.values()} == {n: e.sheet for n, e in ready.items()}


@pytest.mark.parametrize(
    "text",
    [
        "name;combat;max_hp;armor;hidden\r\nWolf, grey;+2;1200;Light;TRUE\r\n",
        'sep=,\nMy monsters\n\n,NAME ,Combat,Hit Points,Armour,Hidden,\n,,,,,\n,"Wolf, grey",2.0,"1,200", light ,x,\n',
        "Hidden\tName\tCOMBAT\tHP\tArmour\tLevel\rYes\tWolf,\xa0grey\t'+2\t1 200\tLIGHT\tN/A",
        '# today\nName|Combat|Max HP|Armour|Hidden\nWolf, grey|="2"|1.200|light|1\nName|Combat|Max HP|Armour|Hidden',
        '```csv\nName,Combat,Max hp,Armour,Hidden\n"Wolf, grey",2E+00,1.2E+03,light,yes\nTotal,2,1200\n```',
    ],
)
def test_as_people_save_it(text):
    assert only(text) == only('Name,Combat,Max hp,Armour,Hidden\n"Wolf, grey",2,1200,light,yes')
    assert (only(text).sheet.stat("Combat"), only(text).sheet.max_hp, only(text).hidden) == (2, 1200, True)


def test_lists_and_the_games_own_names():
    text = 'Name,STR,Body,Occult,Weapons,Skills\nHag,70%,14,65,"rifle; Hex (spirit, other ranged, stealth)",stealth: 40'
    sheet = only(text, "percentile").sheet
    assert (sheet.stat("Strength"), sheet.maximums, sheet.skills) == (70, {"body": 14}, {"Occult": 65, "Stealth": 40})
    assert sheet.weapons["Rifle"].ranged
    assert (sheet.weapons["Hex"].pool, sheet.weapons["Hex"].stat) == ("spirit", "Stealth")


def test_errors_name_their_row_column_and_value():
    found = read(
        "Title\nName,Combat,Armour,Weapons,Count,Colour\n"
        "Fine,1\nA,lots,plate\n\n,1\nB,1.5\nC,,,Axe (huge)\nD,5000\nE,,,,0\nF,1,,,,red,7\nG,1.000"
    )
    assert (list(found.newcomers), found.ignored) == ([3], ["Colour"])
    expected = [
        (4, "Combat", "“lots” is not a whole number"),
        (4, "Armour", "one of: none, light, medium, heavy"),
        (6, "Name", "needs a name"),
        (7, "Combat", "“1.5” is not a whole"),
        (8, "Weapons", "“huge” in brackets"),
        (9, None, "Combat under Aptitudes must be at most 999"),
        (10, None, "at least 1"),
        (11, None, "more cells than there are headings"),
        (12, "Combat", "in two ways"),
    ]
    for (row, column, words), mistake in zip(expected, found.mistakes, strict=True):
        assert (mistake.row, mistake.column, words in mistake.detail) == (row, column, True), mistake


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "no column headed Name"),
        ("Wolf,2", "no column headed Name"),
        ("Name,Combat\n", "no characters"),
        ("Name,Combat,combat\nA,1,2", "two columns for Combat"),
        ('Name,Notes\nA,"open\nB,x', "Row 2 cannot be read: a quotation mark"),
        ("Name,Count\nA,3\nB,999999999", "room for 5 more. The roster passes that in row 3"),
        (
            "Name,Strength,Perception,Power,Size,Status\nThug,60",
            "for Percentile, and this table plays Fast",
        ),
    ],
)
def test_a_file_that_cannot_be_read_says_why(text, reason):
    with pytest.raises(Refusal, match=reason):
        read(text, max_characters=5)


def test_a_roster_is_one_secret_action_that_undo_takes_back():
    table = Sitting(SYSTEMS["fast"])
    table.add_opponents("2 x Bandit")
    before, seen = table.state(), table.view("Ann")
    newcomers = tuple(read("Name,Count,Hidden\nBandit,2\nSpy,,yes\nBandit,2").newcomers.values())
    tx = Transaction(table.table, table.world)
    run(AdmitRoster(id="roster", newcomers=newcomers), tx, table.seat("Gwen"))
    table.table = tx.outcome().table
    assert table.roster("Gwen")[2:] == ["Bandit 3", "Bandit 4", "Spy", "Bandit 5", "Bandit 6"]
    assert table.view("Ann") == seen
    table.do("Gwen", "undo")
    assert table.state() == before


def test_a_third_game_has_a_roster_and_a_printed_sheet_unasked():
    table = Sitting(TEA)
    found = roster.read(roster.template(TEA) + "Hatter,,,,yes", table.table, SYSTEMS, table.world.limits)
    assert found.newcomers[2].sheet.host
    view = print_view(table.table, None)
    assert "Small talk" in Pages("", FEATURES).render(
        "character_files/print.html", c=view, layout="character_files/any_game.html"
    )


async def test_a_large_roster_reaches_the_gms_screen_and_no_other(database_url):
    async with running_hub(database_url) as hub:
        gm = await Player.founding(hub)
        ann = await gm.guest("Ann")
        async with gm.screen() as theirs, ann.screen() as hers:
            newcomers = tuple(read("Name,Count\nRat,60").newcomers.values())
            await gm.room.execute(gm.seat, AdmitRoster(id="roster", newcomers=newcomers))
            changes = [change for frame in await theirs.news() for change in frame.get("changes", ())]
            names = [change["value"]["name"] for change in changes if change["kind"] == "character"]
            assert names == [f"Rat {number}" for number in range(1, 61)]
            await gm.do("undo")
            assert await hers.news() == []
        assert (await gm.stored()).all(Character) == {}
