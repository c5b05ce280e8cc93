"""Drops, walls and doors in the way, and the turn's allowance."""

import pytest

from app.rules import Forbidden, Missing, Refusal
from app.systems.fast import FAST
from tests.maps.board import Board


@pytest.fixture
def fight(field):
    """Wren acts first."""
    field.do("Gwen", "start_encounter", [6, 6, 2, 2], characters=["Wren", "Tuck"])
    return field


def punch(board, dice=(1, 2)):
    board.do("Ann", "fast_attack", dice, character="Wren", weapon="Fists", targets=["Wren"])


@pytest.mark.parametrize(
    ("grid", "lands"),
    [("square", (250, 150)), ("hex_rows", (200, 173.2)), ("hex_columns", (259.8, 150)), ("none", (230, 160))],
)
def test_a_drop_snaps_to_the_grid(grid, lands):
    board = Board(FAST, grid=grid)
    board.on("Ann", "move_tokens", moves=[{"character": board.ids["Wren"], "x": 230, "y": 160}])
    token = board.tokens("Bob")["Wren"]
    assert (token["x"], token["y"]) == lands


def test_a_large_token_sits_on_whole_squares_and_none_leaves_the_scene(field):
    field.gm("edit_tokens", characters=["Wren"], size=2)
    assert field.square("Wren") == (1.5, 1.5)
    field.gm("edit_tokens", characters=["Wren"], size=1)
    assert field.square("Wren") == (1, 1)
    field.move("Ann", "Wren", 99, -5)
    assert field.square("Wren") == (19, 0)


def test_players_move_only_their_own(field):
    with pytest.raises(Forbidden):
        field.move("Ann", "Tuck", 5, 5)


def test_tokens_placed_together_stay_on_one_side_of_the_wall(crypt):
    names = crypt.add_opponents("12 x Rat")
    crypt.gm("place_tokens", characters=names, x=550, y=550)
    squares = {crypt.square(name) for name in names}
    assert len(squares) == 12
    assert min(column for column, _ in squares) == 5


def test_a_player_places_their_own_token_only_beside_the_party(crypt):
    crypt.add("Cy", "Scout")
    crypt.on("Cy", "place_tokens", characters=["Scout"], x=1500, y=500)
    assert crypt.square("Scout") == (1, 0)


@pytest.mark.parametrize("to", [(6, 1), (6, 5)])
def test_a_player_cannot_drop_through_a_wall_or_a_closed_door(crypt, to):
    crypt.gm("paint_fog", paint="reveal", shape="all")
    assert crypt.drag("Ann", "Wren", *to)["verdict"] == "blocked"
    with pytest.raises(Refusal, match="no way there"):
        crypt.move("Ann", "Wren", *to, trail=[450, 150, 550, 150])
    crypt.move("Gwen", "Wren", *to)


@pytest.mark.parametrize("x", [500, 499.9])
def test_nor_onto_a_wall_to_look_over_it(crypt, x):
    with pytest.raises(Refusal, match="no way there"):
        crypt.on("Ann", "move_tokens", moves=[{"character": crypt.ids["Wren"], "x": x, "y": 600}], snap=False)


def test_a_token_that_the_gm_left_on_a_wall_can_step_off(crypt):
    crypt.gm("move_tokens", moves=[{"character": crypt.ids["Wren"], "x": 500, "y": 600}], snap=False)
    crypt.move("Ann", "Wren", 3, 5)


def test_a_drag_finds_its_way_round_a_corner_but_only_over_known_ground(crypt):
    crypt.gm("set_door", door=crypt.door, state="open")
    assert crypt.drag("Ann", "Wren", 5, 6)["verdict"] == "blocked"
    crypt.gm("paint_fog", paint="reveal", shape="all")
    measure = crypt.drag("Ann", "Wren", 5, 6)
    assert (measure["points"], measure["text"]) == ([150, 150, 550, 150, 550, 650], "45 feet")
    crypt.move("Ann", "Wren", 5, 6)


