"""Hit points, the level budget and the example characters."""

import pytest

from app.rules import Refusal
from app.systems.fast import FAST


def hero(**aptitudes):
    sheet = FAST.sheet()
    for name, bonus in aptitudes.items():
        sheet = sheet.edited("aptitudes", name, bonus)
    return sheet


def hit_points(sheet):
    return sheet.meter("hp").value, sheet.meter("hp").maximum


def test_a_new_hero_is_level_five_with_eighteen_aptitudes_to_spend_points_on():
    assert hero().level == 5
    assert list(hero().aptitudes.values()) == [0] * 18


@pytest.mark.parametrize("aptitude", FAST.sheet().aptitudes)
def test_a_point_is_two_hit_points_or_four_in_constitution_combat_and_luck(aptitude):
    worth = 4 if aptitude in ("Constitution", "Combat", "Luck") else 2
    assert hit_points(hero(**{aptitude: 3})) == (3 * worth, 3 * worth)


def test_negative_bonuses_subtract_but_leave_one_hit_point():
    assert hit_points(hero(Strength=5, Lore=-1, Luck=-1)) == (4, 4)
    assert hit_points(hero(Combat=-3)) == (1, 1)


def test_custom_aptitudes_count_two_hit_points_and_powers_nothing():
    sheet = hero(Lore=1).edited("custom", "Sailing", 2).edited("powers", "Flight", 9)
    assert hit_points(sheet) == (6, 6)


@pytest.mark.parametrize(("power", "points"), [(1, 1), (2, 1), (3, 2), (6, 3)])
def test_two_power_points_count_as_one_rounded_up(power, points):
    assert hero().edited("powers", "Flight", power).readings({})["points_spent"] == points


def test_an_override_shows_beside_the_formula_and_can_be_taken_off():
    sheet = hero(Combat=2).edited("max_hp", None, 20)
    assert (hit_points(sheet), sheet.readings({})["formula_hp"]) == ((20, 20), 8)
    assert hit_points(sheet.edited("max_hp", None, None)) == (8, 8)


def test_hit_points_go_below_zero_but_never_above_the_maximum():
    sheet = hero(Combat=2)
    assert hit_points(sheet.edited("hp", None, -3)) == (-3, 8)
    with pytest.raises(Refusal, match="8"):
        sheet.edited("hp", None, 9)


@pytest.mark.parametrize(("armour", "stops"), [("none", 0), ("light", 2), ("medium", 4), ("heavy", 6)])
def test_armour_stops_its_figure_and_a_shield_one_more(armour, stops):
    sheet = hero().edited("armour", None, armour)
    assert sheet.readings({})["protection"] == stops
    assert sheet.edited("shield", None, True).readings({})["protection"] == stops + 1


@pytest.mark.parametrize(
    ("name", "level", "formula", "maximum"),
    [("Robin Hood", 9, 26, 26), ("Sherlock Holmes", 14, 30, 34), ("Morgan le Fey", 16, 26, 26)],
)
def test_the_examples_match_the_book(name, level, formula, maximum):
    sheet, summary, _icon = FAST.examples[name]
    assert summary == {"level": level, "max_hp": maximum}
    assert hit_points(sheet) == (maximum, maximum)
    assert (sheet.readings({})["formula_hp"], sheet.readings({})["points_spent"]) == (formula, level)


def test_robin_is_armed_and_morgan_has_five_powers():
    robin = FAST.examples["Robin Hood"].sheet
    assert robin.armour == "light"
    assert {name: (weapon.weight, weapon.band) for name, weapon in robin.weapons.items()} == {
        "Sword": ("medium", "melee"),
        "Bow": ("medium", "short"),
    }
    assert len(FAST.examples["Morgan le Fey"].sheet.powers) == 5


@pytest.mark.parametrize(
    ("field", "key", "value"),
    [
        ("aptitudes", "Juggling", 1),
        ("aptitudes", "Combat", None),
        ("aptitudes", "Combat", "lots"),
        ("aptitudes", "Combat", 10**30),
        ("aptitudes", None, 1),
        ("custom", "combat", 1),
        ("powers", "Luck", 1),
        ("initiative", None, "Juggling"),
        ("armour", None, "mithril"),
        ("level", "Combat", 1),
        ("max_hp", None, 0),
        ("mana", None, 1),
        ("weapons", "fists", {}),
    ],
)
def test_an_edit_that_makes_no_sense_is_refused(field, key, value):
    with pytest.raises(Refusal):
        hero().edited(field, key, value)


def test_the_builder_counts_the_points_and_how_widely_they_are_spread():
    readings = hero(Combat=3, Lore=1, Tech=-1).edited("custom", "Sailing", 2).readings({})
    assert (readings["points_spent"], readings["spread"]) == (5, 3)


def test_each_bonus_has_its_benchmark_in_the_campaigns_unit():
    sheet = hero(Strength=2, Privilege=2, Lore=2).edited("custom", "Sailing", 1)
    feet, metres = (sheet.readings({"units": units})["meanings"] for units in ("feet", "metres"))
    assert feet["Strength"] == "Carries 55 lb, lifts 225 lb"
    assert metres["Strength"] == "Carries 25 kg, lifts 100 kg"
    assert "master" in feet["Lore"]
    assert feet["Privilege"].count("Upper class") == 2
    assert feet["Sailing"] == hero(Cunning=1).readings({})["meanings"]["Cunning"]


@pytest.mark.parametrize("name", FAST.opponents)
def test_a_ready_opponent_has_the_points_of_its_level(name):
    sheet = FAST.opponents[name].sheet
    assert sheet.readings({})["points_spent"] == sheet.level
