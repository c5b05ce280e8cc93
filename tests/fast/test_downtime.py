"""Rest, objects and their repair, journeys, levels and a campaign's own aptitudes."""

import pytest

from app.rules import Forbidden, Refusal

HOUR = 3600


def rest(t, hours, who=("Wren",), carers=(), **fields):
    t.do("Gwen", "rest", characters=list(who), hours=hours, carers=list(carers), **fields)


def repair(t, hours, workers=("Wren", "Tuck"), thing="Cart", **fields):
    t.do("Gwen", "fast_repair", character=thing, characters=list(workers), hours=hours, **fields)


@pytest.fixture
def cart(t):
    t.add("Gwen", "Cart")
    t.set("Cart", kind="object", max_hp=10)
    t.do("Gwen", "set_exposure", character="Cart", exposure="shown")


def test_the_party_rests_in_one_step_for_a_hit_point_an_hour_up_to_the_maximum(t):
    t.hurt("Wren", 10)
    t.hurt("Tuck", 2)
    rest(t, 3, who=["Wren", "Tuck"])
    assert (t.hp("Wren"), t.hp("Tuck"), t.clock) == (13, 20, 3 * HOUR)


@pytest.mark.parametrize(("tuck", "cook", "an_hour"), [(2, 1, 3), (1, 3, 4), (-1, -2, 1)])
def test_care_adds_the_best_medical_bonus_of_the_others_if_it_is_positive(t, tuck, cook, an_hour):
    t.add("Cy", "Cook", Medical=cook)
    t.set("Tuck", Medical=tuck)
    t.set("Wren", Medical=5, hp=1)
    rest(t, 2, carers=["Wren", "Tuck", "Cook"])
    assert t.hp("Wren") == 1 + 2 * an_hour


def test_a_rest_shows_its_arithmetic(t):
    t.set("Tuck", Medical=2)
    t.hurt("Wren", 10)
    rest(t, 2, carers=["Tuck"])
    assert t.lines("Ann") == ["A rest of 2 hours.", "Wren: 2 × (1 + 2 [Medical]) = 6, Hit points 10 → 16"]


@pytest.mark.parametrize("order", [["Wren", "Tuck"], ["Tuck", "Wren"]])
def test_whoever_starts_a_rest_unconscious_cares_for_nobody(t, order):
    t.set("Tuck", Medical=3, hp=-1, stable=True)
    t.hurt("Wren", 15)
    rest(t, 2, who=order, carers=["Tuck"])
    assert (t.hp("Tuck"), t.hp("Wren")) == (1, 7)


def test_a_rest_asks_what_becomes_of_the_dying(t):
    t.hurt("Wren", 22)
    with pytest.raises(Refusal, match="Wren"):
        rest(t, 3)
    rest(t, 3, peril="stabilise")
    assert (t.hp("Wren"), t.tags("Wren")) == (1, [])


def test_neither_the_dead_nor_objects_heal_by_resting(t, cart):
    t.set("Wren", hp=-1, dead=True)
    t.hurt("Cart", 5)
    rest(t, 8, who=["Wren", "Cart"])
    assert (t.hp("Wren"), t.hp("Cart")) == (-1, 5)


def test_an_object_at_zero_is_inoperable_and_any_later_damage_ruins_it(t, cart):
    t.hurt("Cart", 30)
    t.wait(HOUR)
    assert t.tags("Cart") == ["Inoperable"]
    t.attack("Fists", [4, 4, 1], targets=["Cart"])
    assert t.tags("Cart") == ["Ruined"]


def test_a_hit_that_armour_stops_does_not_ruin_it(t, cart):
    t.set("Cart", hp=0, armour="light")
    t.attack("Fists", [4, 4, 1], targets=["Cart"])
    assert t.tags("Cart") == ["Inoperable"]


