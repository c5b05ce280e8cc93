"""The list changes in mid-round: nobody loses or gains a turn, and rounds advance once."""

import pytest

from app.features.encounters.model import Encounter
from app.rules import Refusal, Stale
from tests.support.plays import take_a_step

WAYS_OUT_AND_BACK = {
    "removed": (("remove_combatant", {}), ("add_combatant", {})),
    "away": (("set_away", {"away": True}), ("set_away", {"away": False})),
    "hidden": (("set_exposure", {"exposure": "hidden"}), ("set_exposure", {"exposure": "shown"})),
    "dead": (
        ("edit_character", {"field": "dead", "value": True}),
        ("edit_character", {"field": "dead", "value": False}),
    ),
    "deleted": (("delete_character", {}), None),
}
every_way_out = pytest.mark.parametrize("way", WAYS_OUT_AND_BACK)
every_way_back = pytest.mark.parametrize("way", ["removed", "away", "hidden", "dead"])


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


@every_way_back
def test_one_who_acts_leaves_and_comes_back_gets_no_second_turn(fight, way):
    take_a_step(fight, "B")
    leave(fight, "B", way)
    come_back(fight, "B", way)
    assert fight.finish_round() == ["C", "D"]


def test_a_delayed_turn_comes_later_with_what_was_left_of_it_and_only_this_round(fight):
    take_a_step(fight, "B")
    fight.do("Gwen", "move_combatant", character="B", before=None, keep=False)
    fight.end_turn()
    fight.end_turn()
    assert (fight.active, fight.tracker()["acting"]["moved"]) == ("B", True)
    fight.end_turn()
    assert (fight.round, fight.order()) == (2, list("ABCD"))


def test_a_delayed_turn_does_not_start_twice(percentile):
    percentile.do("Gwen", "edit_character", character="Sparrow", field="conditions", key="Ablaze", value=True)
    percentile.do("Gwen", "start_encounter", characters=["Sparrow", "Oda"])
    percentile.do("Gwen", "move_combatant", character="Sparrow", before=None, keep=False)
    percentile.end_turn()
    assert (percentile.active, percentile.meters("Sparrow")["body"]) == ("Sparrow", 5)


@pytest.mark.parametrize(("surprised", "first_turns"), [("A", (1, ["B"])), ("AB", (2, ["A", "B"]))])
def test_the_surprised_skip_round_one(fight, surprised, first_turns):
    fight.do("Gwen", "end_encounter")
    fight.do("Gwen", "start_encounter", characters=list("AB"), surprised=list(surprised))
    assert (fight.round, fight.finish_round()) == first_turns
    assert fight.order("Ann") == ["A", "B"]


def test_surprise_can_be_set_and_lifted_during_round_one_only(fight):
    for name, surprised in (("C", True), ("D", True), ("D", False)):
        fight.do("Gwen", "set_surprised", character=name, surprised=surprised)
    assert [(c["name"], c["surprised"]) for c in fight.tracker("Ann")["outside"]] == [("C", True)]
    assert fight.finish_round() == ["B", "D"]
    with pytest.raises(Stale):
        fight.do("Gwen", "set_surprised", character="C", surprised=True)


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
    first = fight.table.one(Encounter).id
    with pytest.raises(Stale):
        fight.do("Gwen", "start_encounter", characters=["A"])
    with pytest.raises(Stale):
        fight.do("Gwen", "add_combatant", character="A")
    fight.do("Gwen", "end_encounter", encounter=first)
    fight.do("Gwen", "start_encounter", characters=list("AAB"))
    with pytest.raises(Stale):
        fight.do("Gwen", "end_encounter", encounter=first)
    assert fight.order() == ["A", "B"]


@pytest.mark.parametrize("characters", [[], ["Guard", "nobody"]])
def test_a_fight_needs_real_characters(fast, characters):
    with pytest.raises(Refusal):
        fast.do("Gwen", "start_encounter", characters=characters)
