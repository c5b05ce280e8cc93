"""Roll buttons, with scripted dice."""

import pytest

from app.rules import Refusal


@pytest.mark.parametrize(
    ("dice", "verdict"), [((5, 4), "Clean"), ((4, 4), "Messy"), ((3, 3), "Messy"), ((2, 3), "Trouble")]
)
def test_the_first_band_that_the_total_is_in_names_the_outcome(table, dice, verdict):
    card = table.press("Robin", "act", *dice, item="might", who="Ann")
    assert (card["title"], card["total"], card["verdict"]) == ("Might: Act", sum(dice) + 1, verdict)


def test_a_button_shows_the_chance_of_each_outcome(table):
    (button,) = table.fields("Robin")["might"]["buttons"]
    assert button["outcomes"] == (
        ("Clean", "success", 10 / 36),
        ("Messy", "success", 16 / 36),
        ("Trouble", "failure", 10 / 36),
    )
    assert button["success"] == 26 / 36


def test_what_is_asked_for_goes_into_the_roll_and_onto_its_card(table):
    card = table.press("Robin", "act", 1, 6, 5, item="wits", picks={"edge": "good", "modifier": -2})
    assert (card["total"], card["reasons"]) == (9, ["Modifier -2", "Good"])
    with pytest.raises(Refusal, match="Modifier is a whole number from -5 to 5"):
        table.press("Robin", "act", item="wits", picks={"modifier": "6"})


@pytest.mark.parametrize(("face", "verdict"), [(9, "Superb"), (10, "Success"), (45, "Success"), (46, "Failure")])
def test_a_test_that_meets_no_named_outcome_succeeds_or_fails(table, face, verdict):
    assert table.press("Robin", "try", face, item="Spot")["verdict"] == verdict


@pytest.mark.parametrize(("wits", "dice", "total"), [(2, (2, 5), 5), (0, (2, 5), 2), (-1, (6, 3), 3)])
def test_a_pool_of_no_dice_has_a_roll_of_its_own(table, wits, dice, total):
    table.edit("Robin", "wits", wits)
    assert table.press("Robin", "push", *dice)["total"] == total


@pytest.mark.parametrize(
    ("roll", "dice", "name", "left", "times"),
    [("flare", (3,), "Oil", 0, 3), ("push", (1, 1), "Strain", 2, 1), ("bribe", (1, 1), "Coins", 0, 2)],
)
def test_a_roll_is_paid_for_until_there_is_too_little(table, roll, dice, name, left, times):
    for _time in range(times):
        table.press("Robin", roll, *dice, who="Ann")
    assert table.values("Robin")[name] == left
    with pytest.raises(Refusal, match=f"too little {name}"):
        table.press("Robin", roll, who="Ann")
    table.do("Gwen", "undo")
    assert table.values("Robin")[name] != left


def test_a_total_is_offered_as_damage_and_not_dealt(table):
    table.do("Gwen", "set_exposure", character="Wolf", exposure="shown")
    card = table.press("Robin", "strike", 2, item="Fists", targets=["Wolf"], who="Ann")
    assert card["title"] == "Fists: Strike at Wolf"
    assert table.offers() == [(table.ids["Wolf"], "health", 3)]
    assert table.meters("Wolf")["health"] == 10


def test_players_get_an_opponents_outcome_without_its_numbers(table):
    table.do("Gwen", "set_exposure", character="Wolf", exposure="shown")
    table.press("Wolf", "act", 6, 6, item="might")
    (card,) = table.log("Ann")[0]["cards"]
    assert (card["verdict"], card["total"], card["pieces"]) == ("Clean", None, [])


def test_a_blind_roll_shows_its_roller_nothing(table):
    answer = table.do("Ann", "custom_roll", (6, 6), character="Robin", roll="act", item="might", visibility="blind")
    assert "total" not in answer
    assert "Clean" not in str(table.log("Ann"))


