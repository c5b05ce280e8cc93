"""Changing a game in mid-campaign, and the mistakes that are refused."""

import pytest

from app.rules import Forbidden, Refusal
from app.systems import SYSTEMS
from app.systems.custom import game_file
from tests.custom.games import LANTERNS
from tests.support.sitting import Sitting


def test_a_renamed_field_keeps_its_values_and_every_formula_follows(table):
    table.edit("Robin", "might", 4)
    table.edit("Robin", "weapons", "1d6 + @Might", key="Fists", part="harm")
    table.change("might", name="Raw power")
    rules = table.table.system.sheet.rules
    assert rules.fields["health"].maximum == "8 + 2 * @{Raw power}"
    assert table.game.distances.move == "20 + 5 * @{Raw power}"
    assert table.fields("Robin")["weapons"]["rows"][0]["cells"][0] == "1d6 + @{Raw power}"
    assert table.press("Robin", "strike", 1, item="Fists")["total"] == 9


def test_renamed_lists_columns_and_asks_are_followed_too(table):
    columns = [column.model_dump() for column in table.table.system.sheet.rules.fields["weapons"].columns]
    columns[0]["name"], columns[1]["name"] = "Hurt", "Bulk"
    table.change("weapons", name="Arms", columns=columns)
    table.change("modifier", name="Bonus")
    rules = table.table.system.sheet.rules
    assert rules.fields["load"].formula == "@{Arms Bulk} + floor(@Coins / 10)"
    assert rules.rolls["strike"].formula == "@Hurt + @Might"
    assert rules.rolls["act"].formula == "@Edge + @This + @Bonus"


def test_a_removed_field_comes_back_with_its_values_though_its_name_was_taken(table):
    table.edit("Robin", "home", "Sherwood")
    table.do("Gwen", "remove_from_game", part="home")
    assert "home" not in table.fields("Robin")
    newer = table.add_part("past", name="Home", kind="text")
    assert table.fields("Robin")[newer]["value"] == ""
    table.do("Gwen", "restore_to_game", part="home")
    assert [table.fields("Robin")["home"][key] for key in ("name", "value")] == ["Home 2", "Sherwood"]


def test_a_removed_formula_follows_a_change_of_name(table):
    table.do("Gwen", "remove_from_game", part="guard")
    table.change("wits", name="Cunning")
    table.do("Gwen", "restore_to_game", part="guard")
    assert table.fields("Robin")["guard"]["formula"] == "7 + @Cunning + @Calling"


def test_narrower_limits_leave_what_is_on_a_sheet(table):
    table.edit("Robin", "wits", 5)
    table.edit("Robin", "strain", 3)
    table.change("wits", maximum=2)
    table.change("strain", count=1)
    table.edit("Robin", "home", "Sherwood")
    assert (table.values("Robin")["Wits"], table.values("Robin")["Strain"]) == (5, 1)
    table.change("strain", count=5)
    assert table.values("Robin")["Strain"] == 3


def test_another_game_and_back_again_loses_nothing(table):
    table.edit("Robin", "might", 4)
    table.edit("Robin", "health", 5)
    before = table.fields("Robin")
    table.do("Gwen", "load_game", starting_point="blank", confirm=True)
    assert [each.field.id for each in table.game.removed] == ["might"]
    table.do("Gwen", "load_game", text=LANTERNS)
    assert table.fields("Robin") == before
    assert table.game.removed == ()


def test_undo_and_redo_cover_each_change_back_to_no_set_up(table):
    games = [table.game]
    for kind, fields in (
        ("edit_game", {"part": "might", "values": {"name": "Brawn"}}),
        ("move_in_game", {"part": "coins", "to": "kit", "before": "weapons"}),
        ("remove_from_game", {"part": "oath"}),
    ):
        table.do("Gwen", kind, **fields)
        games.append(table.game)
    assert table.game.sections[2].fields[0].name == "Coins"
    for game in reversed(games[:-1]):
        table.do("Gwen", "undo")
        assert table.game == game
        assert type(table.character("Robin").sheet) is table.table.system.sheet
    table.do("Gwen", "redo")
    assert table.values("Robin")["Brawn"] == 1
    for _step in range(4):
        table.do("Gwen", "undo")
    assert table.game.name == "Any game"


