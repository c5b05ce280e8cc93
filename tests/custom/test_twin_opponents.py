"""Two tables whose opponent has other values send a player the same bytes, so long as the same things happen."""

import random
import re
from dataclasses import replace

import pytest

from app.engine import Transaction
from app.engine.run import run
from app.rules import Refusal
from tests.custom.games import CustomTable
from tests.support.sitting import COMMAND


def table_with(wits):
    table = CustomTable()
    table.add("Ann", "Robin")
    table.add_opponents("Wolf")
    table.do("Gwen", "set_exposure", character="Wolf", exposure="shown")
    for field, value in (("wits", wits), ("might", wits), ("coins", 7 * wits), ("resolve", wits), ("home", "x" * wits)):
        table.edit("Wolf", field, value)
    table.edit("Wolf", "weapons", f"1d{2 * wits}", key="Fists", part="harm")
    table.do("Gwen", "add_to_sheet", character="Wolf", field="skills", key=f"Skill {wits}")
    return table


def heard_by_ann(table):
    """Real ids are random. These count, so they are numbered again."""
    ids, sheets = {}, [table.sheet("Ann", name) for name in ("Wolf", "Robin")]
    text = str([table.view("Ann"), table.log("Ann"), sheets])
    return re.sub(r"\bid\d+", lambda found: ids.setdefault(found[0], f"#{len(ids)}"), text)


def tried_by_ann(table, kind, **fields):
    """Her preview and answer, or the refusal."""
    chance = random.Random(0)
    tx = Transaction(table.table, replace(table.world, dice=lambda sides: chance.randint(1, sides)))
    try:
        run(COMMAND.validate_python({"id": "try", "type": kind, **fields}), tx, table.seat("Ann"))
    except Refusal as refusal:
        return repr(refusal)
    return tx.preview, tx.preview_reasons and tx.preview_reasons(), tx.answer


@pytest.mark.parametrize(
    "play",
    [
        lambda table, wits: table.press("Wolf", "act", 6 - wits, 3, item="wits"),
        lambda table, wits: table.press("Wolf", "push", *[wits] * wits, visibility="gm"),
        lambda table, wits: table.press("Wolf", "bribe", 1, wits),
        lambda table, wits: table.press("Wolf", "flare", 5 - wits, targets=["Robin"]),
        lambda table, wits: table.press("Wolf", "strike", 1, item="Fists", targets=["Robin"], visibility="gm"),
        lambda table, wits: table.press("Robin", "flare", wits, targets=["Wolf"], visibility="blind", who="Ann"),
        lambda table, wits: table.do("Gwen", "start_encounter", (1, 6 - wits), characters=["Robin", "Wolf"]),
        lambda table, wits: table.do("Gwen", "ask_for_roll", characters=["Wolf"], stat="Wits"),
        lambda table, wits: table.do("Gwen", "roll", (5 - wits,), character="Wolf", expression="1d6 + @Wits"),
        lambda table, wits: table.do("Gwen", "adjust_meter", character="Wolf", meter="resolve", by=-wits),
        lambda table, wits: table.do("Gwen", "rest", characters=["Robin", "Wolf"], hours=8),
        lambda table, wits: table.do("Gwen", "load_game", starting_point="blank"),
    ],
)
def test_what_is_played_shows_none_of_an_opponents_values(play):
    heard = []
    for wits in (1, 3):
        play(table := table_with(wits), wits)
        heard.append(heard_by_ann(table))
    assert heard[0] == heard[1]


def test_nor_does_a_preview_or_a_refusal():
    def tries(table):
        robin, wolf = table.ids["Robin"], table.ids["Wolf"]
        yield tried_by_ann(table, "custom_roll", character=robin, roll="flare", targets=[wolf])
        yield tried_by_ann(table, "roll", character=wolf, expression="1/(@Wits-1)")
        for row in ("Skill 1", "Skill 3"):
            yield tried_by_ann(table, "custom_roll", character=wolf, roll="try", item=row)
            yield tried_by_ann(table, "check", character=wolf, stat=row)
            yield tried_by_ann(table, "add_to_sheet", character=wolf, field="skills", key=row)

    assert list(tries(table_with(1))) == list(tries(table_with(3)))


@pytest.mark.parametrize("typed", [False, True])
def test_a_pool_of_no_dice_looks_like_any_other(typed):
    heard, pool = [], "(@Wits - 1)d6cs>=6"
    for wits in (1, 3):
        table, faces = table_with(wits), [1] * (wits - 1)
        table.add_part(table.game.sections[0].id, name="Maul", kind="roll", formula=pool)
        fields = {"expression": pool} if typed else {"roll": "maul"}
        table.do("Gwen", "roll" if typed else "custom_roll", faces, character="Wolf", **fields)
        heard.append(heard_by_ann(table))
    assert heard[0] == heard[1]


@pytest.mark.parametrize(("formula", "faces", "total"), [("1d6 + @Wits", [4], 7), ("@Wits", [], None)])
def test_players_get_the_total_of_a_button_unless_it_is_a_value(formula, faces, total):
    table = table_with(3)
    table.add_part(table.game.sections[0].id, name="Maul", kind="roll", formula=f"{formula} + @Modifier")
    assert table.press("Wolf", "maul", *faces, picks={"modifier": 0})["pieces"]
    entry = table.log("Ann")[0]
    assert (entry["kind"], entry["cards"][0]["total"], entry["cards"][0]["pieces"]) == ("roll", total, [])
