"""What the editor refuses, asks or points out, so that a GM's change does no harm unnoticed."""

import pytest

from app.features.game_editor import notes, preview
from app.rules import Refusal, Stale
from app.systems.custom import changes
from tests.custom.games import LANTERNS


def noted(table, part, *changed):
    return {note.key: note.text for note in notes.on(table.table.system.sheet.rules, part, changed)}


def test_a_save_over_a_newer_value_is_refused(table):
    def save(was, **values):
        table.do("Gwen", "edit_game", part="calling", values=values, was=was)

    was = changes.values_of(table.game, "calling")
    shield, plate = ([*was["options"], {"name": name}] for name in ("Shield", "Plate"))
    save(was, options=shield)
    with pytest.raises(Stale) as refused:
        save(was, options=plate)
    assert refused.value.field == "options"
    # Another key, the same change again, and a further change by the one who saved, whose option has no id yet.
    save(was | {"hint": None}, name="Trade", hint="Pick one.")
    save(was, options=shield)
    save({"options": shield}, options=plate)
    assert changes.values_of(table.game, "calling")["options"][-1]["name"] == "Plate"


def test_an_option_that_is_called_after_its_field_follows_its_name(table):
    options = [("Might", "@Might"), ("Wits", "@Wits + 1"), ("Purse", "@Coins"), ("Guard", "@Guard"), ("Ward", "1")]
    ask = table.add_part("asks", name="Trait", kind="choice", options=[{"name": n, "value": v} for n, v in options])
    for part, name in (("might", "Brawn"), ("wits", "Mind"), ("coins", "Gold"), ("guard", "Ward")):
        table.change(part, name=name)
    names = [option["name"] for option in changes.values_of(table.game, ask)["options"]]
    assert names == ["Brawn", "Wits", "Purse", "Guard", "Ward"]


@pytest.mark.parametrize("place", [{"field": "luck_die"}, {"field": "weapons", "key": "Fists", "part": "harm"}])
def test_removing_what_a_sheets_dice_name_asks_first(table, place):
    table.edit("Robin", value="2d6+@Resolve", **place)
    with pytest.raises(Refusal, match=r"changed: Robin\.$") as asked:
        table.do("Gwen", "remove_from_game", part="resolve")
    assert asked.value.remedy == "confirm"
    table.do("Gwen", "remove_from_game", part="resolve", confirm=True)
    table.do("Gwen", "remove_from_game", part="oath")
    assert len(table.game.removed) == 2


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("edit_game", {"part": "health", "values": {"maximum": 5}}),
        ("edit_game", {"part": "might", "values": {"default": -2}}),
        ("load_game", {"text": LANTERNS.replace("8 + 2 * @Might", "5")}),
    ],
)
def test_a_change_that_puts_someone_down_asks_first(table, kind, change):
    table.edit("Robin", "health", 3)
    with pytest.raises(Refusal, match=r"puts down: Robin\.$") as asked:
        table.do("Gwen", kind, **change)
    assert asked.value.remedy == "confirm"
    table.do("Gwen", kind, **change, confirm=True)
    assert table.character("Robin").sheet.depleted
    table.change("health", maximum=2)


@pytest.mark.parametrize(
    ("conditions", "is_covered"),
    [
        ([{"at_least": 1}, {"at_least": 3}], True),
        ([{"at_least": 3}, {"at_least": 1}], False),
        ([{}, {"alike": 2}], True),
        ([{"at_least": 7}, {"at_most": 6}, {}], True),
        ([{"at_least": 8}, {"at_most": 6}, {}], False),
        ([{"alike": 2}, {"alike": 3}], True),
        ([{"alike": 2}, {"at_least": 3}], False),
        ([{"face": 6}, {"face": 6, "times": 2}], False),
        ([{"test": "passed"}, {"test": "failed"}, {"face": 1}], True),
        ([{"test": "passed"}, {"face": 1}], False),
        ([{"at_least": "@Wits"}, {"at_least": 3}], False),
        ([{"at_least": 5, "at_most": 4}], True),
    ],
)
def test_an_outcome_that_can_never_happen_is_pointed_out(table, conditions, is_covered):
    table.change("flare", formula="3d6 >= 9", outcomes=[{"name": f"No. {n}", **c} for n, c in enumerate(conditions)])
    assert list(noted(table, "flare")) == ([f"outcomes.{len(conditions) - 1}.name"] if is_covered else [])


def test_a_band_that_is_never_used_is_pointed_out_where_the_form_has_it(table):
    table.change("distances", bands=[{"name": "Far"}, {"name": "Away"}, {"name": "Near", "up_to": 5}])
    assert list(noted(table, "distances", "bands")) == ["bands.1.name"]
    assert list(noted(table, "distances")) == ["bands.2.name"]


def test_a_formula_that_names_what_opponents_lack_says_so(table):
    assert noted(table, "guard") == {"formula": "Not on opponents’ sheets, so they use the usual value: Calling."}
    assert not noted(table, "distances")
    table.change("might", sheets="heroes")
    assert list(noted(table, "distances")) == ["move"]
    table.change("guard", sheets="heroes")
    assert not noted(table, "guard")


def test_a_roll_shows_its_chances_with_dice_and_with_none(table):
    table.edit("Robin", "wits", 1)
    shown = preview.results(table.character("Robin").sheet, "push")
    assert shown["buttons"][0]["spread"] == "1 to 6, average 3.5"
    assert shown["no_dice"]["spread"] == "1 to 6, average 2.53"


def test_an_unknown_kind_is_told_the_kinds(table):
    with pytest.raises(Refusal, match=r"State › Guard: .* “formula” for a value that is worked out"):
        table.do("Gwen", "load_game", text=LANTERNS.replace('kind = "formula"', 'kind = "worked out"'))
