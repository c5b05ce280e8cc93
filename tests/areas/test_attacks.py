"""Attacks on an area, in both games."""

import pytest

from app.features.character_files.columns import columns, read_list
from app.i18n import ENGLISH
from app.rules import Extent, Missing, Refusal
from app.systems.fast import FAST
from app.systems.percentile import PERCENTILE
from tests.areas.range import Range


def test_fast_rpg_shares_one_damage_roll_with_the_odd_point_to_the_nearest(fast):
    fast.foe("Far", 9, 1)
    fast.foe("Near", 7, 1)
    fast.do("Gwen", "edit_character", character="Far", field="armour", value="light")
    fast.throw(7, 1)
    assert fast.lost("Near", "Far", "Wren") == [5, 2, 0]
    assert "Grenade (circle, radius 16 feet) at Near, Far" in fast.read("Bob")


def test_in_percentile_each_takes_it_all_less_their_own_resistance(percentile):
    percentile.foe("Bare", 7, 1)
    percentile.foe("Clad", 9, 1)
    percentile.do("Gwen", "edit_character", character="Clad", field="armour", value="light")
    percentile.throw(7, 1)
    assert percentile.lost("Bare", "Clad", "Wren") == [9, 4, 0]


def test_a_special_attack_puts_its_condition_on_everyone(percentile):
    percentile.foe("A", 7, 1)
    percentile.foe("B", 8, 1)
    percentile.throw(7, 1, special="Ablaze", dice=(20, 20, 5))
    assert [list(percentile.character(name).sheet.conditions) for name in "AB"] == [["Ablaze"], ["Ablaze"]]


def test_friends_and_the_thrower_are_caught(either):
    either.throw(2, 1)
    assert either.lost("Wren", "Tuck") == ([5, 4] if either.is_fast else [9, 9])


def test_a_miss_hurts_nobody_and_an_empty_area_can_be_attacked(either):
    either.throw(2, 1, dice=(1, 1) if either.is_fast else (90,))
    either.throw(8, 8)
    assert either.lost("Wren", "Tuck") == [0, 0]


def test_range_counts_to_the_point_of_impact(fast, percentile):
    fast.foe("Orc", 14, 1)
    fast.throw(11, 1)
    assert fast.lost("Orc") == [9]
    with pytest.raises(Refusal, match="beyond throwing range"):
        fast.throw(12, 1)
    percentile.gm("edit_scene", scale=15)
    percentile.throw(12, 1, dice=(20, 20, 5))
    assert "Past the effective range" in str(percentile.last_roll())
    with pytest.raises(Refusal, match="maximum of 230 feet"):
        percentile.throw(17, 1)


def test_walls_count_to_the_point_of_impact_and_from_it(either):
    either.foe("Round the corner", 6, 2)
    either.foe("Shielded", 4, 2)
    either.wall(500, 0, 500, 500)
    either.place("Ogre", 15, 9)
    with pytest.raises(Refusal, match="A wall or a closed door is between Wren and that place"):
        either.throw(6, 1)
    either.throw(6, 1, who="Gwen", overrule=True)
    assert either.lost("Round the corner", "Shielded") == [9, 0]


def test_a_player_keeps_to_the_weapons_area_and_the_gm_need_not(either):
    for area in (either.area(8, 5, size=17), either.area(8, 5, "cone", 10)):
        with pytest.raises(Refusal, match="covers at most this area: circle, radius 16 feet"):
            either.attack(area=area)
        either.attack("Gwen", area=area)
    either.do("Ann", "edit_character", character="Wren", field="weapons", key=either.grenade, part="size", value=20)
    either.foe("Orc", 12, 5)
    either.attack(area=either.area(8, 5, size=20))
    assert either.lost("Orc") == [9]


def test_a_weapon_with_no_area(fast, percentile):
    fast.arm("Wren", "Dagger", band="throwing")
    fast.attack(weapon="Dagger", area=fast.area(8, 1, size=15), dice=(6, 6, 1))
    with pytest.raises(Refusal, match="beyond throwing range"):
        fast.attack(weapon="Dagger", area=fast.area(8, 1, size=20))
    with pytest.raises(Refusal, match="Unarmed hits one target"):
        percentile.throw(2, 1, weapon="Unarmed")


def test_a_cone_comes_from_its_attacker(percentile):
    percentile.arm("Wren", "Flamethrower", form="ranged", area="cone", size=30)
    percentile.foe("Orc", 5, 2)
    percentile.attack(weapon="Flamethrower", area=percentile.area(1, 1, "cone", 30))
    assert percentile.lost("Orc", "Wren", "Tuck") == [4, 0, 0]


def test_it_takes_the_turns_action_and_undo_gives_all_back(either):
    either.foe("Orc", 7, 1)
    either.do("Gwen", "start_encounter", characters=["Wren", "Orc"], dice=(6, 6) if either.is_fast else ())
    before = either.state()
    either.throw(7, 1)
    with pytest.raises(Refusal, match="has used this turn’s action"):
        either.throw(7, 1)
    either.do("Gwen", "undo")
    assert either.state() == before


