"""Fog, line of sight, darkness and memory."""

import math

import pytest

from app.features.maps import exploring
from app.features.maps.geometry import areas
from app.features.maps.model import shown_scene
from app.features.maps.visibility import Vision
from app.rules import Refusal

EAST = {"shape": "rect", "points": [500, 0, 2000, 1000]}


def test_a_wall_hides_ground_and_tokens(crypt):
    assert crypt.knows(4, 8)
    assert not crypt.knows(5, 1)
    assert set(crypt.tokens("Ann")) == {"Wren", "Tuck"}
    assert crypt.items("Ann", "wall") == {}
    assert len(crypt.items("Gwen", "wall")) == 2
    assert not crypt.tokens("Gwen")["Ogre"]["seen"]


def test_opening_a_door_shows_what_is_behind_and_the_party_meets_it(crypt):
    assert "Ogre" not in crypt.roster("Ann")
    crypt.gm("set_door", door=crypt.door, state="open")
    assert [item["kind"] for item in crypt.sent("Bob")] == ["fog", "known_walls", "door", "token"]
    assert "Ogre" in crypt.tokens("Ann")
    assert "Ogre" in crypt.roster("Ann")
    assert not crypt.knows(6, 8)


def test_a_door_drawn_along_a_wall_makes_a_doorway(crypt):
    door = crypt.gm("add_door", points=[508, 500, 495, 600])["door_id"]
    assert not crypt.knows(6, 6)
    assert [round(n) for n in crypt.items("Gwen", "door")[door]["points"][::2]] == [500, 500]
    crypt.gm("set_door", door=door, state="open")
    assert crypt.knows(6, 6)
    assert not crypt.knows(5, 8)


def test_a_token_that_the_gm_drags_onto_a_slanting_wall_sees_both_sides(field):
    field.gm("add_walls", points=[50, 0, 250, 300])
    field.gm("remove_tokens", characters=["Tuck"])
    field.gm("edit_scene", fog="sight")
    field.move("Gwen", "Wren", 1, 1, snap=False)
    assert field.knows(0, 1)
    assert field.knows(2, 1)


def test_explored_ground_is_remembered_but_not_who_walks_on_it(crypt):
    crypt.gm("set_door", door=crypt.door, state="open")
    crypt.gm("set_door", door=crypt.door, state="closed")
    assert crypt.knows(8, 1)
    assert "Ogre" not in crypt.tokens("Ann")
    crypt.move("Gwen", "Ogre", 7, 1)
    assert crypt.sent("Ann") == []


def test_forgetting_can_be_undone_and_undo_holds_no_ground(crypt):
    crypt.move("Gwen", "Wren", 10, 5)
    crypt.move("Gwen", "Wren", 1, 1)
    crypt.gm("forget_explored")
    assert not crypt.knows(10, 5)
    assert crypt.knows(1, 5)
    crypt.do("Gwen", "undo")
    assert crypt.knows(10, 5)
    assert "Sight" not in {edit["kind"] for act in crypt.table.history.values() for edit in act.edits}


def test_nothing_is_explored_or_met_in_private_though_the_preview_shows_it(crypt):
    crypt.gm("show_scene", scene=None)
    crypt.move("Gwen", "Wren", 10, 5)
    assert "Ogre" in crypt.tokens("Gwen", scene=crypt.scene, as_player=True)
    crypt.move("Gwen", "Wren", 1, 1)
    crypt.gm("show_scene")
    assert not crypt.knows(10, 5)
    assert "Ogre" not in crypt.roster("Ann")


def test_the_preview_is_what_a_player_with_no_token_gets(crypt):
    crypt.gm("draw", points=[100, 500, 900, 500])
    for kind in ("scene", "fog", "token", "wall", "door", "drawing"):
        assert crypt.items("Gwen", kind, as_player=True) == crypt.items("Cy", kind)


def test_in_the_dark_the_party_sees_its_neighbours_and_lit_ground(field):
    field.gm("edit_scene", fog="sight", dark=True)
    assert field.knows(2, 0)
    assert not field.knows(3, 1)
    field.gm("add_light", x=1050, y=550, radius=150)
    assert field.knows(11, 5)
    assert not field.knows(7, 4)
    field.gm("edit_tokens", characters=["Wren"], light=4)
    assert field.knows(4, 1)


def test_a_light_neither_shines_nor_shows_through_a_wall(crypt):
    crypt.gm("edit_scene", dark=True)
    crypt.gm("forget_explored")
    crypt.gm("add_light", x=550, y=850, radius=900)
    assert crypt.sent("Ann") == []
    assert not crypt.knows(4, 8)


def test_a_hidden_token_gives_no_sight_and_no_light(field):
    field.gm("edit_scene", fog="sight", dark=True)
    field.place("Ogre", 10, 5, hidden=True)
    field.gm("edit_tokens", characters=["Ogre"], light=10)
    assert field.sent("Ann") == []
    field.gm("edit_tokens", characters=["Wren"], hidden=True)
    field.move("Gwen", "Wren", 15, 5)
    assert not field.knows(15, 5)


def test_sight_does_not_shine_through_the_cracks_of_an_export(field):
    field.gm("add_walls", points=[500, 0, 500, 149])
    field.gm("add_walls", points=[500, 151, 500, 1000])
    field.gm("edit_scene", fog="sight")
    assert not field.knows(19, 1)


