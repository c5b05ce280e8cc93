"""At 0 hit points: the death roll, medical aid, and what the end of a fight does."""

import pytest

from app.rules import Refusal

TUCK_THEN_WREN = [1, 1, 6, 6]


def aid(t, dice=(), **fields):
    t.do("Bob", "fast_aid", dice, **{"character": "Tuck", "targets": ["Wren"], **fields})


@pytest.fixture
def dying(t):
    t.hurt("Wren", 22)


@pytest.mark.parametrize(("damage", "tags"), [(19, []), (20, ["Unconscious", "Dying"]), (25, ["Unconscious", "Dying"])])
def test_at_zero_or_less_a_character_is_unconscious(t, damage, tags):
    t.hurt("Wren", damage)
    assert (t.hp("Wren"), t.tags("Wren")) == (20 - damage, tags)


def test_the_unconscious_neither_attack_nor_move_nor_tend_themselves(t, dying):
    for kind, fields in (
        ("fast_attack", {"weapon": "Fists", "targets": ["Ogre"]}),
        ("fast_move", {}),
        ("fast_aid", {"targets": ["Wren"]}),
    ):
        with pytest.raises(Refusal, match="Wren is unconscious"):
            t.do("Ann", kind, character="Wren", **fields)


@pytest.mark.parametrize("face", range(1, 7))
def test_at_the_end_of_its_own_turn_it_dies_on_a_one(t, dying, face):
    t.fight("Wren", "Ogre", dice=[6, 6])
    t.end_turn("Ann", dice=[face])
    assert t.lines("Ann") == [f"Wren’s death roll: 1d6 ({face}), dies on a 1, {'Dies' if face == 1 else 'Holds on'}"]
    assert ("Dead" in t.tags("Wren")) == (face == 1)


def test_other_turns_end_with_no_death_roll_and_the_dead_leave_the_order(t, dying):
    t.fight("Wren", "Ogre", dice=[1, 1])
    assert t.finish_round(dice=[1]) == ["Ogre", "Wren"]
    assert (t.round, t.order()) == (2, ["Ogre"])


def test_medical_aid_takes_the_action_and_stops_the_rolls_without_healing(t, dying):
    t.set("Tuck", Medical=2)
    t.fight("Wren", "Tuck", dice=TUCK_THEN_WREN)
    aid(t, [3, 3])
    with pytest.raises(Refusal, match="used this turn’s action"):
        t.do("Bob", "fast_attack", character="Tuck", weapon="Fists", targets=["Ogre"])
    t.finish_round(dice=TUCK_THEN_WREN)
    assert (t.hp("Wren"), t.tags("Wren")) == (-2, ["Unconscious", "Stable"])


def test_failed_aid_changes_nothing_unless_the_gm_overrules_it(t, dying):
    aid(t, [3, 4])
    assert t.tags("Wren")[1] == "Dying"
    t.do("Gwen", "amend_roll", entry=t.last()["id"], ruling="success")
    assert t.tags("Wren")[1] == "Stable"


def test_the_rolls_start_again_when_it_next_loses_hit_points(t, dying):
    aid(t, [4, 4])
    t.set("Wren", armour="light")
    for face, state in ((4, "Stable"), (6, "Dying")):
        t.attack("Fists", [4, 4, face], who="Gwen", character="Ogre", targets=["Wren"])
        assert t.tags("Wren")[1] == state


def test_aid_is_for_one_who_is_dying(t):
    with pytest.raises(Refusal, match="Wren is not dying"):
        aid(t)
    with pytest.raises(Refusal, match="Pick the one"):
        aid(t, targets=["Wren", "Ogre"])


def test_it_wakes_at_one_hit_point(t, dying):
    t.hurt("Wren", -2)
    assert "Unconscious" in t.tags("Wren")
    t.hurt("Wren", -1)
    assert t.tags("Wren") == []


@pytest.mark.parametrize(
    ("peril", "hp", "tags"),
    [("roll", -2, ["Unconscious", "Dying"]), ("stabilise", -2, ["Unconscious", "Stable"]), ("recover", 1, [])],
)
def test_ending_a_fight_asks_what_becomes_of_the_dying(t, dying, peril, hp, tags):
    t.fight("Wren", "Ogre", dice=[1, 1])
    with pytest.raises(Refusal, match="Wren"):
        t.do("Gwen", "end_encounter")
    t.do("Gwen", "end_encounter", peril=peril)
    assert (t.hp("Wren"), t.tags("Wren")) == (hp, tags)


def test_outside_a_fight_the_dying_roll_for_every_six_seconds_that_pass(t, dying):
    t.do("Gwen", "pass_time", seconds=18, confirm=True, dice=[2, 3, 4])
    assert t.tags("Wren")[1] == "Dying"
    t.do("Gwen", "pass_time", seconds=60, confirm=True, dice=[5, 1])
    assert t.tags("Wren") == ["Dead"]


def test_failed_aid_can_be_a_success_at_a_cost(t, dying):
    t.add("Bob", "Tuck")
    t.do("Bob", "fast_aid", character="Tuck", targets=["Wren"], dice=[1, 2])
    t.do("Gwen", "judge_roll", entry=t.last_roll()["id"], reading="cost")
    assert t.tags("Wren") == ["Unconscious", "Stable"]
    assert "success at a cost" in t.log("Ann")[0]["text"]
