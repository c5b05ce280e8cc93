"""Two tables that differ only in a secret must look the same to a player."""

import re

import pytest

from app.rules import Refusal

WEAK = {"Combat": 1, "Strength": 1, "Medical": 0, "Luck": 1, "max_hp": 40, "armour": "none"}
STRONG = {"Combat": 4, "Strength": 3, "Medical": -1, "Luck": 2, "max_hp": 70, "armour": "light", "shield": True}


def all_that_ann_sees(t, answer):
    return answer, t.log("Ann"), t.view("Ann"), t.sheet("Ann", "Wren"), t.sheet("Ann", "Ogre")


def refused(t):
    with pytest.raises(Refusal) as refusal:
        t.do("Ann", "fast_teamwork", characters=["Wren", "Ogre"], stat="Luck")
    return str(refusal.value)


def as_gm(kind, dice=(), **fields):
    def scene(t):
        t.do("Gwen", kind, dice, **fields)

    return scene


def rest(t):
    t.hurt("Ogre", 9)
    t.hurt("Wren", 9)
    t.do("Gwen", "rest", characters=["Ogre", "Wren"], carers=["Ogre"], hours=2)


def preview(t):
    return t.preview("Ann", [1, 1], "fast_attack", character=t.ids["Wren"], weapon="Fists", targets=[t.ids["Ogre"]])


SCENES = {
    "its task": as_gm("check", [5, 5], character="Ogre", stat="Strength"),
    "its Luck": as_gm("check", [1, 1, 3], character="Ogre", stat="Luck"),
    "its attack": as_gm("fast_attack", [5, 5, 4], character="Ogre", weapon="Fists", targets=["Wren"]),
    "its level": as_gm("fast_grant_level", characters=["Ogre"]),
    "its teamwork": as_gm("fast_teamwork", [5, 5, 1, 1], characters=["Wren", "Ogre"], stat="Strength"),
    "an attack on it": lambda t: t.attack("Sword", [5, 5, 6]),
    "a preview of an attack on it": preview,
    "an opposed roll": lambda t: t.oppose([4, 4, 5, 5], Wren="Strength", Ogre="Strength"),
    "initiative": lambda t: t.fight("Wren", "Ogre", dice=[4, 4]),
    "a rest": rest,
    "a refusal": refused,
}


@pytest.mark.parametrize("scene", SCENES)
def test_a_non_player_characters_numbers_do_not_show_in(new_table, scene):
    seen = []
    for level, numbers in enumerate((WEAK, STRONG)):
        t = new_table()
        t.arm("Wren", "Sword")
        t.set("Ogre", level=level, **numbers)
        seen.append(all_that_ann_sees(t, SCENES[scene](t)))
    assert _without_ids(seen[0]) == _without_ids(seen[1])


@pytest.mark.parametrize("asked", [False, True])
@pytest.mark.parametrize("luck", [False, True])
def test_a_blind_success_looks_like_a_blind_failure(new_table, asked, luck):
    seen = []
    for dice in ([6, 6], [1, 1]):
        t = new_table()
        t.set("Wren", Luck=2)
        if asked:
            t.ask("Awareness", visibility="blind")
        answer = t.answer(dice, luck=luck) if asked else t.check("Awareness", dice, luck, "blind")
        seen.append(all_that_ann_sees(t, answer))
    assert seen[0] == seen[1]


def test_players_are_told_the_outcome_and_the_gm_the_arithmetic(t):
    t.set("Ogre", armour="light")
    t.attack("Fists", [4, 4, 6])
    assert t.lines("Ann")[-1] == "Ogre: Hurt"
    assert t.lines("Gwen")[-1] == "Ogre: 3 - 2 [armour] = 1, Hit points 20 → 19"


def _without_ids(seen):
    """Ids count up in tests, so setting up a different sheet shifts them."""
    return re.sub(r"\bid\d+", "", str(seen))
