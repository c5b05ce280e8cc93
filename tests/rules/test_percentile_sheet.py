import pytest

from app.rules import Refusal
from app.systems.percentile import PERCENTILE


def hero(**abilities):
    sheet = PERCENTILE.sheet()
    for name, value in abilities.items():
        sheet = sheet.edited("abilities", name, value)
    return sheet


def pools(sheet):
    return {meter.id: (meter.value, meter.maximum) for meter in sheet.meters()}


def test_abilities_start_at_fifty():
    assert set(hero().abilities.values()) == {50}


@pytest.mark.parametrize(("stat", "modifier"), [(0, -11), (50, -1), (52, -1), (53, 0), (75, 4), (100, 9)])
def test_the_modifier_stands_beside_the_stat(stat, modifier):
    assert hero(Power=stat).readings()["modifiers"]["Power"] == modifier


def test_each_pool_is_a_tenth_of_two_abilities_rounded_up_and_at_least_one():
    sheet = hero(Constitution=70, Size=61, Intelligence=30, Wisdom=40, Power=0, Charisma=0)
    assert pools(sheet) == {"body": (14, 14), "mind": (7, 7), "spirit": (1, 1)}


def test_a_maximum_can_be_edited_and_go_back_to_the_suggestion():
    sheet = hero().edited("maximums", "mind", 25)
    assert (pools(sheet)["mind"], sheet.readings()["suggested"]["mind"]) == ((25, 25), 10)
    assert pools(sheet.edited("maximums", "mind", None))["mind"] == (10, 10)


def test_a_pool_stops_at_zero_and_heals_from_there():
    sheet = hero().with_meter(hero().meter("body"), -30)
    assert pools(sheet) == {"body": (0, 10), "mind": (10, 10), "spirit": (10, 10)}
    assert pools(sheet.with_meter(sheet.meter("body"), 1))["body"] == (1, 10)


def test_any_empty_pool_takes_a_character_down():
    assert [hero().edited(pool, None, 0).health() for pool in ("body", "mind", "spirit")] == ["Down"] * 3


def test_stats_go_past_four_hundred():
    assert hero(Strength=450).readings()["ratings"]["Strength"] == "Cosmic Power"


def test_armour_has_the_printed_resistances():
    assert sorted(hero().readings()["armours"].values()) == [0, 5, 10, 15, 30]


@pytest.mark.parametrize("name", PERCENTILE.examples)
def test_the_examples_are_ready_to_play(name):
    sheet, summary = PERCENTILE.examples[name]
    assert summary == {"level": sheet.level}
    assert sheet.health() == "Unhurt"
    assert sheet.skills
    assert sheet.readings()["chances"].keys() == {*sheet.abilities, *sheet.skills}


@pytest.mark.parametrize(
    ("field", "key", "value"),
    [
        ("abilities", "Size", -1),
        ("abilities", "Size", None),
        ("abilities", "Juggling", 50),
        ("skills", "SIZE", 60),
        ("die", None, "d12"),
        ("level", None, -2),
        ("body", None, -1),
        ("body", None, 11),
        ("maximums", "body", 0),
        ("maximums", "soul", 5),
    ],
)
def test_an_edit_that_makes_no_sense_is_refused(field, key, value):
    with pytest.raises(Refusal):
        hero().edited(field, key, value)
