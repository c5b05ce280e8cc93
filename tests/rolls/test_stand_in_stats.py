"""Asking the party for a stat that only some of them have."""

import pytest

from app.rules import Refusal


def ask(game, *names, **fields):
    skills = game.table.system.sheet.extra_stats
    game.do("Gwen", "add_to_sheet", character=names[0], field=skills, key="Stealth")
    game.do("Gwen", "ask_for_roll", characters=names, **{"stat": "Stealth", **fields})


def answer(game, who, *dice):
    [asked] = game.view(who)["asks"]
    game.do(who, "answer_ask", ask=asked["id"], character=asked["character"], dice=dice)
    return asked, game.last_roll()["cards"][0]


def test_in_fast_rpg_one_who_lacks_it_rolls_with_no_bonus(fast):
    ask(fast, "Robin", "Marian", reason="The guards are near")
    assert answer(fast, "Ann", 4, 4)[0]["stat"] == "Stealth"
    asked, card = answer(fast, "Bob", 4, 4)
    assert (asked["reason"], asked["chance"], card["total"]) == ("In place of Stealth. The guards are near", 15 / 36, 8)


@pytest.mark.parametrize(("die", "face"), [("d100", 55), ("d20", 10)])
def test_in_percentile_no_bonus_is_the_same_chance_on_either_die(percentile, die, face):
    percentile.do("Bob", "edit_character", character="Sparrow", field="die", value=die)
    ask(percentile, "Oda", "Sparrow")
    asked, card = answer(percentile, "Bob", face)
    assert (asked["chance"], card["total"], card["verdict"]) == (0.55, face, "Success")


def test_the_gm_can_pick_a_stat_to_stand_in(percentile):
    ask(percentile, "Oda", "Sparrow", stand_in="Dexterity")
    assert [(asked["stat"], asked["chance"]) for asked in percentile.view("Gwen")["asks"]] == [
        ("Stealth", 0.6),
        ("Dexterity", 0.8),
    ]


@pytest.mark.parametrize("fields", [{"stat": "Stelth"}, {"stand_in": "Stelth"}])
def test_a_stat_that_nobody_has_is_refused(percentile, fields):
    with pytest.raises(Refusal, match="Stelth"):
        ask(percentile, "Oda", "Sparrow", **fields)
