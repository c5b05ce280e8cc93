"""Luck stands in for a lower aptitude, and a failure drains it for 1d6 minutes."""

import pytest

from app.rules import Refusal


@pytest.fixture(autouse=True)
def lucky(t):
    t.set("Wren", Luck=2, Lore=1, Cunning=2, max_hp=None)


def test_luck_is_never_applied_unasked(t):
    assert t.check("Lore", [1, 2])["total"] == 4
    assert t.luck() == 2


@pytest.mark.parametrize("stat", ["Lore", "No aptitude"])
def test_luck_replaces_a_lower_aptitude_or_none_and_a_success_keeps_it(t, stat):
    t.check(stat, [3, 3], luck=True)
    assert t.lines() == [f"{stat}: 2d6 (3, 3) + 2 [Luck] = 8, Success"]
    assert t.luck() == 2


def test_luck_does_not_replace_an_equal_aptitude(t):
    with pytest.raises(Refusal, match="higher than the aptitude"):
        t.check("Cunning", luck=True)
    assert "Cunning" not in t.sheet("Ann", "Wren")["readings"]["with_luck"]


def test_having_no_luck_is_no_way_round_a_penalty(t):
    t.set("Wren", Luck=0, Lore=-2)
    with pytest.raises(Refusal, match=r"\+1 or more"):
        t.check("Lore", luck=True)


@pytest.mark.parametrize("minutes", [1, 6])
def test_a_failure_drains_luck_for_a_die_of_minutes(t, minutes):
    t.check("Lore", [2, 3, minutes], luck=True)
    assert f"Luck is +0 for {minutes} minute" in t.lines("Ann")[1]
    t.wait(60 * minutes - 1)
    assert t.luck() == 0
    t.wait(1)
    assert (t.luck(), t.lines("Ann")[1]) == (2, "Wren: Luck is back")


def test_drained_luck_cannot_stand_in_and_keeps_its_hit_points(t):
    t.check("Lore", [1, 1, 3], luck=True)
    with pytest.raises(Refusal, match="run out"):
        t.check("Lore", luck=True)
    assert t.character("Wren").sheet.hp.maximum == t.hp("Wren") == 14


def test_a_roll_on_luck_itself_drains_it_but_only_once(t):
    t.check("Luck", [1, 1, 1], kind="save")
    assert t.check("Luck", [1, 1])["total"] == 2
    t.wait(60)
    assert t.luck() == 2


def test_a_success_at_a_cost_does_not_give_luck_back(t):
    t.check("Lore", [1, 1, 3], luck=True)
    t.do("Gwen", "judge_roll", entry=t.last()["id"], reading="cost")
    assert t.luck() == 0


def test_amending_the_roll_into_a_success_gives_luck_back(t):
    t.check("Lore", [2, 3, 3], luck=True)
    t.do("Gwen", "amend_roll", entry=t.last()["id"], picks={"difficulty": "easy"})
    assert (t.card()["total"], t.luck()) == (9, 2)


def test_a_minute_is_ten_rounds_of_a_fight(t):
    t.fight("Wren", dice=[4, 4])
    t.attack("Fists", [1, 1, 1], luck=True)
    for _ in range(10):
        assert t.luck() == 0
        t.end_turn(dice=[4, 4])
    assert (t.round, t.luck()) == (11, 2)


def test_a_blind_failure_drains_luck_only_once_it_is_revealed(t):
    t.check("Lore", [1, 1], luck=True, visibility="blind")
    assert t.luck() == 2
    t.do("Gwen", "reveal_roll", [4], entry=t.last()["id"])
    assert t.luck() == 0
    t.wait(240)
    assert t.luck() == 2


def test_the_gm_can_drain_luck_and_give_it_back(t):
    t.do("Gwen", "fast_drain_luck", [2], character="Wren")
    assert t.luck() == 0
    t.set("Wren", luck_returns=None)
    assert t.luck() == 2


def test_attacks_and_aid_offer_luck_only_where_it_is_higher(t):
    t.set("Wren", Combat=2)
    offered = t.character("Wren").sheet.actions({})
    assert (offered["lucky_attack"], offered["lucky_aid"]) == (False, True)


def test_teamwork_amended_to_a_success_at_a_cost_does_not_give_luck_back(t):
    t.do("Gwen", "fast_teamwork", characters=["Wren", "Tuck"], stat="Luck", dice=[1, 1, 1, 2, 3])
    t.do("Gwen", "amend_roll", entry=t.last_roll()["id"], ruling="cost")
    assert t.luck() == 0
