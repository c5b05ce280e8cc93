"""The list changes in mid-round: nobody loses or gains a turn, and rounds advance once."""

import pytest

from app.table import Refusal, Stale

WAYS_OUT_AND_BACK = {
    "removed": (("remove_combatant", {}), ("add_combatant", {})),
    "away": (("set_away", {"away": True}), ("set_away", {"away": False})),
    "hidden": (("set_exposure", {"exposure": "hidden"}), ("set_exposure", {"exposure": "shown"})),
    "deleted": (("delete_character", {}), None),
}
every_way_out = pytest.mark.parametrize("way", WAYS_OUT_AND_BACK)
every_way_back = pytest.mark.parametrize("way", ["removed", "away", "hidden"])


@pytest.fixture(params=["fast", "percentile"])
def fight(request):
    """A has acted, B is acting, and C and D are waiting."""
    game = request.getfixturevalue(request.param)
    for name in "ABCD":
        game.add("Gwen", name)
    game.do("Gwen", "start_encounter", characters="ABCD")
    game.end_turn()
    return game


def leave(game, name, way):
    kind, fields = WAYS_OUT_AND_BACK[way][0]
    game.do("Gwen", kind, character=name, **fields)


def come_back(game, name, way):
    kind, fields = WAYS_OUT_AND_BACK[way][1]
    game.do("Gwen", kind, character=name, **fields)


@every_way_out
@pytest.mark.parametrize(("leaver", "rest"), [("A", "BCD"), ("B", "CD"), ("C", "BD")])
def test_the_others_keep_their_turns_when_one_leaves(fight, way, leaver, rest):
    leave(fight, leaver, way)
    assert fight.finish_round() == list(rest)
    assert (fight.round, fight.order("Ann")) == (2, [name for name in "ABCD" if name != leaver])


@every_way_out
def test_the_round_advances_once_when_the_last_to_act_leaves(fight, way):
    fight.end_turn()
    fight.end_turn()
    leave(fight, "D", way)
    assert (fight.round, fight.active) == (2, "A")


@every_way_back
@pytest.mark.parametrize("name", ["A", "C"])
def test_leaving_and_coming_back_neither_gains_nor_loses_a_turn(fight, way, name):
    leave(fight, name, way)
    come_back(fight, name, way)
    assert sorted(fight.finish_round()) == ["B", "C", "D"]


@every_way_back
def test_a_fight_that_everyone_has_left_goes_on_when_one_is_back(fight, way):
    for name in "ADCB":
        leave(fight, name, way)
    assert (fight.round, fight.active, fight.order()) == (1, None, [])
    come_back(fight, "C", way)
    assert (fight.round, fight.active) == (1, "C")


def test_moving_someone_changes_only_the_order(fight):
    fight.do("Gwen", "move_combatant", character="D", before="C")
    assert fight.finish_round() == ["B", "D", "C"]


@pytest.mark.parametrize(("moved", "before"), [("A", "D"), ("D", "A"), ("C", "C")])
def test_nobody_moves_into_or_out_of_the_past(fight, moved, before):
    with pytest.raises(Stale):
        fight.do("Gwen", "move_combatant", character=moved, before=before)


def test_a_hidden_arrival_changes_nothing_for_players(fight):
    fight.add("Gwen", "Lurker", hidden=True)
    seen = fight.view("Ann"), fight.log("Ann")
    fight.do("Gwen", "add_combatant", character="Lurker")
    assert (fight.view("Ann"), fight.log("Ann")) == seen
    assert [c["name"] for c in fight.view("Gwen")["encounter"]["outside"]] == ["Lurker"]
    assert fight.finish_round() == ["B", "C", "D"]


def test_double_clicks_do_not_start_join_or_end_twice(fight):
    first = fight.table.encounter.id
    with pytest.raises(Stale):
        fight.do("Gwen", "start_encounter", characters="A")
    with pytest.raises(Stale):
        fight.do("Gwen", "add_combatant", character="A")
    fight.do("Gwen", "end_encounter", encounter=first)
    fight.do("Gwen", "start_encounter", characters="AAB")
    with pytest.raises(Stale):
        fight.do("Gwen", "end_encounter", encounter=first)
    assert fight.order() == ["A", "B"]


@pytest.mark.parametrize("characters", [[], ["Guard", "nobody"]])
def test_a_fight_needs_real_characters(fast, characters):
    with pytest.raises(Refusal):
        fast.do("Gwen", "start_encounter", characters=characters)
