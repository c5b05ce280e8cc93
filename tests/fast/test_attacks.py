"""Hitting, damage, armour and range."""

import pytest

from app.rules import Forbidden, Refusal

HIT = [4, 4]


@pytest.fixture(autouse=True)
def armed(t):
    t.arm("Wren", "Dagger", "Sword", "Pistol", "Polearm")


def test_eight_hits_and_the_card_explains_every_step(t):
    t.set("Wren", Combat=2)
    t.set("Tuck", armour="light", shield=True)
    t.attack("Sword", [3, 3, 5], targets=["Tuck"])
    assert t.lines("Cy") == [
        "Sword at Tuck: 2d6 (3, 3) + 2 [Combat] = 8, Hit",
        "Damage: 1d6 (5) = 5",
        "Tuck: 5 - 2 [armour] - 1 [shield] = 2, Hit points 20 → 18",
    ]


def test_seven_just_misses(t):
    t.attack("Sword", [3, 4])
    assert (t.card()["verdict"], t.last()["can_judge"], t.hp("Ogre")) == ("Miss", False, 20)


def test_difficulty_counts_and_a_weapon_can_use_another_aptitude(t):
    t.set("Wren", Magic=3)
    t.do("Ann", "edit_character", character="Wren", field="weapons", key="Sword", part="aptitude", value="Magic")
    assert t.attack("Sword", [3, 3], picks={"difficulty": "hard"})["total"] == 7


@pytest.mark.parametrize("weapon", ["Fists", "Dagger"])
@pytest.mark.parametrize(("face", "damage"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 3)])
def test_a_light_weapon_deals_half_a_die_rounded_up(t, weapon, face, damage):
    t.attack(weapon, [*HIT, face])
    assert t.hp("Ogre") == 20 - damage


@pytest.mark.parametrize(
    ("weapon", "second", "dice", "damage"),
    [
        ("Sword", None, [5], 5),
        ("Polearm", None, [5, 6], 11),
        ("Dagger", "Dagger", [5], 5),
        ("Dagger", "Sword", [5], 5),
        ("Sword", "Dagger", [5], 5),
        ("Sword", "Sword", [5, 6], 11),
        ("Sword", "Pistol", [5, 6], 11),
    ],
)
def test_medium_is_one_die_heavy_two_and_a_pair_one_step_above_its_lighter_weapon(t, weapon, second, dice, damage):
    t.attack(weapon, HIT + dice, second=second)
    assert t.hp("Ogre") == 20 - damage


@pytest.mark.parametrize("shield", [False, True])
@pytest.mark.parametrize(("armour", "stops"), [("none", 0), ("light", 2), ("medium", 4), ("heavy", 6)])
def test_armour_and_shield_come_off_each_hit(t, armour, stops, shield):
    t.set("Ogre", armour=armour, shield=shield)
    t.attack("Polearm", [*HIT, 5, 5])
    assert t.hp("Ogre") == 10 + stops + shield


def test_armour_never_turns_a_hit_into_healing(t):
    t.set("Ogre", armour="heavy", hp=10)
    t.attack("Sword", [*HIT, 1])
    assert (t.hp("Ogre"), t.lines()[-1]) == (10, "Ogre: 1 - 6 [armour] = 0, never below 0, No harm")


@pytest.mark.parametrize(
    ("targets", "shares", "losses"),
    [
        (["Ogre", "Tuck"], None, [6, 5]),
        (["Tuck", "Ogre"], None, [6, 5]),
        (["Ogre", "Tuck", "Wren"], None, [5, 3, 3]),
        (["Ogre", "Tuck"], [1, 2], [4, 7]),
        (["Ogre", "Tuck"], [0, 1], [0, 11]),
    ],
)
def test_one_damage_roll_is_split_with_the_remainder_to_the_first_named(t, targets, shares, losses):
    t.attack("Polearm", [*HIT, 5, 6], targets=targets, shares=shares)
    assert [20 - t.hp(target) for target in targets] == losses


def test_each_targets_armour_applies_to_its_share(t):
    t.set("Ogre", armour="medium")
    t.set("Tuck", armour="light")
    t.attack("Polearm", [*HIT, 5, 6], targets=["Ogre", "Tuck"])
    assert (t.hp("Ogre"), t.hp("Tuck")) == (18, 17)
    assert t.lines("Ann")[1] == "Damage: 2d6 (5, 6) = 11, Shared out as 6 + 5"


@pytest.mark.parametrize("units", ["feet", "metres"])
@pytest.mark.parametrize(
    ("band", "feet", "metres"),
    [
        ("touching", 0, 0),
        ("melee", 6, 2),
        ("throwing", 50, 15),
        ("short", 330, 100),
        ("long", 1000, 600),
        ("distant", 15 * 5280, 25_000),
    ],
)
def test_a_weapon_reaches_its_printed_range_and_no_farther(t, band, feet, metres, units):
    limit = feet if units == "feet" else metres
    t.do("Gwen", "set_house_rule", rule="units", option=units)
    t.do("Ann", "edit_character", character="Wren", field="weapons", key="Sword", part="band", value=band)
    t.attack("Sword", [1, 1], distance=limit)
    with pytest.raises(Refusal, match=f"beyond {band}"):
        t.attack("Sword", distance=limit + 1)


@pytest.mark.parametrize(
    ("shield", "attack", "rule", "damage_dice"),
    [
        (True, {"weapon": "Polearm"}, "heavy weapon needs both hands, so put the shield down", [1, 1]),
        (False, {"weapon": "Sword", "second": "Polearm"}, "heavy weapon needs both hands", [1, 1]),
        (True, {"weapon": "Dagger", "second": "Dagger"}, "Two weapons need both hands", [2]),
        (False, {"weapon": "Sword", "second": "Fists"}, "Fists do not count", [2]),
        (False, {"weapon": "Pistol", "second": "Sword", "distance": 7}, r"melee range \(6 feet\)", [1, 1]),
    ],
)
def test_an_illegal_attack_is_refused_with_its_rule_and_only_the_gm_overrules(t, shield, attack, rule, damage_dice):
    t.set("Wren", shield=shield)
    for who, remedy in (("Ann", None), ("Gwen", "overrule")):
        with pytest.raises(Refusal, match=rule) as refusal:
            t.attack(who=who, **attack)
        assert refusal.value.remedy == remedy
    with pytest.raises(Forbidden, match="Only the GM can overrule"):
        t.attack(overrule=True, **attack)
    t.attack(dice=HIT + damage_dice, who="Gwen", overrule=True, **attack)
    assert t.hp("Ogre") == 18
    assert t.lines("Ann")[-1].startswith("Overruled by the GM")


@pytest.mark.parametrize(
    ("attack", "rule"),
    [
        ({"weapon": "Bow"}, "no weapon called “Bow”"),
        ({"weapon": "Sword", "targets": []}, "Pick a target"),
        ({"weapon": "Sword", "shares": [1, 1]}, "one number for each"),
        ({"weapon": "Sword", "shares": [0]}, "not all 0"),
        ({"weapon": "Sword", "who": "Bob"}, "Wren is not your character"),
    ],
)
def test_an_attack_that_makes_no_sense_is_refused(t, attack, rule):
    with pytest.raises(Refusal, match=rule):
        t.attack(**attack)


def test_the_gm_can_send_a_hit_to_another_target_on_the_same_dice(t):
    t.attack("Sword", [*HIT, 5])
    t.do("Gwen", "amend_roll", entry=t.last()["id"], targets=["Tuck"])
    assert (t.hp("Ogre"), t.hp("Tuck")) == (20, 15)