@pytest.mark.parametrize(
    ("part", "values", "key", "words"),
    [
        (
            "guard",
            {"formula": "7 + @Witz"},
            "formula",
            "State › Guard: The sheet has no value called “Witz”. Did you mean @Wits?",
        ),
        ("guard", {"formula": "7 + @Guard"}, "formula", "State › Guard: This goes round in a loop: Guard → Guard."),
        ("health", {"maximum": "@Health + 1"}, "maximum", "loop: Health → Health"),
        ("health", {"maximum": "1d6"}, "maximum", "State › Health: This must come to one number"),
        ("guard", {"formula": "7 + @Wits bonus"}, "formula", "“bonus” is neither dice notation nor part of a name"),
        ("guard", {"formula": "7 + @Modifier"}, "formula", "no value called “Modifier”"),
        ("guard", {"formula": "__import__('os')"}, "formula", "State › Guard: "),
        ("flare", {"formula": "1d8 +"}, "formula", "State › Flare: A number or dice must follow"),
        ("act", {"formula": "300d100kh150 + @This"}, "formula", "past the limit on work"),
        ("act", {"outcomes": [{"name": "Hit", "at_least": "@Nope"}]}, "outcomes.0.at_least", "Traits › Act › Hit: "),
        ("act", {"outcomes": [{"name": "Hit", "test": "passed"}]}, "formula", "the formula must be one"),
        (
            "act",
            {"outcomes": [{"name": "Hit", "times": 0}]},
            "outcomes.0.times",
            "Traits › Act › Hit: The number of dice",
        ),
        ("flare", {"spend": "Home"}, "spend", "no meter, number or row of boxes"),
        ("wits", {"name": "might"}, "name", "The name “might” is taken."),
        ("wits", {"name": "Health max"}, "name", "is taken"),
        ("wits", {"default": 9}, "default", "between the minimum and the maximum"),
        ("wits", {"colour": "red"}, "colour", "Traits › Wits: “colour” is not a known field."),
        ("wits", {"kind": "text"}, "kind", "cannot be changed"),
        ("turns", {"formula": "1d6 + @Speed"}, "formula", "Turn order: "),
    ],
)
def test_a_mistake_is_refused_with_its_place(table, part, values, key, words):
    with pytest.raises(Refusal) as refusal:
        table.change(part, **values)
    assert words in str(refusal.value)
    assert refusal.value.field == key


def test_a_longer_loop_is_spelt_out(table):
    table.change("load", formula="@Guard")
    with pytest.raises(Refusal, match=r"Guard → Load → Guard|Load → Guard → Load"):
        table.change("guard", formula="@Load")


def test_a_formula_that_fails_only_on_some_sheets_says_so_there(table):
    table.change("guard", formula="12 / @Wits")
    assert table.fields("Robin")["guard"]["problem"] == "That roll divides by zero."
    table.edit("Robin", "wits", 2)
    assert table.fields("Robin")["guard"]["usual"] == 6


def test_a_field_in_use_is_not_removed(table):
    with pytest.raises(Refusal, match="Oil is still used by: State › Flare"):
        table.do("Gwen", "remove_from_game", part="oil")


def test_a_written_game_reads_back_the_same(table):
    assert game_file.read(game_file.shared(table.game)) == table.game


def test_only_a_gm_changes_a_game_and_only_one_of_their_own(table):
    with pytest.raises(Forbidden):
        table.do("Ann", "remove_from_game", part="oath")
    with pytest.raises(Refusal, match="Fast RPG has fixed rules"):
        Sitting(SYSTEMS["fast"]).do("Gwen", "load_game", text=LANTERNS)


def test_a_renamed_starting_row_keeps_what_sheets_have_for_it(table):
    def rename(name, formerly):
        table.change("skills", rows=[{"name": name, "formerly": formerly, "values": {"rating": 45}}])
        return [(row["name"], row["cells"]) for row in table.fields("Robin")["skills"]["rows"]]

    table.edit("Robin", "skills", 70, key="Spot", part="rating")
    assert rename("Notice", "Spot") == [("Notice", [70])]
    assert rename("Look", "Spot\nNotice") == [("Look", [70])]
    table.edit("Robin", "skills", 75, key="Look", part="rating")
    with pytest.raises(Refusal, match="Spot is now called Look"):
        table.do("Ann", "add_to_sheet", character="Robin", field="skills", key="Spot")
    assert rename("Spot", "Spot\nNotice\nLook") == [("Spot", [75])]


