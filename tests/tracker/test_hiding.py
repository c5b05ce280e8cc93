"""A hidden combatant leaves no trace until it is revealed."""

import pytest

from app.features.desk.views import desk_view
from tests.support.plays import attack, hurt


def seen(game, who):
    return game.view(who), game.log(who), desk_view(game.table, game.seat(who))


@pytest.mark.parametrize("who", ["Ann", "Display"])
def test_nothing_that_the_hidden_do_among_themselves_shows(fight, who):
    fight.add_display()
    before = seen(fight, who)
    first, second = fight.add_opponents("2 x Lurker", hidden=True, join=True)
    hit = [6, 6, 1] if fight.table.system.id == "fast" else [40, 3]
    attack(fight, "Gwen", first, second, dice=hit)
    fight.do("Gwen", "amend_roll", entry=fight.last_roll()["id"], ruling="failure")
    fight.do("Gwen", "add_condition", characters=[first], name="Sneaking", until="C")
    fight.do("Gwen", "set_surprised", character=first, surprised=True)
    fight.do("Gwen", "set_side", character=first, ally=True, numbers_shown=True)
    hurt(fight, second, 99)
    assert seen(fight, who) == before
    fight.do("Gwen", "delete_character", character=second)
    for kind in ("undo", "undo", "redo"):
        fight.do("Gwen", kind)
    assert seen(fight, who) == before


def test_the_hidden_dying_roll_nothing_and_hold_up_nothing(fight):
    fight.add_opponents("Lurker", hidden=True, join=True)
    hurt(fight, "Lurker", 99)
    assert fight.finish_round() == ["B", "C", "D"]
    fight.do("Gwen", "end_encounter")
    assert fight.readers_of("Lurker") == ["Gwen"]


def test_a_blow_from_hiding_shows_only_the_wound_and_its_undo_names_no_attack(fast):
    attack(fast, "Gwen", "Assassin", "Robin", dice=[6, 6, 6])
    assert fast.log("Ann")[0]["text"] == "Robin: Hit points 8 → 5"
    fast.do("Gwen", "amend_roll", entry=fast.last_roll()["id"], targets=["Marian"])
    fast.do("Gwen", "undo")
    fast.do("Gwen", "undo")
    assert fast.readers_of("Assassin") == fast.readers_of("undid") == ["Gwen"]


def test_numbers_have_no_gap_where_a_hidden_one_stands(fast):
    fast.add_opponents("2 x Bandit", hidden=True)
    fast.do("Gwen", "start_encounter", characters=["Bandit 1", "Bandit 2", *fast.add_opponents("2 x Bandit")])
    assert fast.order("Ann") == ["Bandit 1", "Bandit 2"]
    fast.do("Gwen", "set_exposure", character=fast.ids["Bandit 2"], exposure="shown")
    assert fast.order("Ann") == ["Bandit 1", "Bandit 2", "Bandit 3"]
    assert sorted(fast.roster("Gwen")[-4:]) == [f"Bandit {number}" for number in range(1, 5)]


def test_a_lone_opponent_gets_no_number_from_hidden_namesakes(fast):
    fast.add_opponents("2 x Bandit", hidden=True)
    assert fast.add_opponents("Bandit") == ["Bandit"]


def test_one_that_is_given_to_a_player_does_not_tell_how_many_there_are(fast):
    fast.add_opponents("4 x Bandit", hidden=True)
    fast.do("Gwen", "give_character", character="Bandit 4", seat="Cy")
    assert (fast.log("Ann")[0]["text"], fast.roster("Ann")[-1]) == ("Cy now plays Bandit 1.", "Bandit 1")


def test_a_condition_does_not_name_one_who_has_gone_into_hiding(fight):
    fight.do("Gwen", "add_condition", characters=["A"], name="Held", until="C")
    fight.do("Gwen", "set_exposure", character="C", exposure="hidden")
    assert "C’s" not in str(fight.view("Ann"))


def test_a_hidden_arrival_does_not_get_a_players_undo_refused(fast):
    fast.do("Gwen", "start_encounter", characters=["Guard", "Robin"], dice=[1, 1])
    fast.do("Ann", "delete_character", character="Robin")
    fast.do("Gwen", "add_combatant", character="Assassin")
    fast.do("Ann", "undo")
    assert (fast.order("Ann"), fast.tracker()["outside"][0]["name"]) == (["Guard", "Robin"], "Assassin")


def test_no_number_of_secret_actions_changes_what_a_player_can_undo(fast):
    before = fast.view("Ann")
    for level in range(200):
        fast.do("Gwen", "edit_character", character="Assassin", field="level", value=level)
    assert fast.view("Ann") == before
    assert before["action"]


def test_what_derives_from_a_blind_roll_stays_hidden_until_it_is_revealed(fast):
    fast.do("Ann", "edit_character", character="Robin", field="aptitudes", key="Luck", value=2)
    before = fast.view("Ann")
    fast.do("Ann", "check", character="Robin", stat="Luck", visibility="blind", dice=[1, 1])
    assert fast.view("Ann") == before
    fast.do("Gwen", "reveal_roll", entry=fast.last_roll()["id"], dice=[3])
    assert fast.character("Robin").sheet.luck == 0


def test_a_display_sees_what_a_player_with_no_character_or_secret_sees(fast):
    fast.add_display()
    fast.do("Gwen", "start_encounter", characters=["Robin", "Sheriff", "Assassin"], dice=[6, 6])
    attack(fast, "Ann", "Robin", "Sheriff", dice=[6, 6, 6])
    fast.do("Ann", "say", text="/w gm psst")
    fast.do("Ann", "roll", expression="d6", visibility="gm", dice=[1])
    (view, *rest), (cys, *cys_rest) = seen(fast, "Display"), seen(fast, "Cy")
    assert rest == cys_rest
    assert {name for name in view if view[name] != cys[name]} == {"you", "seats"}
    assert view["invite"] is None
