"""Expected figures are typed from the Percentile text."""

import pytest

from app.systems.percentile.benchmarks import COVER, MOVE, level_label, paces, size, status
from app.systems.percentile.skills import NEEDS_SPECIALITY, SKILLS, is_communication, is_physical
from app.systems.percentile.stats import ABILITIES
from app.systems.percentile.weapons import DAMAGE, OTHER_ATTACKS, WEAPONS, Listed

NAMES = [name for group in SKILLS.values() for name in group]


@pytest.mark.parametrize(
    ("stat", "units", "line"),
    [
        (0, "metres", "81 cm, about 0 kg"),
        (54, "feet", "5 ft 4 in, about 140 lb"),
        (55, "metres", "170 cm, about 69 kg"),
        (110, "feet", "8 ft 6 in, about 308 lb"),
        (111, "metres", "Past the end of the table: over 260 cm and 139 kg"),
    ],
)
def test_size(stat, units, line):
    assert size(stat, units) == line


def test_status_changes_where_printed():
    changes = [stat for stat in range(1, 500) if status(stat) != status(stat - 1)]
    assert changes == [10, 25, 35, 60, 75, 90, 100, 200, 300]


def test_each_level_has_its_label_until_those_above_10_share_one():
    assert len({level_label(level) for level in range(-1, 12)}) == 13
    assert "tiger" in level_label(2)
    assert level_label(11) == level_label(999)


def test_cover_and_movement():
    assert COVER == {"none": 0, "poor": 10, "fair": 15, "good": 20, "excellent": 25, "great": 30}
    assert MOVE == {"feet": 50, "metres": 15}
    assert [pace[1:] for pace in paces("feet")] == [(3.5, "miles", 3600), (25, "miles", 86_400)]
    assert [pace[1:] for pace in paces("metres")] == [(5, "km", 3600), (40, "km", 86_400)]


def test_weapons():
    assert next(iter(WEAPONS.items())) == ("Unarmed", Listed("light", False, None, None))
    assert WEAPONS["Longbow"] == ("basic", True, {"feet": 750, "metres": 230}, {"feet": 1200, "metres": 365})
    assert WEAPONS["Light anti-tank weapon"] == ("superheavy", True, None, None)
    ranged = {name: weapon.weight for name, weapon in WEAPONS.items() if weapon.maximum}
    assert len(ranged) == 16
    assert {name: weight for name, weight in ranged.items() if weight != "basic"} == {
        "Thrown knife or dagger": "light",
        "Thrown grenade": "heavy",
        "Submachine gun": "heavy",
        "Sniper rifle": "heavy",
        "Pulse rifle": "heavy",
        "Gauss rifle": "heavy",
    }


def test_damage():
    assert DAMAGE == {"light": (5, 0), "basic": (10, 0), "heavy": (10, 5), "superheavy": (10, 10)}
    assert OTHER_ATTACKS == {"light": -5, "basic": 0, "heavy": 5, "superheavy": 10}


def test_every_skill_fits_on_one_sheet_beside_the_abilities():
    folded = [name.casefold() for name in (*NAMES, *ABILITIES)]
    assert len(folded) == len(set(folded))
    assert max(map(len, NAMES)) <= 60


def test_the_catalogue_is_corrected():
    assert {"Etiquette", "Cryogenics", "Weapons (Firearms)", "Psyops", *NEEDS_SPECIALITY} <= set(NAMES)
    assert not {"Ettiquette", "Cyrogenics", "specialized"} & set(NAMES)
    assert sorted(NEEDS_SPECIALITY) == ["Artillery", "Unarmed Combat", "Weapons"]


def test_what_deafness_hinders():
    hindered = ["French", "Persian (Farsi)", "persuade", "Singing (Opera)", "Language (Elvish)"]
    spared = ["American Sign Language", "Language (Sign)", "Lip Read", "Climbing", "Charisma", "Whittling"]
    assert [stat for stat in hindered + spared if is_communication(stat)] == hindered


def test_what_needs_movement():
    barred = ["Strength", "Dexterity", "Combat", "Weapons (Whips)", "Pick Locks", "Cooking", "First Aid"]
    free = ["Power", "Perception", "Tactics", "History (China)", "Persuade", "Spot Hidden", "Whittling"]
    assert [stat for stat in barred + free if is_physical(stat)] == barred
