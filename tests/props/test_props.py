"""Arranging props, and what the fog lets each player see of them."""

import pytest

from app.features.maps.commands.imports import ReplacePicture
from app.features.props import commands
from app.rules import Refusal


def stack(board, who):
    return board.items(who, "stack").get(None, {}).get("props")


def explore_and_leave(crypt, who="Wren"):
    """Afterwards the far room is explored, and out of sight."""
    crypt.move("Gwen", who, 12, 5)
    crypt.move("Gwen", who, 1, 5)


def test_a_prop_moves_turns_and_keeps_its_shape_and_each_change_is_undone(hall):
    prop = hall.lay(300, 300)
    assert hall.props("Ann") == {
        prop: {"x": 300, "y": 300, "width": 200, "height": 100, "turn": 0, "picture": "digest3"}
    }
    hall.gm("edit_prop", prop=prop, x=437, y=9_000, snap=True, width=500, turn=-90)
    assert [hall.props("Ann")[prop][name] for name in ("x", "y", "height", "turn")] == [450, 999.5, 250, 270]
    hall.do("Gwen", "undo")
    assert hall.props("Ann")[prop]["width"] == 200


def test_a_locked_prop_stays_until_it_is_unlocked(hall):
    prop = hall.lay(300, 300)
    hall.gm("edit_prop", prop=prop, locked=True)
    for kind, fields in (("edit_prop", {"x": 5}), ("edit_prop", {"turn": 5}), ("remove_prop", {})):
        with pytest.raises(Refusal, match="Rug is locked"):
            hall.gm(kind, prop=prop, **fields)
    hall.gm("edit_prop", prop=prop, locked=False, x=5)
    assert hall.props("Ann")[prop]["x"] == 5


def test_the_stack_counts_no_hidden_prop(hall):
    first, secret, last = hall.lay(300, 300), hall.lay(310, 300, hidden=True), hall.lay(320, 300)
    assert (stack(hall, "Ann"), stack(hall, "Gwen")) == ([first, last], [first, secret, last])
    hall.gm("edit_prop", prop=secret, stack="top", x=700)
    assert hall.sent("Ann") == []
    hall.gm("edit_prop", prop=last, stack="bottom")
    assert hall.sent("Ann") == [{"kind": "stack", "id": None, "value": {"props": [last, first]}}]


def test_limits_are_refused_in_words(hall, monkeypatch):
    prop = hall.lay(300, 300)
    for width in (5, 20_100):
        with pytest.raises(Refusal, match=r"from 0\.1 to 200 cells long"):
            hall.gm("edit_prop", prop=prop, width=width)
    monkeypatch.setattr(commands, "MAX_PROPS", 1)
    with pytest.raises(Refusal, match="at most 200 props"):
        hall.gm("copy_prop", prop=prop)


def test_a_prop_against_the_far_side_of_a_wall_is_secret_until_it_is_seen(crypt):
    prop = crypt.lay(600, 550)
    assert crypt.sent("Ann") == []
    crypt.move("Gwen", "Wren", 12, 5)
    assert prop in [item["id"] for item in crypt.sent("Ann")]


def test_a_prop_across_the_fogs_edge_tells_neither_its_size_nor_its_picture(crypt):
    prop = crypt.lay(700, 550, width=600)
    [(key, seen)] = crypt.props("Ann").items()
    assert (key, seen.keys()) == (prop, {"side", "parts"})
    assert {part["x"] for part in seen["parts"]} == {256}


def test_what_is_added_or_moved_out_of_sight_is_noticed_only_on_return(crypt):
    old = crypt.lay(1_000, 700)
    explore_and_leave(crypt)
    new = crypt.lay(1_500, 700)
    assert crypt.sent("Ann") == []
    crypt.gm("edit_prop", prop=old, x=1_200)
    assert crypt.sent("Ann") == []
    assert {key: prop["x"] for key, prop in crypt.props("Ann").items()} == {old: 1_000}
    crypt.move("Gwen", "Wren", 12, 5)
    assert {key: prop["x"] for key, prop in crypt.props("Ann").items()} == {old: 1_200, new: 1_500}


def test_a_prop_that_is_carried_out_of_sight_goes_and_a_hidden_one_goes_anywhere(crypt):
    carried, far = crypt.lay(300, 700), crypt.lay(1_000, 700)
    explore_and_leave(crypt)
    crypt.gm("edit_prop", prop=carried, x=1_500)
    assert list(crypt.props("Ann")) == [far]
    crypt.gm("edit_prop", prop=far, hidden=True)
    assert crypt.props("Ann") == {}
    crypt.do("Gwen", "undo")
    assert list(crypt.props("Ann")) == [far]


def test_a_step_on_known_ground_sends_no_prop(crypt):
    crypt.lay(500, 550), crypt.lay(1_000, 700)
    explore_and_leave(crypt)
    crypt.move("Gwen", "Wren", 12, 6)
    assert not {"prop", "stack"} & {item["kind"] for item in crypt.sent("Ann")}


def test_a_split_party_keeps_what_it_had_seen_and_then_each_player_has_their_own(crypt):
    both = crypt.lay(1_000, 700)
    explore_and_leave(crypt)
    crypt.gm("edit_scene", sight="own")
    scouted = crypt.lay(1_500, 700)
    explore_and_leave(crypt)
    assert (list(crypt.props("Ann")), list(crypt.props("Bob"))) == ([both, scouted], [both])
    assert crypt.props("Gwen", as_seat=crypt.ids["Bob"]) == crypt.props("Bob")


def test_props_follow_their_scene_through_a_copy_a_new_picture_and_deletion(crypt):
    prop = crypt.lay(1_000, 700)
    explore_and_leave(crypt)
    copy = crypt.gm("duplicate_scene")["scene_id"]
    assert [each["name"] for each in crypt.props("Gwen", scene=copy).values()] == ["Rug"]
    crypt.serve(ReplacePicture(id="new", scene=crypt.scene, picture="half", width=1_000, height=500))
    assert [crypt.props("Ann")[prop][name] for name in ("x", "width")] == [500, 100]
    crypt.gm("delete_scene")
    crypt.do("Gwen", "undo")
    assert list(crypt.props("Ann")) == [prop]
