"""Who may send each command, and which ones wait while the table is paused."""

import pytest

from app.feature_list import FEATURES
from app.rules import Forbidden, Refusal, Stale
from app.systems import SYSTEMS
from tests.guards.ready_tables import prepare, table_for
from tests.support.sitting import COMMAND_TYPES

GM, OWNER, ANYONE = ["Gwen"], ["Gwen", "Bob"], ["Gwen", "Bob", "Ann"]
SPARROW = {"character": "Sparrow"}
COMMANDS = {
    "say": (ANYONE, {"text": "Hello"}),
    "roll": (ANYONE, {"expression": "7"}),
    "add_character": (ANYONE, {"name": "Wren"}),
    "rename_seat": (ANYONE, {"name": "Zed"}),
    "set_language": (ANYONE, {"language": "es"}),
    "check": (OWNER, SPARROW | {"stat": "Size", "dice": [50]}),
    "edit_character": (OWNER, SPARROW | {"field": "notes", "value": "Owes money"}),
    "adjust_meter": (OWNER, SPARROW | {"meter": "body", "by": -1}),
    "delete_character": (OWNER, SPARROW),
    "next_turn": (OWNER, {"ending": "Sparrow"}),
    "give_character": (GM, SPARROW | {"seat": "Ann"}),
    "lend_character": (GM, SPARROW | {"seat": "Ann"}),
    "set_away": (GM, SPARROW | {"away": True}),
    "set_exposure": (GM, {"character": "Ghoul", "exposure": "shown"}),
    "start_encounter": (GM, {"characters": ["Sparrow"]}),
    "add_combatant": (GM, {"character": "Ghoul"}),
    "remove_combatant": (GM, SPARROW),
    "move_combatant": (GM, {"character": "Oda", "before": "Sparrow"}),
    "end_encounter": (GM, {}),
    "reveal_roll": (GM, {}),
    "resume": (GM, {}),
    "reset_invite": (GM, {}),
    "set_joining": (GM, {"open": False}),
    "set_house_rule": (GM, {"rule": "opener", "option": "picked"}),
    "remove_seat": (GM, {"seat": "Cy"}),
    "set_gm": (GM, {"seat": "Cy", "gm": True}),
    "reissue_link": (GM, {"seat": "Cy"}),
    "add_display": (GM, {}),
    "oppose": (GM, {"dice": [3, 12]}),
    "ask_for_roll": (GM, {"characters": ["Sparrow"], "stat": "Size"}),
    "answer_ask": (OWNER, SPARROW | {"dice": [50]}),
    "cancel_ask": (OWNER, {}),
    "deal_damage": (OWNER, {}),
    "decline_damage": (OWNER, {}),
    "judge_roll": (GM, {"reading": "cost"}),
    "amend_roll": (GM, {"picks": {"difficulty": "easy"}}),
    "set_side": (GM, {"character": "Ghoul", "ally": True}),
    "set_icon": (OWNER, SPARROW | {"icon": "bat"}),
    "set_portrait": (OWNER, SPARROW | {"picture": "face"}),
    "set_note": (GM, SPARROW | {"value": "Is a spy"}),
    "step_stat": (OWNER, SPARROW | {"field": "abilities", "key": "Size", "by": 5}),
    "add_to_sheet": (OWNER, SPARROW | {"field": "skills", "key": "Stealth"}),
    "add_opponents": (GM, {"name": "2 x Thug"}),
    "save_encounter": (GM, {"name": "Crypt", "characters": ["Ghoul"]}),
    "forget_encounter": (GM, {}),
    "set_campaign_stat": (GM, {"name": "Juggling"}),
    "set_surprised": (GM, SPARROW | {"surprised": True}),
    "roll_initiative": (OWNER, SPARROW | {"dice": [3, 4]}),
    "set_initiative": (OWNER, SPARROW | {"initiative": 12}),
    "go_first": (OWNER, SPARROW),
    "next_round": (GM, {}),
    "add_condition": (GM, {"characters": ["Sparrow"], "name": "Blessed"}),
    "remove_condition": (GM, {}),
    "set_turn_timer": (GM, {"seconds": 60}),
    "previous_turn": (GM, {}),
    "undo": (OWNER, {}),
    "pass_time": (GM, {"seconds": 60}),
    "travel": (GM, {"distance": 3}),
    "rest": (GM, {"characters": ["Sparrow"], "hours": 1}),
    "close_task": (GM, {}),
    "fast_attack": (OWNER, SPARROW | {"weapon": "Fists", "targets": ["Oda"], "dice": [1, 1]}),
    "fast_move": (OWNER, SPARROW),
    "fast_aid": (OWNER, SPARROW | {"targets": ["Oda"], "dice": [1, 1]}),
    "fast_teamwork": (OWNER, {"characters": ["Sparrow", "Tuck"], "stat": "Lore", "dice": [1, 1, 1, 1]}),
    "fast_repair": (GM, {"character": "Ghoul", "characters": ["Sparrow"], "hours": 1}),
    "fast_grant_level": (GM, {"characters": ["Sparrow"]}),
    "fast_drain_luck": (GM, SPARROW | {"dice": [3]}),
    "custom_roll": (OWNER, SPARROW | {"roll": "flare", "targets": ["Oda"], "dice": [3]}),
    "percentile_attack": (OWNER, SPARROW | {"weapon": "Unarmed", "targets": ["Oda"], "dice": [90]}),
    "percentile_act": (OWNER, SPARROW | {"act": "move"}),
    "percentile_aid": (OWNER, SPARROW | {"targets": ["Oda"], "stat": "Education", "dice": [90]}),
    "percentile_call_for_save": (GM, SPARROW | {"condition": "Prone", "stat": "Dexterity"}),
    "percentile_effect": (OWNER, SPARROW | {"stat": "Power", "dice": [5]}),
    "percentile_start_task": (GM, {"name": "Dig"}),
    "percentile_work": (OWNER, SPARROW | {"stat": "Strength", "dice": [90]}),
}
# Redo is for whoever undid, so test_undo.py has it. tests/safety has the toolkit, most of which has no sender.
# Requests for a seat are made by no command, so test_who_may.py has their answers.
ELSEWHERE = {
    *("redo", "x_card", "pause_note", "add_boundary", "remove_boundary", "start_check_in", "answer_check_in"),
    *("gather_stars", "add_star", "delete_entry", "offer_character", "take_character", "let_in", "turn_away"),
}
# Any other feature's permissions stand with the rest of its tests.
TESTED_HERE = ("seats", "undo", "characters", "rolls", "sheets", "tracker", "downtime", "chat", "safety")
# To other players, these things do not exist.
NOT_THERE_FOR_OTHERS = {"answer_ask", "cancel_ask", "deal_damage", "decline_damage", "undo"}
# Play stops. Talking, and taking something out of the scene, go on.
HELD_BY_THE_PAUSE = {
    *("roll", "check", "oppose", "ask_for_roll", "answer_ask", "reveal_roll", "judge_roll", "amend_roll"),
    *("start_encounter", "next_turn", "previous_turn", "roll_initiative", "add_combatant", "move_combatant"),
    *("set_initiative", "go_first", "next_round"),
    *("set_surprised", "add_condition", "adjust_meter", "deal_damage", "pass_time", "travel", "rest"),
    *(kind for kind in COMMANDS if kind.startswith(tuple(SYSTEMS))),
}


