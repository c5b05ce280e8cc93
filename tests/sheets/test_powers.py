"""Giving a power an attack."""

import pytest

from app.rules import Refusal


def add(game, name, field, key):
    game.do("Ann", "add_to_sheet", character=name, field=field, key=key)
    return game.character(name).sheet


def test_a_powers_attack_rolls_with_it_and_goes_with_it(fast):
    add(fast, "Robin", "powers", "Flame blade")
    assert fast.sheet("Ann", "Robin")["readings"]["without_attack"] == ["Flame blade"]
    sheet = add(fast, "Robin", "weapons", "Flame blade")
    assert fast.sheet("Ann", "Robin")["readings"]["without_attack"] == []
    assert fast.table.system.armoury.is_innate(sheet, "Flame blade")
    # 7 hits only with the power's +1.
    fast.do("Ann", "fast_attack", character="Robin", weapon="Flame blade", targets=["Marian"], dice=(3, 4, 5))
    assert fast.meters("Marian") == {"hp": 3}

    fast.do("Ann", "edit_character", character="Robin", field="powers", key="Flame blade", value=None)
    assert fast.character("Robin").sheet.weapons == {}
    fast.do("Ann", "undo")
    assert fast.character("Robin").sheet == sheet


def test_a_power_stays_while_another_weapon_is_rolled_with_it(fast):
    add(fast, "Robin", "powers", "Fire")
    add(fast, "Robin", "weapons", "Wand")
    fast.do("Ann", "edit_character", character="Robin", field="weapons", key="Wand", part="aptitude", value="Fire")
    with pytest.raises(Refusal, match="Wand would use Fire"):
        fast.do("Ann", "edit_character", character="Robin", field="powers", key="Fire", value=None)


@pytest.mark.parametrize("name", ["Bow", "Whip"])
def test_a_real_weapon_does_not_go_with_the_power_of_its_name(fast, name):
    add(fast, "Robin", "weapons", name)
    add(fast, "Robin", "powers", name)
    fast.do("Ann", "edit_character", character="Robin", field="weapons", key=name, part="aptitude", value=name)
    with pytest.raises(Refusal, match=f"{name} would use {name}"):
        fast.do("Ann", "edit_character", character="Robin", field="powers", key=name, value=None)


@pytest.mark.parametrize(
    ("skills", "form"),
    [
        (["Pyromancy", "Ranged Combat", "Throwing knives", "Blowgun", "Weapons (Archery/Bows)"], "other ranged"),
        (["arm wrestling", "Swords", "Brawl", "Axes", "Elbow blow", "Weapons (Light Melee)"], "other melee"),
    ],
)
def test_a_skills_attack_has_the_form_that_suits_it_and_goes_with_it(percentile, skills, form):
    for skill in skills:
        add(percentile, "Oda", "skills", skill)
        weapon = add(percentile, "Oda", "weapons", skill).weapons[skill]
        assert (weapon.stat, weapon.form) == (skill, form)
        percentile.do("Ann", "edit_character", character="Oda", field="skills", key=skill, value=None)
        assert percentile.character("Oda").sheet.weapons == {}


def test_a_real_weapon_does_not_go_with_the_skill_of_its_name(percentile):
    add(percentile, "Oda", "skills", "Crossbow")
    weapon = add(percentile, "Oda", "weapons", "Crossbow").weapons["Crossbow"]
    assert (weapon.stat, weapon.form) == ("Crossbow", "ranged")
    with pytest.raises(Refusal, match="Crossbow would use Crossbow"):
        percentile.do("Ann", "edit_character", character="Oda", field="skills", key="Crossbow", value=None)