def test_a_player_opens_a_door_that_they_reach_unless_it_is_locked(crypt):
    with pytest.raises(Refusal, match="next to the door"):
        crypt.on("Ann", "set_door", door=crypt.door, state="open")
    crypt.move("Ann", "Wren", 4, 1)
    crypt.gm("set_door", door=crypt.door, state="locked")
    assert crypt.sent("Ann") == []
    with pytest.raises(Refusal, match="is locked"):
        crypt.on("Ann", "set_door", door=crypt.door, state="open")
    crypt.gm("set_door", door=crypt.door, state="closed", secret=True)
    with pytest.raises(Missing):
        crypt.on("Ann", "set_door", door=crypt.door, state="open")
    crypt.gm("set_door", door=crypt.door, secret=False)
    crypt.on("Ann", "set_door", door=crypt.door, state="open")
    crypt.move("Ann", "Wren", 7, 1)


def test_redo_is_no_way_through_a_door_that_has_been_locked(crypt):
    crypt.gm("set_door", door=crypt.door, state="open")
    crypt.move("Ann", "Wren", 7, 1)
    crypt.do("Ann", "undo")
    crypt.gm("set_door", door=crypt.door, state="locked")
    with pytest.raises(Refusal, match="closed door is in the way"):
        crypt.do("Ann", "redo")


def test_short_drags_add_up_to_one_move_and_leave_the_action(fight):
    assert fight.drag("Ann", "Wren", 5, 5)["text"] == "20 feet · 10 left"
    fight.move("Ann", "Wren", 5, 5)
    assert fight.tracker()["acting"]["part_moved"]
    punch(fight)
    fight.move("Ann", "Wren", 7, 5)
    assert fight.tracker()["acting"]["moved"]
    assert not fight.tracker()["acting"]["part_moved"]
    with pytest.raises(Refusal, match="can move 0 more feet"):
        fight.move("Ann", "Wren", 8, 5)


def test_a_double_move_takes_the_action_and_undo_gives_it_back(fight):
    assert fight.drag("Ann", "Wren", 8, 1)["text"] == "35 feet · Double move · 25 left"
    assert fight.drag("Ann", "Wren", 14, 1)["verdict"] == "far"
    fight.move("Ann", "Wren", 8, 1)
    with pytest.raises(Refusal, match="used this turn’s action"):
        punch(fight, dice=())
    fight.do("Ann", "undo")
    assert fight.square("Wren") == (1, 1)
    punch(fight)


def test_the_move_button_and_a_drag_are_the_same_move(fight):
    fight.do("Ann", "fast_move", character="Wren")
    fight.move("Ann", "Wren", 7, 1)
    punch(fight)


def test_hindering_ground_costs_double(fight):
    fight.gm("paint_hindering", shape="rect", points=[200, 0, 400, 1000])
    assert fight.drag("Ann", "Wren", 5, 1)["text"] == "20 feet, 30 with hindering ground · 0 left"
    fight.gm("paint_hindering", shape="all", erase=True)
    assert fight.drag("Ann", "Wren", 5, 1)["cost"] == 20


def test_players_wait_their_turn_and_the_gm_sets_the_scene_for_nothing(fight):
    with pytest.raises(Refusal, match="not Tuck’s turn"):
        fight.move("Bob", "Tuck", 2, 2)
    fight.move("Gwen", "Tuck", 9, 9)
    fight.move("Gwen", "Wren", 19, 1)
    fight.move("Gwen", "Wren", 18, 1, free=True)
    assert fight.drag("Ann", "Wren", 17, 1)["left"] == 30
    fight.move("Gwen", "Wren", 17, 1)
    assert fight.drag("Ann", "Wren", 16, 1)["left"] == 25


def test_standing_up_takes_half_the_move_and_the_immobilized_stay(percentile):
    percentile.do("Gwen", "start_encounter", characters=["Wren"])
    percentile.do("Gwen", "add_to_sheet", character="Wren", field="conditions", key="Prone")
    percentile.do("Ann", "percentile_act", character="Wren", act="stand")
    assert percentile.drag("Ann", "Wren", 2, 1)["left"] == 25
    percentile.do("Gwen", "add_to_sheet", character="Wren", field="conditions", key="Immobilized")
    with pytest.raises(Refusal, match="Immobilized"):
        percentile.move("Ann", "Wren", 2, 1)
