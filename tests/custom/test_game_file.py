"""A game as a file: written to be read, and read as people save it."""

import json
import re
import time
from pathlib import Path

import pytest

from app.rules import Refusal
from app.systems.custom import game_file
from app.systems.custom.definition import Game
from tests.custom.games import LANTERNS, checked_text

HEAD = 'format = "storytable-game"\nversion = 1\nname = "Mine"\n'
MANUAL = (Path(__file__).parents[2] / "docs" / "any-game.md").read_text(encoding="utf-8")


def loaded(text):
    return game_file.read(checked_text(game_file.read(text)))


@pytest.mark.parametrize("text", [LANTERNS, *map(game_file.starting_point, game_file.STARTING_POINTS)], ids=len)
def test_a_written_game_reads_back_the_same_in_one_style(text):
    written = game_file.written(game := game_file.read(text))
    assert game_file.read(written) == game
    assert not re.search(r'^(fields|sections|asks) =|"-?\d+"|\d\.0\b', written, re.MULTILINE)
    assert not re.search(r"\]\]\n(?!name = )", written)


def test_awkward_values_survive_writing(table):
    table.change("game", about='Three """ quotes\\\n[[sections]]\n')
    columns = [{"name": "Kind", "kind": "text", "default": "7"}, {"name": "Value", "kind": "dice", "default": 7}]
    table.add_part("kit", name="Odd", kind="list", columns=columns, rows=[{"name": "1", "values": {"Value": "007"}}])
    table.change("act", outcomes=[{"name": "N" * 40, "at_least": " + ".join(["@Might"] * 12)}, {"name": "Else"}])
    table.do("Gwen", "remove_from_game", part="try")
    assert table.game.about == 'Three """ quotes\\\n[[sections]]\n'
    assert [column.default for column in table.game.sections[2].fields[-1].columns] == ["7", 7]
    assert game_file.read(game_file.written(table.game)) == table.game


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", " \t\n\n").rstrip(),
        lambda text: re.sub(r'^id = ".*"\n| id = "\w+",|, id = "\w+"', "", text, flags=re.MULTILINE),
        lambda text: text.replace('each = "weapons"', 'each = "WEAPONS "').replace("harm =", "Harm ="),
    ],
)
def test_as_people_save_it(saved):
    text = game_file.written(game := game_file.read(LANTERNS))
    assert saved(text) != text
    assert game_file.read(saved(text)) == game


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('name = "Lanterns"', "name = “Lanterns”", "line 3, .*name = “Lanterns” .*straight quotation marks"),
        ('name = "Lanterns"', 'name\xa0= "Lanterns"', "line 3, .*non-breaking space"),
        ('order = "rolled"', "order = rolled", "line 7, .*order = rolled"),
        ('name = "Might"', 'name = "Mighty"', r"State › Health: .*Did you mean @Mighty\?"),
        ("count = 3", "cuont = 3", "State › Strain: “cuont” is not a known field"),
        ('kind = "boxes"', 'kind = "box"', "State › Strain: .*“box”"),
        ('spend = "oil"', 'spend = "Fuel"', "State › Flare: .*“Fuel”"),
        ('id = "wits"', 'id = "might"', "Wits: The id “might” is taken"),
        ("version = 1", "version = 2", "version 2, which is newer"),
    ],
)
def test_a_mistake_is_named_with_its_line_or_place(old, new, message):
    with pytest.raises(Refusal, match=message):
        loaded(game_file.written(game_file.read(LANTERNS)).replace(old, new))


def test_a_field_that_is_renamed_by_hand_keeps_its_values(table):
    table.edit("Robin", "might", 4)
    table.do("Gwen", "load_game", text=game_file.shared(table.game).replace("Might", "Brawn"))
    assert (table.values("Robin")["Brawn"], table.game.removed) == (4, ())


@pytest.mark.parametrize(
    "rest",
    [
        "#" * 200_000,
        "a." * 5_000 + "a = 1",
        "[" + '"a" . ' * 5_000 + "a]",
        "a = " + "[" * 100_000,
        "a = " + "9" * 100_000,
        "[[sections]]\nname = 0x" + "f" * 100_000,
        "[[sections]]\nname = " + "[" * 300 + "]" * 300,
        "[[sections]]\nname='S'\n" * 5_000,
        ("[[sections]]\nname='S'\nfields=[" + "{name='a',kind='text'}," * 500 + "]\n") * 16,
        ("[[sections]]\nname='S'\nfields=[" + "{name='a',kind='roll',formula=1,spend='a'}," * 500 + "]\n") * 9,
    ],
    ids=len,
)
def test_a_hostile_file_is_refused_quickly(rest):
    start = time.process_time()
    with pytest.raises(Refusal):
        loaded(HEAD + rest)
    assert time.process_time() - start < 2


def test_the_manual_has_every_key_and_every_fixed_value():
    schema = Game.model_json_schema()
    keys = {key for model in (schema, *schema["$defs"].values()) for key in model.get("properties", ())}
    fixed = re.findall(r'"(?:enum|const)": (\[.*?\]|"\w+")', json.dumps(schema))
    words = {word for each in fixed for word in re.findall(r"\w+", each)}
    assert {"at_least", "fumble", "boxes"} < keys | words
    assert {word for word in {*keys, *words, "format", "version"} if f"`{word}`" not in MANUAL} == set()


def test_the_manuals_example_is_a_game():
    assert loaded(re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]).sections