def test_the_gm_asks_for_a_button_by_its_name_and_settles_its_modifier(table):
    table.do("Gwen", "ask_for_roll", characters=["Robin"], stat="Might", picks={"modifier": "1"})
    (ask,) = table.view("Ann")["asks"]
    assert (ask["terms"], ask["chance"]) == (["Modifier 1"], 30 / 36)
    assert table.do("Ann", "answer_ask", (3, 3), ask=ask["id"], character="Robin")["total"] == 8


def test_a_request_outlasts_the_removal_of_what_it_settled(table):
    table.do("Gwen", "ask_for_roll", characters=["Robin"], stat="Might", picks={"modifier": "1"})
    table.change("act", formula="2d6 + @This")
    table.do("Gwen", "remove_from_game", part="modifier")
    (ask,) = table.view("Ann")["asks"]
    assert table.do("Ann", "answer_ask", (3, 3), ask=ask["id"], character="Robin")["total"] == 7


def test_an_amendment_keeps_the_dice(table):
    table.press("Robin", "act", 4, 4, item="might")
    table.do("Gwen", "amend_roll", entry=table.last_roll()["id"], picks={"modifier": "1"})
    assert table.last_roll()["cards"][0]["verdict"] == "Clean"


def test_a_sheet_stops_working_out_chances_past_its_limit_and_the_buttons_still_roll(table, monkeypatch):
    for module in ("values", "buttons", "cached_readings"):
        monkeypatch.setattr(f"app.systems.custom.{module}.MAX_STEPS", 1)
    # A game of its own, so that no other test meets these readings in the cache.
    table.change("game", name="Little work")
    fields = table.fields("Robin")
    assert fields["might"]["buttons"][0]["success"] == 26 / 36
    assert all("too many large rolls" in fields[key]["buttons"][0]["problem"] for key in ("wits", "flare"))
    assert table.press("Robin", "act", 4, 4, item="wits")["verdict"] == "Messy"


def test_a_row_that_a_player_adds_changes_no_other_buttons_label(table):
    before = set(table.character("Robin").sheet.stats)
    for name in ("Spot", "Flare", "W" * 60):
        table.do("Ann", "add_to_sheet", character="Robin", field="weapons", key=name)
    assert set(table.character("Robin").sheet.stats) == before | {"Spot: Strike", "Flare: Strike", "W" * 60}


@pytest.mark.parametrize(("face", "verdict"), [(1, "Failure"), (11, "Failure"), (12, "Success")])
def test_a_test_in_place_of_no_dice_is_passed_or_failed_whatever_the_pools_bands(table, face, verdict):
    outcomes = [{"name": "Hit", "tone": "success", "at_least": 1}, {"name": "Miss", "tone": "failure"}]
    table.change("push", formula="(@Wits)d6cs>=6", if_no_dice="1d12 >= 12", outcomes=outcomes)
    card = table.press("Robin", "push", face)
    assert (card["verdict"], table.fields("Robin")["push"]["buttons"][0]["success"]) == (verdict, 1 / 12)


def test_the_gm_is_told_when_a_player_takes_less_damage_than_was_offered(table):
    table.do("Gwen", "set_exposure", character="Wolf", exposure="shown")
    table.press("Wolf", "strike", 2, item="Fists", targets=["Robin"])
    (offer,) = table.view("Ann")["damage_offers"][0]["targets"]
    table.do("Ann", "deal_damage", offers=[offer["offer"]], points=0)
    assert table.log("Gwen")[0]["text"] == "Ann dealt 0 of the 3 damage to Robin (Wolf, Fists: Strike)."


@pytest.mark.parametrize("typed", ["d4", "1d4", "d4!"])
def test_a_formula_can_explode_a_sheets_die(table, typed):
    table.change("bribe", formula="@Luck die! >= 5")
    table.edit("Robin", "luck_die", typed)
    assert table.fields("Robin")["bribe"]["buttons"][0]["success"] == pytest.approx(1 / 4)
    assert table.press("Robin", "bribe", 4, 2)["total"] == 6


def test_a_button_spends_nothing_that_its_sheet_lacks(table):
    assert [table.fields(name)["flare"]["buttons"][0]["spends"] for name in ("Robin", "Wolf")] == ["Oil", None]
