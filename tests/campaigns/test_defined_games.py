"""A campaign's own game travels with it, and nothing odd in the file breaks the table that arrives."""

import random

import pytest

from app.engine import Transaction
from app.engine.run import run
from app.engine.views.table import table_view, view_for
from app.features.characters.model import Character
from app.rules import Refusal
from tests.campaigns.files import lines_of, with_lines
from tests.campaigns.test_odd_values import arrive, show_and_play
from tests.custom.games import LANTERNS
from tests.guards.mangling import with_an_odd_value
from tests.support.sitting import COMMAND
from tests.support.world import scripted_world


def imported_with(files, name, change, seed=0):
    """Shows and plays the table that arrives when `change` is made to the lines of one file."""
    chance = random.Random(seed)
    world = scripted_world(lambda sides: chance.randint(1, sides))
    table, entries = arrive(with_lines(files, name, change(lines_of(files, name))), world)
    for key in table.all(Character):
        view_for(table, next(iter(table.seats.values())), "sheet", key)
    show_and_play(table, entries, world, chance)
    return table


def with_text(text):
    return lambda lines: [lines[0] | {"text": text}]


def test_the_game_and_what_was_removed_from_it_arrive(custom_files):
    table = imported_with(custom_files, "game_definitions", list)
    hero = next(iter(table.all(Character).values()))
    assert [each.field.id for each in table.system.sheet.rules.game.removed] == ["oath"]
    assert (hero.sheet.named_values()["Might"], hero.sheet.texts) == (2, {"oath": "Never again"})


@pytest.mark.parametrize("change", [lambda lines: [], with_text("")])
def test_without_a_definition_the_sheets_keep_their_values(custom_files, change):
    table = imported_with(custom_files, "game_definitions", change)
    assert table.system.name == "Any game"
    assert next(iter(table.all(Character).values())).sheet.numbers == {"might": 2}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("name = ", "not valid TOML"),
        (LANTERNS.replace("version = 1", "version = 2"), "newer than this Storytable"),
        (LANTERNS.replace("7 + @Wits", "7 + @Guard"), "State › Guard: This goes round in a loop"),
        (LANTERNS.replace("1d8 + @Wits", "300d100kh150 +"), "State › Flare: "),
        ("#" * 200_001, "at most 200,000 characters"),
    ],
    ids=range(5),
)
def test_a_definition_with_a_mistake_is_refused_with_its_place(custom_files, text, words):
    with pytest.raises(Refusal, match=f"cannot be imported.*{words}"):
        imported_with(custom_files, "game_definitions", with_text(text))


def test_a_second_definition_is_refused(custom_files):
    with pytest.raises(Refusal, match="game_definitions"):
        imported_with(custom_files, "game_definitions", lambda lines: [*lines, lines[0] | {"id": "other"}])


def test_a_game_with_fixed_rules_takes_no_definition(files, custom_files):
    with pytest.raises(Refusal, match="fixed rules"):
        imported_with(files, "game_definitions", lambda _: lines_of(custom_files, "game_definitions"))


@pytest.mark.parametrize("name", ["game_definitions", "damage_offers", "characters"])
def test_an_odd_value_is_refused_or_harmless(custom_files, name):
    def odd(lines, chance):
        with_an_odd_value(lines[0]["sheet"] if name == "characters" else lines[0], chance)
        return lines

    refused = 0
    for seed in range(15):
        try:
            imported_with(custom_files, name, lambda lines: odd(lines, random.Random(seed)), seed)  # noqa: B023
        except Refusal:
            refused += 1
    assert refused


@pytest.mark.parametrize("purpose", ["", "shock"])
@pytest.mark.parametrize("game", ["files", "custom_files"])
def test_a_request_with_picks_that_the_game_lacks_can_be_answered(request, game, purpose):
    odd = {"picks": {"modifier": "1e9", "edge": "-", "difficulty": "x", "nothing": "1"}, "purpose": purpose}
    table = imported_with(request.getfixturevalue(game), "asks", lambda lines: [lines[0] | odd])
    gm = next(iter(table.seats.values()))
    (ask,) = table_view(table, gm)["asks"]
    assert ask["terms"] == []
    tx = Transaction(table, scripted_world(lambda sides: 1))
    answer = {"id": "1", "type": "answer_ask", "ask": ask["id"], "character": ask["character"]}
    run(COMMAND.validate_python(answer), tx, gm)
    assert table_view(tx.table, gm)["asks"] == []
