"""Who may send each command, and which ones wait while the table is paused."""

import pytest

from app.table import Forbidden, Missing, Stale
from tests.support.sitting import COMMAND_TYPES

GM, OWNER, ANYONE = ["Gwen"], ["Gwen", "Bob"], ["Gwen", "Bob", "Ann"]
SPARROW = {"character": "Sparrow"}
COMMANDS = {
    "say": (ANYONE, {"text": "Hello"}),
    "roll": (ANYONE, {"expression": "7"}),
    "add_character": (ANYONE, {"name": "Wren"}),
    "rename_seat": (ANYONE, {"name": "Zed"}),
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
}
# Play stops. Talking, and taking something out of the scene, go on.
HELD_BY_THE_PAUSE = {
    *("roll", "check", "reveal_roll", "adjust_meter"),
    *("start_encounter", "next_turn", "add_combatant", "move_combatant"),
}


def set_the_scene(game, kind):
    """Returns the fields of a command that is in order there."""
    fields = COMMANDS[kind][1]
    if kind != "start_encounter":
        game.do("Gwen", "start_encounter", characters=["Sparrow", "Oda"])
    if kind == "reveal_roll":
        game.do("Bob", "roll", expression="7", visibility="gm")
        fields = {"entry": game.log("Bob")[0]["id"]}
    if kind == "resume":
        game.tap()
    return fields


def takes_effect(game, who, kind, fields):
    before = game.table
    game.do(who, kind, **fields)
    return game.table != before


def test_every_command_is_listed_here():
    assert {*COMMANDS, "x_card"} == COMMAND_TYPES


@pytest.mark.parametrize("who", ANYONE)
@pytest.mark.parametrize("kind", COMMANDS)
def test_who_may_send(percentile, kind, who):
    fields = set_the_scene(percentile, kind)
    if who in COMMANDS[kind][0]:
        assert takes_effect(percentile, who, kind, fields)
    else:
        with pytest.raises(Forbidden):
            percentile.do(who, kind, **fields)


@pytest.mark.parametrize("kind", COMMANDS)
def test_a_co_gm_may_do_what_the_gm_may(percentile, kind):
    percentile.do("Gwen", "set_gm", seat="Ann", gm=True)
    assert takes_effect(percentile, "Ann", kind, set_the_scene(percentile, kind))


@pytest.mark.parametrize("kind", COMMANDS)
def test_what_the_pause_holds(percentile, kind):
    fields = set_the_scene(percentile, kind)
    percentile.tap()
    if kind in HELD_BY_THE_PAUSE:
        with pytest.raises(Stale, match="paused"):
            percentile.do("Gwen", kind, **fields)
    else:
        assert takes_effect(percentile, "Gwen", kind, fields)
        assert percentile.view("Ann")["paused"] == (kind != "resume")


def test_the_pause_holds_a_roll_typed_in_chat(fast):
    fast.tap()
    with pytest.raises(Stale, match="paused"):
        fast.do("Ann", "say", text="/r 2d6")


@pytest.mark.parametrize("kind", [kind for kind, (_, fields) in COMMANDS.items() if "character" in fields])
@pytest.mark.parametrize("secret", ["Ghoul", "Shade"])
def test_a_refusal_does_not_confirm_that_a_secret_character_exists(percentile, kind, secret):
    fields = set_the_scene(percentile, kind) | {"dice": []}
    refusals = []
    for character in (secret, "nobody"):
        with pytest.raises((Forbidden, Missing)) as refusal:
            percentile.do("Ann", kind, **fields | {"character": character})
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
