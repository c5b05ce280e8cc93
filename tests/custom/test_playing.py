"""What a defined game shows in play: chances in words, asked-for rolls, cards, tokens and the desk's tools."""

from fractions import Fraction

import pytest

from app import dice
from app.features.desk.views import amendment_view
from app.features.saved_rolls.again import again
from app.i18n import LANGUAGES
from app.rules import percent
from tests.custom.games import CustomTable


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        *((0, "0%"), (1, "100%"), (5 / 12, "41.7%"), (0.9975, "99.75%"), (1 / 7776, "0.01%")),
        *((1 - 1 / 7776, "99.99%"), (1e-6, "0.0001%"), (1e-12, "<0.0001%"), (1 - 1e-15, ">99.9999%")),
    ],
)
def test_only_what_is_certain_reads_as_certain(chance, text):
    assert percent(chance) == text
    assert LANGUAGES["de"].words(percent(chance)) == text.replace(".", ",").replace("%", "\N{NO-BREAK SPACE}%")


def test_a_chance_too_near_to_certain_for_a_float_is_not_certain(table):
    assert float(1 - Fraction(1, 6**30)) == 1
    table.change("bribe", formula="30d6 >= 31")
    table.do("Gwen", "ask_for_roll", characters=["Robin"], stat="Bribe")
    assert table.view("Ann")["asks"][0]["outcomes"] == ["Success >99.9999%", "Failure <0.0001%"]


@pytest.mark.parametrize(
    ("stat", "picks", "outcomes"),
    [
        ("Might", {"modifier": "-1"}, ["Clean 16.7%", "Messy 41.7%", "Trouble 41.7%"]),
        ("Flare", {}, ["1 to 8, average 4.5"]),
    ],
)
def test_an_asked_for_roll_shows_every_outcome(table, stat, picks, outcomes):
    table.do("Gwen", "ask_for_roll", characters=["Robin"], stat=stat, picks=picks)
    assert table.view("Ann")["asks"][0]["outcomes"] == outcomes


def test_a_card_names_the_value_that_was_rolled(table):
    card = table.press("Robin", "act/might", 3, 4)
    assert working_of(card) == "2d6 [Edge] + 1 [Might]"


def offered_again(table):
    return again(table.table, table.seat("Ann"), table.entries[table.last_roll()["id"]], table.world.limits)


def test_a_plain_button_is_saved_with_its_outcomes_and_what_was_picked(table):
    table.press("Robin", "act/might", 3, 4, who="Ann", picks={"modifier": 2})
    command = dict(offered_again(table)["command"])
    assert command.pop("type") == "check"
    table.do("Ann", "save_roll", name="Heave", **command)
    table.do("Ann", "check", (3, 4), **command)
    assert table.last_roll()["cards"][0]["verdict"] == "Clean"


def test_of_a_button_that_spends_or_damages_only_the_dice_are_offered_again(table):
    table.press("Robin", "strike/Fists", 1, who="Ann")
    offered = offered_again(table)
    assert (offered["dice_only"], offered["command"]["expression"]) == (True, "1d2 [Harm] + 1 [Might]")


@pytest.mark.parametrize(
    ("key", "faces", "asks", "targets"), [("act/wits", (1, 2), ["modifier", "edge"], None), ("flare", (1,), [], [])]
)
def test_an_amendment_offers_only_what_the_button_uses(table, key, faces, asks, targets):
    table.press("Robin", key, *faces)
    form = amendment_view(table.table, table.seat("Gwen"), table.entries[table.last_roll()["id"]])
    assert ([choice["id"] for choice in form["choices"]], form["targets"]) == (asks, targets)


def test_a_token_gets_a_bar_for_each_of_its_meters_and_knows_the_vital_ones(table):
    meters = table.sheet("Ann", "Robin")["meters"]
    assert [(m["id"], m["vital"], m["bar"]) for m in meters] == [("health", True, True), ("oil", False, True)]


def test_the_desk_has_only_the_tools_that_the_game_has_rules_for():
    table = CustomTable()
    assert [tool for tool, has in table.view("Gwen")["system_has"].items() if has] == ["rests"]
    table.change("health", rests=False)
    table.change("strain", rests=False)
    assert not any(table.view("Gwen")["system_has"].values())


def working_of(card):
    return dice.working(dice.Piece(piece["text"]) for piece in card["pieces"])


@pytest.mark.parametrize(
    ("formula", "working"),
    [
        ("@Harm + @Modifier", "1d4 + 1 [Brawn]"),
        ("max(@Harm, 0)", "max(1d4 + 1 [Brawn], 0)"),
        ("(@Brawn + @Modifier)d6", "(1 [Brawn])d6"),
        ("2 * @Harm", "2 * (1d4 + 1 [Brawn]) [Harm]"),
        ("9 - @Harm + @Modifier * 2", "9 - (1d4 + 1 [Brawn]) [Harm] + 0 [Modifier] * 2"),
    ],
)
def test_a_card_has_present_names_and_only_the_brackets_that_matter(table, formula, working):
    table.edit("Robin", "weapons", "1d4 + @Might", key="Fists", part="harm")
    table.change("might", name="Brawn")
    table.change("strike", formula=formula)
    card = table.press("Robin", "strike/Fists", 3)
    assert working_of(card) == working
    assert dice.roll(working, lambda sides: 3).total == card["total"]


def test_an_answer_that_is_always_asked_for_is_always_named(table):
    assert table.press("Robin", "act/might", 3, 4)["reasons"] == []
    table.change("edge", always=True)
    assert table.press("Robin", "act/might", 3, 4)["reasons"] == [table.game.asks[1].options[0].name]


def test_a_prompt_names_what_its_button_uses_and_spends(table):
    for stat in ("Might", "Flare"):
        table.do("Gwen", "ask_for_roll", characters=["Robin"], stat=stat, picks={"modifier": "2"})
    assert [ask["terms"] for ask in table.view("Ann")["asks"]] == [["Modifier 2"], ["spends Oil"]]


def test_a_prompt_follows_its_buttons_name_and_cannot_be_rolled_without_it(table):
    def prompt():
        [ask] = table.view("Ann")["asks"]
        return ask["stat"], ask["can_roll"]

    table.do("Gwen", "ask_for_roll", characters=["Robin"], stat="Flare")
    table.change("flare", name="Blaze")
    assert prompt() == ("Blaze", True)
    table.do("Gwen", "undo")
    assert prompt() == ("Flare", True)
    table.do("Gwen", "remove_from_game", part="flare")
    assert prompt() == ("Flare", False)