def test_an_amendment_hits_those_who_were_there_wherever_they_have_gone(either):
    either.foe("Orc", 7, 1)
    either.foe("Lurker", 8, 1, hidden=True)
    either.throw(7, 1, dice=(3, 3) if either.is_fast else (60,))
    either.move("Gwen", "Orc", 18, 8)
    either.move("Gwen", "Tuck", 7, 1)
    either.gm("delete_scene")
    either.do(
        "Gwen",
        "amend_roll",
        entry=either.last_roll()["id"],
        picks={"difficulty": "easy"},
        dice=(4, 5) if either.is_fast else (5,),
    )
    assert either.lost("Orc", "Lurker", "Tuck") == [9, 4 if either.is_fast else 9, 0]
    assert either.readers_of("Lurker") == ["Gwen"]
    either.do("Gwen", "amend_roll", entry=either.last_roll()["id"], targets=["Tuck", "Lurker"])
    assert either.lost("Orc", "Lurker", "Tuck") == [0, 4 if either.is_fast else 9, 9]
    assert either.readers_of("Lurker") == ["Gwen"]
    either.do("Gwen", "delete_character", character="Lurker")
    either.do("Gwen", "amend_roll", entry=either.last_roll()["id"], ruling="failure")
    assert either.lost("Tuck") == [0]


def test_a_crowd_can_be_hit_and_amended(percentile):
    crowd = percentile.add_opponents("20 x A") + percentile.add_opponents("20 x B") + percentile.add_opponents("20 x C")
    x, y = 1450, 450
    percentile.gm("place_tokens", characters=crowd, x=x, y=y)
    percentile.attack("Gwen", area=percentile.area(14, 4, size=40), dice=(20, 1))
    assert {percentile.meters(name)["body"] for name in crowd} == {5}
    percentile.do("Gwen", "amend_roll", entry=percentile.last_roll()["id"], ruling="failure")
    assert {percentile.meters(name)["body"] for name in crowd} == {10}


def test_a_player_needs_a_token_on_the_shown_map_and_the_gm_does_not(either):
    either.foe("Orc", 7, 1)
    either.gm("remove_tokens", characters=["Wren"])
    with pytest.raises(Refusal, match="Wren must be on this map"):
        either.throw(7, 1)
    either.throw(7, 1, who="Gwen")
    assert either.lost("Orc") == [9]
    either.do("Gwen", "show_scene", scene=None)
    with pytest.raises(Missing, match="no such scene"):
        either.throw(7, 1)


def test_an_area_is_not_split_unevenly(fast):
    with pytest.raises(Refusal, match="shares its damage evenly"):
        fast.throw(2, 1, shares=[2, 1])


def test_with_no_map_a_percentile_grenade_hits_all_who_are_ticked(percentile):
    percentile.foe("A", 7, 1)
    percentile.foe("B", 18, 8)
    with pytest.raises(Refusal, match="aim Thrown grenade with the Area tool"):
        percentile.attack(targets=["A", "B"])
    percentile.do("Gwen", "show_scene", scene=None)
    percentile.attack(targets=["A", "B"])
    assert percentile.lost("A", "B") == [9, 9]


@pytest.mark.parametrize(
    ("system", "stored"),
    [
        (FAST, {"weight": "heavy", "band": "throwing", "aptitude": "Combat"}),
        (PERCENTILE, {"weight": "heavy", "form": "ranged", "stat": "Combat", "pool": "body", "effective": None}),
    ],
)
def test_a_grenade_on_a_sheet_from_before_areas_has_its_circle(system, stored):
    names = ("Thrown grenade", "Frag Grenades", "Grenade launcher")
    weapons = system.sheet.model_validate({"weapons": dict.fromkeys(names, stored)}).weapons
    assert [weapons[name].extent(name, "metres") for name in names] == [Extent("circle", 5), Extent("circle", 5), None]


def test_a_roster_gives_a_weapon_its_area():
    column = next(column for column in columns(PERCENTILE) if column.field == "weapons")
    read = read_list("Flamer (ranged, cone, 10, 20)", column, PERCENTILE.sheet(), {}, ["Combat"], ENGLISH)["Flamer"]
    assert (read["area"], read["size"], read["effective"]) == ("cone", 10, 20)


@pytest.mark.parametrize(("where", "lost"), [("here", 9), ("away", 0), ("elsewhere", 0)])
def test_a_blast_passes_over_a_hero_who_is_not_really_there(where, lost):
    board = Range(FAST)
    if where == "away":
        board.do("Gwen", "set_away", character="Tuck", away=True)
    elif where == "elsewhere":
        cave = board.do("Gwen", "add_scene", name="Cave")["scene_id"]
        board.gm("place_tokens", scene=cave, characters=["Tuck"])
        board.do("Gwen", "send_players", seats=[board.ids["Bob"]], scene=cave)
    board.throw(1, 5)
    assert board.lost("Tuck") == [lost]