def test_a_field_whose_id_goes_to_another_kind_can_still_come_back(table):
    table.edit("Robin", "home", "Sherwood")
    table.do("Gwen", "load_game", text=LANTERNS.replace('"Home", kind = "text"', '"Home", kind = "number"'))
    with pytest.raises(Refusal, match="cannot come back while Home has its id"):
        table.do("Gwen", "restore_to_game", part="home")
    table.do("Gwen", "remove_from_game", part="home")
    table.do("Gwen", "restore_to_game", part="home", kind="text")
    assert table.fields("Robin")["home"]["value"] == "Sherwood"


@pytest.mark.parametrize(("kind", "cell"), [("dice", "70"), ("text", "70"), ("number", 70)])
def test_a_column_of_another_kind_shows_what_was_typed(table, kind, cell):
    table.do("Gwen", "remove_from_game", part="try")
    table.edit("Robin", "skills", 70, key="Spot", part="rating")
    table.change("skills", columns=[{"id": "rating", "name": "Rating", "kind": kind}])
    assert table.fields("Robin")["skills"]["rows"][0]["cells"] == [cell]


@pytest.mark.parametrize(
    ("part", "formula"), [("push", "(@Strain - 1)d6kh1"), ("push", "(@Wits - 9)d6"), ("guard", "floor(12 / @Strain)")]
)
def test_a_formula_that_fails_on_a_blank_sheet_can_be_saved(table, part, formula):
    table.change(part, formula=formula)
    assert formula in game_file.written(table.game)


def test_removed_fields_make_room_for_new_ones(table, monkeypatch):
    table.do("Gwen", "remove_from_game", part="oath")
    monkeypatch.setattr(game_file, "MAX_LENGTH", len(game_file.written(table.game)))
    table.add_part("past", name="Kin", kind="text")
    assert table.game.removed == ()


def test_adding_a_section_with_fields_answers_the_sections_id(table):
    assert table.add_part("sections", name="Magic", fields=[{"name": "Mana", "kind": "number"}]) == "magic"


def test_a_number_typed_in_another_game_leaves_the_dice_that_it_could_not_show(table):
    table.edit("Robin", "weapons", "1d8+1", key="Fists", part="harm")
    columns = [{"id": "harm", "name": "Harm", "kind": "number"}, {"id": "weight", "name": "Weight"}]
    table.change("weapons", columns=columns, rows=[{"name": "Fists"}])
    table.edit("Robin", "weapons", 55, key="Fists", part="harm", was=0)
    assert table.fields("Robin")["weapons"]["rows"][0]["cells"][0] == 55
    table.do("Gwen", "load_game", text=LANTERNS)
    assert table.fields("Robin")["weapons"]["rows"][0]["cells"][0] == "1d8+1"
    table.edit("Robin", "weapons", "2d4", key="Fists", part="harm", was="1d8+1")
    assert table.press("Robin", "strike", 1, 1, item="Fists")["total"] == 3


def test_a_renamed_row_takes_a_guarded_edit_and_outlasts_an_older_file(table):
    table.edit("Robin", "skills", 70, key="Spot", part="rating")
    table.change("skills", rows=[{"name": "Notice", "formerly": ["Spot"]}])
    table.edit("Robin", "skills", 75, key="Notice", part="rating", was="70")
    table.do("Gwen", "load_game", text=LANTERNS)
    rows = table.fields("Robin")["skills"]["rows"]
    assert [(row["name"], row["cells"]) for row in rows] == [("Spot", [75]), ("Climb", [20])]


def test_a_roll_comes_back_only_after_its_list(table):
    for part in ("try", "skills"):
        table.do("Gwen", "remove_from_game", part=part)
    with pytest.raises(Refusal, match="Bring back Skills first"):
        table.do("Gwen", "restore_to_game", part="try")
