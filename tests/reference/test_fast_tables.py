"""Expected figures are typed from the Fast RPG text."""

import pytest

from app.rules.reference import Pace
from app.systems.fast.aptitudes import STRENGTH, level_band, meaning
from app.systems.fast.distances import BANDS, MOVE, paces, reach


@pytest.mark.parametrize(
    ("bonus", "units", "line"),
    [
        (-2, "feet", "Carries less than 12 lb, lifts less than 50 lb"),
        (-1, "metres", "Carries 5.5 kg, lifts 22 kg"),
        (0, "feet", "Carries 25 lb, lifts 100 lb"),
        (7, "feet", "Carries 425 lb, lifts 1,700 lb"),
        (8, "metres", "Carries 225 kg, lifts 1 ton"),
        (13, "metres", "Carries 2.25 tons, lifts 9 tons"),
        (41, "feet", "Carries 190,000 tons, lifts 760,000 tons"),
        (42, "feet", "Carries 275,000 tons, lifts 1.1 million tons"),
        (43, "feet", "Carries 425,000 tons, lifts 1.7 million tons"),
        (44, "feet", "Carries 625,000 tons, lifts 2.5 million tons"),
        (45, "feet", "Carries 950,000 tons, lifts 3.8 million tons"),
        (46, "feet", "Carries more than 950,000 tons, lifts more than 3.8 million tons"),
    ],
)
def test_strength(bonus, units, line):
    assert meaning("Strength", bonus, units) == line


def test_strength_has_a_row_for_every_bonus():
    assert list(STRENGTH) == list(range(-1, 46))


@pytest.mark.parametrize("aptitude", ["Lore", "Cunning", "Basket Weaving"])
def test_between_rows_takes_the_lower_and_the_ends_say_so(aptitude):
    lines = {bonus: meaning(aptitude, bonus, "feet") for bonus in range(-3, 6)}
    assert lines[-1] == lines[-2]
    assert lines[3] == lines[2]
    assert len(set(lines.values())) == 7


def test_lore_is_measured_in_schooling():
    for bonus, word in {0: "high school", 1: "bachelor", 2: "master", 4: "doctorate"}.items():
        assert word in meaning("Lore", bonus, "feet")


@pytest.mark.parametrize(
    ("bonus", "medieval", "modern"),
    [
        (-2, "Disenfranchised", "Disenfranchised"),
        (-1, "Lower class", "Lower class"),
        (3, "Upper class", "Upper class"),
        (4, "Upper class", "country"),
        (5, "hemisphere", "country"),
        (8, "hemisphere", "superpower"),
        (10, "planet", "superpower"),
    ],
)
def test_privilege_reads_in_both_eras(bonus, medieval, modern):
    then, now = meaning("Privilege", bonus, "feet").split("Modern")
    assert medieval in then
    assert modern in now


def test_level_bands_change_where_printed_and_150_takes_the_higher():
    changes = [level for level in range(1, 600) if level_band(level) != level_band(level - 1)]
    assert changes == [1, 5, 9, 13, 17, 150, 501]


def test_ranges_are_as_printed_in_each_unit():
    assert [reach(band, "feet") for band in BANDS] == [0, 6, 50, 330, 1000, 79_200]
    assert [reach(band, "metres") for band in BANDS] == [0, 2, 15, 100, 600, 25_000]
    assert MOVE == {"feet": 30, "metres": 10}


def test_paces():
    feet, metres = paces("feet"), paces("metres")
    assert feet[0] == Pace("Walking", 3, "miles", 3600)
    assert [pace.distance for pace in feet[:9]] == [3, 6, 25, 55, 300, 150, 560, 1400, 3800]
    assert [pace.distance for pace in metres[:9]] == [5, 10, 40, 90, 480, 240, 900, 2250, 6000]
    assert feet[9:] == metres[9:]
    assert [pace.distance for pace in feet[9:19]] == [0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4, 4.5, 5]
    assert [pace.distance for pace in feet[19:]] == [5000, 10_000, 15_000, 20_000, 25_000]
    assert {(pace.unit, pace.seconds) for pace in feet[9:]} == {("light years", 86_400)}
