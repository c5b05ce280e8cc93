"""Tasks, saving throws and restricted tasks, whether a player rolls unasked or the GM asks."""

import pytest

from app.rules import Forbidden, Refusal, Stale


def test_eight_succeeds(t):
    t.set("Wren", Lore=1)
    t.check("Lore", [3, 4])
    assert t.lines("Bob") == ["Lore: 2d6 (3, 4) + 1 [Lore] = 8, Success"]


@pytest.mark.parametrize(("reading", "verdict"), [("failure", "Failure"), ("cost", "Success at a cost")])
def test_seven_fails_or_succeeds_at_a_cost_as_the_gm_picks(t, reading, verdict):
    t.check("Lore", [3, 4])
    assert t.card("Ann")["verdict"] == "Failure, or success at a cost"
    with pytest.raises(Forbidden, match="Only the GM"):
        t.do("Ann", "judge_roll", entry=t.last()["id"], reading="cost")
    t.do("Gwen", "judge_roll", entry=t.last()["id"], reading=reading)
    assert t.card("Ann")["verdict"] == f"{verdict} (the GM’s call)"
    assert not t.last()["can_judge"]


@pytest.mark.parametrize(("difficulty", "total"), [("easy", 11), ("normal", 9), ("hard", 7), ("extreme", 5)])
def test_easy_adds_two_hard_takes_two_and_extreme_four(t, difficulty, total):
    t.set("Wren", Lore=2)
    assert t.check("Lore", [2, 5], difficulty=difficulty)["total"] == total


def test_a_negative_bonus_subtracts(t):
    t.set("Wren", Lore=-1)
    t.check("Lore", [4, 4])
    assert (t.card()["working"], t.card()["total"]) == ("2d6 (4, 4) - 1 [Lore]", 7)


@pytest.mark.parametrize(("bonus", "dice", "tone"), [(-5, [6, 6], "failure"), (6, [1, 1], "success")])
def test_there_are_no_criticals(t, bonus, dice, tone):
    t.set("Wren", Lore=bonus)
    t.check("Lore", dice)
    assert t.card()["tone"] == tone


@pytest.mark.parametrize("field", ["custom", "powers"])
def test_powers_and_custom_aptitudes_roll_like_any_other(t, field):
    t.do("Ann", "edit_character", character="Wren", field=field, key="Flight", value=3)
    assert t.check("Flight", [2, 3])["total"] == 8


def test_where_no_aptitude_fits_the_dice_stand_alone(t):
    assert t.check("No aptitude", [2, 3])["total"] == 5
    with pytest.raises(Refusal, match="Juggling"):
        t.check("Juggling")


def test_how_and_why_stand_above_the_roll(t):
    t.do("Ann", "check", [4, 4], character="Wren", stat="Cunning", how="Over the wall", why="To reach the keys")
    assert t.lines("Bob")[:2] == ["How: Over the wall", "Why: To reach the keys"]


def test_a_saving_throw_is_rolled_like_a_task(t):
    t.set("Wren", Constitution=2)
    t.check("Constitution", [4, 4], kind="save", difficulty="hard")
    assert t.lines() == ["Constitution save (Hard): 2d6 (4, 4) + 2 [Constitution] - 2 [Hard] = 8, Success"]


def test_the_unconscious_make_saves_but_no_tasks_and_the_dead_neither(t):
    t.hurt("Wren", 20)
    with pytest.raises(Refusal, match="Wren is unconscious"):
        t.check("Lore")
    assert t.check("Constitution", [4, 4], kind="save")["total"] == 8
    t.set("Wren", dead=True)
    with pytest.raises(Refusal, match="Wren is dead"):
        t.check("Constitution", kind="save")


def test_nobody_rolls_for_someone_elses_character(t):
    with pytest.raises(Forbidden, match="Wren is not your character"):
        t.do("Bob", "check", character="Wren", stat="Lore")


@pytest.mark.parametrize("minimum", [1, 3])
def test_below_the_minimum_of_a_restricted_task_there_is_no_roll(t, minimum):
    t.set("Wren", Medical=minimum - 1)
    t.ask("Medical", minimum=str(minimum))
    with pytest.raises(Refusal, match=rf"restricted task: it takes Medical \+{minimum} or better"):
        t.answer()
    t.set("Wren", Medical=minimum)
    assert t.answer([3, 3])["total"] == 6 + minimum


@pytest.mark.parametrize(("stat", "luck"), [("Medical", True), ("Luck", False)])
def test_luck_never_meets_a_minimum(t, stat, luck):
    t.set("Wren", Luck=4)
    t.ask(stat, minimum="1")
    with pytest.raises(Refusal, match="Luck never meets"):
        t.answer(luck=luck)


def test_someone_who_meets_the_minimum_may_still_roll_higher_luck(t):
    t.set("Wren", Luck=4, Medical=1)
    t.ask("Medical", minimum="1")
    assert t.answer([2, 2], luck=True)["total"] == 8


def test_the_gm_can_let_the_untrained_try_and_the_log_says_so(t):
    t.ask("Medical", minimum="1")
    t.answer([4, 4], who="Gwen", overrule=True)
    assert t.lines("Ann")[1].startswith("Overruled by the GM: This is a restricted task")


def test_each_player_who_is_asked_gets_a_prompt_of_their_own(t):
    t.ask("Dexterity", who=["Wren", "Tuck"], difficulty="hard", kind="save")
    assert [[ask["name"] for ask in t.view(who)["asks"]] for who in ("Ann", "Bob", "Cy")] == [["Wren"], ["Tuck"], []]
    with pytest.raises(Forbidden, match="Only the GM can change"):
        t.answer(picks={"difficulty": "easy"})
    t.answer([5, 5])
    assert (t.card()["title"], t.card()["total"]) == ("Dexterity save (Hard)", 8)
    assert [ask["name"] for ask in t.view("Gwen")["asks"]] == ["Tuck"]


def test_the_gm_rolls_for_an_absent_player_or_cancels(t):
    t.set("Wren", Lore=2)
    t.ask("Lore", who=["Wren", "Tuck"])
    assert t.answer([3, 3], who="Gwen")["total"] == 8
    ask = t.view("Bob")["asks"][0]["id"]
    t.do("Gwen", "cancel_ask", ask=ask)
    with pytest.raises(Stale, match="no longer asked"):
        t.do("Bob", "answer_ask", ask=ask, character="Tuck")


def test_the_gm_can_overrule_the_dice(t):
    t.check("Lore", [1, 1])
    t.do("Gwen", "amend_roll", entry=t.last()["id"], ruling="success")
    assert t.lines("Ann") == ["Overruled by the GM.", "Lore: 2d6 (1, 1) = 2, Success"]