@pytest.mark.parametrize(("wren", "tuck", "hp"), [(0, 0, 2), (1, 2, 8), (-1, -1, 2), (9, 0, 10)])
def test_repair_restores_one_an_hour_plus_the_best_positive_tech(t, cart, wren, tuck, hp):
    t.set("Wren", Tech=wren)
    t.set("Tuck", Tech=tuck)
    t.hurt("Cart", 11)
    repair(t, 3)
    assert (t.hp("Cart"), t.tags("Cart"), t.clock) == (hp, [], 3 * HOUR)


def test_a_ruin_is_beyond_repair_unless_the_gm_overrules(t, cart):
    t.hurt("Cart", 10)
    t.hurt("Cart", 1)
    with pytest.raises(Refusal, match="ruined for good"):
        repair(t, 2)
    repair(t, 2, overrule=True)
    assert (t.hp("Cart"), t.tags("Cart")) == (1, [])


def test_a_repair_needs_a_damaged_object_and_a_worker(t, cart):
    with pytest.raises(Refusal, match="Ogre heals by resting"):
        repair(t, 1, thing="Ogre")
    with pytest.raises(Refusal, match="not damaged"):
        repair(t, 1)
    t.hurt("Cart", 1)
    with pytest.raises(Refusal, match="someone to do the work"):
        repair(t, 1, workers=[])


LONG_THINGS = {
    "rest": lambda t: rest(t, 1),
    "repair": lambda t: repair(t, 1),
    "journey": lambda t: t.do("Gwen", "travel", pace="Walking", distance=3),
}


@pytest.mark.parametrize("pastime", LONG_THINGS)
def test_rests_repairs_and_journeys_wait_for_the_fight_to_end_and_give_luck_back(t, cart, pastime):
    t.hurt("Cart", 1)
    t.set("Wren", Luck=1)
    t.check("Luck", [1, 1, 6])
    t.fight("Ogre")
    with pytest.raises(Refusal, match=r"end (it|the fight) first"):
        LONG_THINGS[pastime](t)
    t.do("Gwen", "end_encounter")
    LONG_THINGS[pastime](t)
    assert (t.luck(), t.clock) == (1, 6 + HOUR)


@pytest.mark.parametrize(
    ("units", "pace", "distance", "hours"),
    [
        ("feet", "Walking", 12, 4),
        ("metres", "Walking", 10, 2),
        ("feet", "FTL 4 (jump 4, warp 7)", 3, 36),
        ("metres", "Hyperdrive 2 (0.2 past light speed)", 5000, 12),
    ],
)
def test_a_journey_moves_the_clock_by_its_printed_speed(t, units, pace, distance, hours):
    t.do("Gwen", "set_house_rule", rule="units", option=units)
    t.do("Gwen", "travel", pace=pace, distance=distance)
    assert t.clock == hours * HOUR


def test_the_gm_grants_a_level_and_the_player_places_its_point(t):
    t.add("Cy", "Robin", example="Robin Hood")
    t.hurt("Robin", 6)
    with pytest.raises(Forbidden, match="Only the GM can grant a level"):
        t.do("Cy", "fast_grant_level", characters=["Robin"])
    t.do("Gwen", "fast_grant_level", characters=["Robin", "Robin"])
    assert t.lines("Cy") == ["Robin: Level 10, with a point to place"]
    t.do("Cy", "edit_character", character="Robin", field="aptitudes", key="Combat", value=4)
    sheet = t.sheet("Cy", "Robin")
    assert sheet["readings"]["points_spent"] == sheet["sheet"]["level"] == 10
    assert (t.hp("Robin"), sheet["meters"][0]["maximum"]) == (24, 30)


def test_a_campaigns_aptitude_goes_on_every_hero_and_counts_two_hit_points_a_point(t):
    t.do("Gwen", "set_campaign_stat", name="Sailing", granted=True)
    t.add("Cy", "Cook")
    t.do("Cy", "edit_character", character="Cook", field="custom", key="Sailing", value=3)
    assert t.hp("Cook") == 6
    assert t.check("Sailing", [4, 4])["total"] == 8