def set_the_scene(kind):
    """A table, and the fields of a command that is in order there."""
    game = table_for(kind)
    return game, COMMANDS[kind][1] | (prepare(game, kind) or {})


def takes_effect(game, who, kind, fields):
    before = game.table, dict(game.entries)
    game.do(who, kind, **fields)
    return (game.table, game.entries) != before


def test_every_command_is_listed_here():
    theirs = {kind.type_name() for kind in FEATURES.own_commands if kind.__module__.split(".")[2] not in TESTED_HERE}
    assert COMMANDS.keys() | ELSEWHERE | theirs == COMMAND_TYPES


@pytest.mark.parametrize("who", ANYONE)
@pytest.mark.parametrize("kind", COMMANDS)
def test_who_may_send(kind, who):
    game, fields = set_the_scene(kind)
    if who in COMMANDS[kind][0]:
        assert takes_effect(game, who, kind, fields)
    else:
        with pytest.raises(Stale if kind in NOT_THERE_FOR_OTHERS else Forbidden):
            game.do(who, kind, **fields)


@pytest.mark.parametrize("kind", COMMANDS)
def test_a_co_gm_may_do_what_the_gm_may(kind):
    game, fields = set_the_scene(kind)
    game.do("Gwen", "set_gm", seat="Ann", gm=True)
    assert takes_effect(game, "Ann", kind, fields)


@pytest.mark.parametrize("kind", COMMANDS)
def test_a_display_may_send_nothing(kind):
    game, fields = set_the_scene(kind)
    game.add_display()
    with pytest.raises(Forbidden, match="only watch"):
        game.do("Display", kind, **fields)


@pytest.mark.parametrize("kind", COMMANDS)
def test_what_the_pause_holds(kind):
    game, fields = set_the_scene(kind)
    game.tap()
    if kind in HELD_BY_THE_PAUSE:
        with pytest.raises(Stale, match="paused"):
            game.do("Gwen", kind, **fields)
    else:
        assert takes_effect(game, "Gwen", kind, fields)
        assert game.view("Ann")["paused"] == (kind != "resume")


def test_the_pause_holds_new_opponents_who_would_join_the_fight(fight):
    fight.tap()
    with pytest.raises(Stale, match="paused"):
        fight.add_opponents("Bandit", join=True)


def test_the_pause_holds_a_roll_typed_in_chat(fast):
    fast.tap()
    with pytest.raises(Stale, match="paused"):
        fast.do("Ann", "say", text="/r 2d6")


NAMING = [
    (kind, field)
    for kind, (_, fields) in COMMANDS.items()
    for field in ("character", "characters", "targets", "ending")
    if field in fields
]


@pytest.mark.parametrize(("kind", "field"), NAMING)
@pytest.mark.parametrize("secret", ["Ghoul", "Shade"])
def test_a_refusal_does_not_confirm_that_a_secret_character_exists(kind, field, secret):
    game, fields = set_the_scene(kind)
    refusals = []
    for name in (secret, "nobody"):
        with pytest.raises(Refusal) as refusal:
            game.do("Bob", kind, **fields | {"dice": [], field: [name, name] if field.endswith("s") else name})
        refusals.append(repr(refusal.value))
    assert refusals[0] == refusals[1]


def test_only_the_gm_hides_a_character(fast):
    with pytest.raises(Forbidden):
        fast.add("Ann", "Spy", hidden=True)


@pytest.mark.parametrize(("kind", "fields"), [("remove_seat", {}), ("set_gm", {"gm": False}), ("reissue_link", {})])
def test_a_co_gm_cannot_unseat_the_founder(fast, kind, fields):
    fast.do("Gwen", "set_gm", seat="Ann", gm=True)
    with pytest.raises(Forbidden):
        fast.do("Ann", kind, seat="Gwen", **fields)