def test_brush_fog_starts_covered_and_shows_tokens_on_revealed_ground(field):
    field.gm("edit_scene", fog="brush")
    field.place("Ogre", 8, 1)
    assert set(field.tokens("Ann")) == {"Wren", "Tuck"}
    field.gm("paint_fog", paint="reveal", points=[700, 150, 900, 150], radius=60)
    assert "Ogre" in field.tokens("Ann")
    assert not field.knows(8, 2)
    field.do("Gwen", "undo")
    assert not field.knows(8, 1)
    assert "Ogre" not in field.roster("Ann")


def test_covering_part_of_a_scene_with_no_fog_leaves_the_rest(field):
    field.gm("paint_fog", paint="cover", **EAST)
    assert field.knows(4, 4)
    assert not field.knows(5, 4)


def test_the_brush_overrules_sight_until_it_is_cleared(crypt):
    crypt.gm("paint_fog", paint="reveal", **EAST)
    assert "Ogre" in crypt.tokens("Ann")
    crypt.gm("paint_fog", paint="cover", shape="all")
    assert not crypt.knows(1, 1)
    crypt.gm("paint_fog", paint="clear", shape="all")
    assert crypt.knows(1, 1)
    assert not crypt.knows(8, 1)


@pytest.mark.parametrize(
    ("shape", "points"),
    [("polygon", [0, 0, 9, 9, 0, 9, 9, 0]), ("polygon", [5] * 6), ("rect", [5] * 4), ("brush", [-900, -900])],
)
def test_a_crossed_or_empty_shape_does_no_harm(field, shape, points):
    field.gm("paint_fog", paint="reveal", shape=shape, points=points)
    assert not field.knows(5, 5)


def test_a_shape_with_too_few_points_is_refused(field):
    with pytest.raises(Refusal, match="A rect takes 2 points"):
        field.gm("paint_fog", paint="reveal", shape="rect", points=[1, 1])


def test_a_tangle_is_refused(field):
    star = [500 + 400 * turn(step * 3) for step in range(200) for turn in (math.cos, math.sin)]
    with pytest.raises(Refusal, match="cross itself at most"):
        field.gm("paint_fog", paint="reveal", points=star, radius=2)


def test_past_its_limit_the_party_forgets_the_farthest_ground(field, monkeypatch):
    monkeypatch.setattr(exploring, "MAX_EXPLORED_CORNERS", 150)
    field.gm("remove_tokens", characters=["Tuck"])
    field.gm("edit_scene", fog="sight", dark=True)
    for column, row in [(column, row) for column in range(1, 20, 4) for row in (2, 7)]:
        field.move("Gwen", "Wren", column, row)
        assert (
            areas.corners(areas.prepared(Vision.of(field.table, shown_scene(field.table), None).explored.whole()))
            <= 150
        )
    assert field.knows(17, 2)
    assert not field.knows(1, 2)


def test_every_window_becomes_a_door_in_one_step_that_can_be_undone(crypt):
    def states():
        return sorted(door["state"] for door in crypt.items("Gwen", "door").values())

    crypt.gm("set_door", door=crypt.door, state="window")
    crypt.gm("add_door", points=[0, 900, 100, 900], state="window")
    crypt.gm("add_door", points=[200, 900, 300, 900], state="locked")
    assert crypt.gm("turn_windows_into_doors")["doors"] == 2
    assert states() == ["locked", "open", "open"]
    with pytest.raises(Refusal, match="no windows"):
        crypt.gm("turn_windows_into_doors")
    crypt.do("Gwen", "undo")
    assert states() == ["locked", "window", "window"]
    crypt.gm("turn_windows_into_doors", state="closed")
    assert states() == ["closed", "closed", "locked"]


def test_a_window_lets_sight_through_and_no_token(crypt):
    crypt.gm("set_door", door=crypt.door, state="window")
    crypt.move("Ann", "Wren", 4, 1)
    assert "Ogre" in crypt.tokens("Ann")
    assert crypt.items("Ann", "door")[crypt.door]["state"] == "window"
    assert crypt.drag("Ann", "Wren", 6, 1)["verdict"] == "blocked"
    with pytest.raises(Refusal, match="Only the GM can open a window"):
        crypt.on("Ann", "set_door", door=crypt.door, state="open")

    crypt.gm("remove_tokens", characters=["Tuck", "Ogre"])
    crypt.place("Ogre", 4, 0)
    crypt.add("Gwen", "Rat")
    crypt.place("Rat", 3, 1)
    crypt.place("Tuck", 4, 1)
    assert crypt.square("Tuck") == (4, 2)

    crypt.gm("set_door", door=crypt.door, state="open")
    crypt.move("Ann", "Wren", 6, 1)
    with pytest.raises(Refusal, match="Only the GM"):
        crypt.on("Ann", "set_door", door=crypt.door, state="window")


def test_a_player_can_be_the_first_to_step_onto_ground_that_was_revealed_by_hand(field):
    field.gm("remove_tokens", characters=["Wren", "Tuck"])
    field.gm("paint_fog", paint="reveal", shape="rect", points=[0, 0, 300, 300])
    field.on("Ann", "place_tokens", characters=["Wren"], x=1500, y=500)
    assert field.square("Wren") == (1, 1)
