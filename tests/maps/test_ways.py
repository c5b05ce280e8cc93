"""The way that a move takes, and what it costs."""

import math
from itertools import product

import pytest

from app.features.encounters.model import Encounter
from app.features.maps.geometry.grid import paired
from app.features.maps.movement import moves
from app.rules import Refusal
from app.systems.fast import FAST
from tests.maps.board import Board, centre


@pytest.fixture
def doorway(crypt):
    """The crypt with its door open and all of it revealed. Wren stands two squares from the door."""
    crypt.gm("set_door", door=crypt.door, state="open")
    crypt.gm("paint_fog", paint="reveal", shape="all")
    crypt.move("Gwen", "Wren", 3, 1)
    return crypt


def at(board, name, x, y):
    return [{"character": board.ids[name], "x": x, "y": y}]


def measure(board, x, y, **more):
    return board.hears("Ann", "Ann", "drag", moves=at(board, "Wren", x, y), **more)["measure"]


def test_a_move_costs_whole_cells_however_the_pointer_went(doorway):
    doorway.do("Gwen", "start_encounter", [6, 6, 2, 2], characters=["Wren", "Tuck"])
    for trail in ([], [450, 150, 550, 150], [440, 120, 592, 109, 570, 300]):
        assert doorway.drag("Ann", "Wren", 5, 5, trail=trail)["text"] == "30 feet · 0 left"
        doorway.move("Ann", "Wren", 5, 5, trail=trail)
        assert not doorway.table.one(Encounter).spent[doorway.ids["Wren"]].action
        doorway.do("Ann", "undo")


def test_the_way_passes_through_waypoints_and_the_answer_tells_it(field):
    waypoints = [*centre(1, 5), 420, 580]
    assert field.drag("Ann", "Wren", 4, 1, waypoints=waypoints)["cost"] == 55
    answer = field.on("Ann", "move_tokens", moves=field.steps("Wren", 4, 1), waypoints=waypoints)
    assert paired(answer["way"]) == [centre(1, 1), centre(1, 5), centre(4, 5), centre(4, 1)]


def test_a_way_out_and_back_is_paid_for(field):
    field.do("Gwen", "start_encounter", [6, 6, 2, 2], characters=["Wren", "Tuck"])
    field.move("Ann", "Wren", 1, 1, waypoints=centre(3, 1))
    assert field.drag("Ann", "Wren", 2, 1)["left"] == 10


def test_clear_cells_beside_hindering_ground_cost_nothing_extra(field):
    field.gm("paint_hindering", shape="rect", points=[200, 100, 700, 200])
    field.move("Gwen", "Wren", 1, 1)
    assert field.drag("Ann", "Wren", 7, 1)["text"] == "30 feet"
    assert field.drag("Ann", "Wren", 4, 1)["text"] == "15 feet, 20 with hindering ground"
    assert field.drag("Ann", "Wren", 7, 1, waypoints=centre(4, 1))["cost"] == 35


@pytest.mark.parametrize("half_width", [50, 51])
def test_a_door_centred_on_a_grid_line_is_seen_and_walked_through(field, half_width):
    top, bottom = 500 - half_width, 500 + half_width
    for ends in ([500, 0, 500, top], [500, bottom, 500, 1000]):
        field.gm("add_walls", points=ends)
    door = field.gm("add_door", points=[500, top, 500, bottom])["door_id"]
    field.move("Gwen", "Wren", 4, 5)
    field.gm("edit_scene", fog="sight")
    field.place("Ogre", 7, 5)
    assert field.drag("Ann", "Wren", 5, 5)["verdict"] == "blocked"
    field.on("Ann", "set_door", door=door, state="open")
    assert "Ogre" in field.tokens("Ann")
    assert field.drag("Ann", "Wren", 5, 5)["text"] == "5 feet"
    field.move("Ann", "Wren", 5, 5)
    assert field.square("Wren") == (5, 5)


def test_a_cell_seen_round_an_open_door_is_reached_with_no_trail(crypt):
    crypt.gm("set_door", door=crypt.door, state="open")
    crypt.move("Gwen", "Tuck", 5, 1)
    crypt.move("Gwen", "Wren", 4, 4)
    assert crypt.drag("Ann", "Wren", 5, 3)["cost"] == 30
    crypt.move("Ann", "Wren", 5, 3)


def test_every_cell_seen_through_an_open_door_can_be_reached_from_anywhere(crypt):
    crypt.gm("remove_tokens", characters=["Tuck", "Ogre"])
    crypt.gm("set_door", door=crypt.door, state="open")
    for start in product(range(5), range(0, 10, 2)):
        crypt.move("Gwen", "Wren", *start)
        crypt.gm("forget_explored")
        seen = [cell for cell in product(range(5, 12), range(10)) if crypt.knows(*cell)]
        assert [cell for cell in seen if crypt.drag("Ann", "Wren", *cell)["verdict"] != "free"] == []


def test_every_cell_seen_through_a_narrow_gap_can_be_reached(field):
    for ends in ([500, 0, 500, 420], [500, 450, 500, 1000]):
        field.gm("add_walls", points=ends)
    field.gm("edit_scene", fog="sight")
    seen = [(column, row) for column in range(5, 20) for row in range(10) if field.knows(column, row)]
    assert len(seen) > 5
    assert {field.drag("Ann", "Wren", *cell)["verdict"] for cell in seen} == {"free"}


def test_a_move_passes_friends_goes_round_opponents_and_ends_on_nobody(doorway):
    doorway.move("Gwen", "Tuck", 4, 1)
    assert doorway.drag("Ann", "Wren", 6, 1)["cost"] == 15
    for name, cell in (("Tuck", (4, 1)), ("Ogre", (8, 1))):
        assert doorway.drag("Ann", "Wren", *cell)["verdict"] == "blocked"
        with pytest.raises(Refusal, match=f"{name} is already there"):
            doorway.move("Ann", "Wren", *cell)
    assert centre(8, 1) not in paired(way := doorway.drag("Ann", "Wren", 9, 1)["points"])
    assert len(way) > 4
    doorway.move("Gwen", "Ogre", 5, 1)
    doorway.move("Gwen", "Tuck", 1, 1)
    doorway.move("Gwen", "Wren", 4, 1)
    beyond = [(column, row) for column in (5, 6, 7) for row in range(5)]
    assert {doorway.drag("Ann", "Wren", *cell)["verdict"] for cell in beyond} == {"blocked"}
    doorway.do("Gwen", "edit_character", character="Ogre", field="hp", value=0)
    assert doorway.drag("Ann", "Wren", 6, 1)["cost"] == 10


def test_nobody_ends_on_any_cell_of_a_large_token_or_is_placed_there(field):
    field.place("Ogre", 6, 5)
    field.gm("edit_tokens", characters=["Ogre"], size=3)
    assert [field.drag("Ann", "Wren", column, 5)["verdict"] for column in (5, 6)] == ["free", "blocked"]
    field.gm("remove_tokens", characters=["Tuck"])
    field.place("Tuck", 7, 6)
    assert max(abs(a - b) for a, b in zip(field.square("Tuck"), (7, 6), strict=True)) == 2


def test_a_players_tokens_move_as_one_into_each_others_places(field):
    field.add("Ann", "Dog")
    field.place("Dog", 2, 1)
    field.on("Ann", "move_tokens", moves=field.steps("Wren", 2, 1) + field.steps("Dog", 3, 1))
    with pytest.raises(Refusal, match="already there"):
        field.on("Ann", "move_tokens", moves=field.steps("Wren", 5, 5) + field.steps("Dog", 5, 5))


def test_a_hidden_token_neither_bends_a_way_nor_refuses_its_end(doorway):
    cells = [(5, 1), (6, 1), (8, 4)]
    doorway.gm("remove_tokens", characters=["Ogre"])
    before = [doorway.drag("Ann", "Wren", *cell) for cell in cells]
    doorway.place("Ogre", 5, 1, hidden=True)
    assert [doorway.drag("Ann", "Wren", *cell) for cell in cells] == before
    doorway.move("Ann", "Wren", 5, 1)


def test_a_wall_in_the_dark_neither_bends_a_way_nor_changes_a_refusal(field):
    field.gm("edit_scene", fog="sight", dark=True)
    field.gm("paint_fog", paint="reveal", shape="rect", points=[800, 0, 1000, 300])
    before = field.drag("Ann", "Wren", 8, 1)
    field.gm("add_walls", points=[500, 0, 500, 1000])
    assert field.drag("Ann", "Wren", 8, 1) == before


def test_a_large_token_squeezes_through_a_door_and_along_a_passage(doorway):
    doorway.gm("remove_tokens", characters=["Ogre"])
    doorway.gm("edit_tokens", characters=["Wren"], size=2)
    assert measure(doorway, 700, 200)["text"] == "15 feet"
    for y in (100, 200):
        doorway.gm("add_walls", points=[500, y, 1500, y])
    doorway.move("Ann", "Wren", 9, 1)
    assert doorway.square("Wren") == (9, 1)


@pytest.mark.parametrize("grid", ["hex_rows", "hex_columns"])
def test_on_hexes_a_way_round_a_wall_is_counted_in_steps_and_large_neighbours_are_in_melee(grid):
    board = Board(FAST, grid=grid)
    turned = (lambda x, y: (x, y)) if grid == "hex_rows" else (lambda x, y: (y, x))
    board.gm("remove_tokens", characters=["Tuck"])
    board.gm("move_tokens", moves=at(board, "Wren", *turned(400, 173)))
    board.gm("add_walls", points=[*turned(475, 0), *turned(475, 420)])
    board.gm("edit_scene", fog="sight")
    board.gm("paint_fog", paint="reveal", shape="all")
    assert measure(board, *turned(500, 173))["cost"] == 35
    board.gm("place_tokens", characters=["Ogre"], **dict(zip("xy", turned(200, 173), strict=True)))
    board.gm("edit_tokens", characters=["Ogre"], size=2)
    assert measure(board, *turned(300, 173))["verdict"] == "blocked"
    board.do("Ann", "fast_attack", [1, 2], character="Wren", weapon="Fists", targets=["Ogre"])


def test_with_no_grid_a_way_is_pulled_taut_round_walls_and_hindering_ground(doorway):
    doorway.gm("edit_scene", grid="none")
    taut = (math.dist((350, 150), (500, 200)) + math.dist((500, 200), (560, 620))) / 20
    assert taut <= measure(doorway, 560, 620)["cost"] < taut + 0.5
    doorway.gm("paint_hindering", shape="rect", points=[300, 300, 400, 700])
    assert 35 < measure(doorway, 350, 850)["cost"] < 36


def test_a_search_that_reaches_its_limit_is_helped_by_a_waypoint(doorway, monkeypatch):
    monkeypatch.setattr(moves, "MAX_CELLS_SEARCHED", 45)
    doorway.move("Gwen", "Wren", 4, 9)
    assert doorway.drag("Ann", "Wren", 5, 9)["verdict"] == "blocked"
    assert doorway.drag("Ann", "Wren", 5, 9, waypoints=centre(4, 1))["cost"] == 85


def test_undo_is_no_way_through_a_wall_round_a_closed_door_or_onto_someone(doorway):
    doorway.move("Gwen", "Wren", 4, 5)
    doorway.move("Ann", "Wren", 5, 5)
    doorway.gm("set_door", door=doorway.door, state="closed")
    with pytest.raises(Refusal, match="closed door is in the way"):
        doorway.do("Ann", "undo")
    doorway.gm("set_door", door=doorway.door, state="open")
    doorway.move("Bob", "Tuck", 4, 5)
    with pytest.raises(Refusal, match="Tuck is already there"):
        doorway.do("Ann", "undo")
    doorway.move("Bob", "Tuck", 3, 5)
    doorway.do("Ann", "undo")
    assert doorway.square("Wren") == (4, 5)


@pytest.fixture
def left_behind(crypt):
    """The party has been through the open door, and has gone behind a second wall that hides it."""
    crypt.gm("remove_tokens", characters=["Ogre", "Tuck"])
    crypt.gm("add_walls", points=[800, 0, 800, 700])
    crypt.gm("set_door", door=crypt.door, state="open")
    for cell in ((5, 1), (7, 8), (9, 8), (9, 1)):
        crypt.move("Ann", "Wren", *cell)
    assert crypt.items("Ann", "door") == {}
    return crypt


def test_a_door_that_closes_out_of_sight_changes_no_way_and_stops_the_token_that_meets_it(left_behind):
    planned = left_behind.drag("Ann", "Wren", 2, 1)
    assert planned["verdict"] == "free"
    left_behind.gm("set_door", door=left_behind.door, state="locked")
    assert left_behind.sent("Ann") == []
    assert left_behind.drag("Ann", "Wren", 2, 1) == planned
    assert left_behind.on("Ann", "move_tokens", moves=left_behind.steps("Wren", 2, 1))["stopped"]
    assert left_behind.square("Wren") == (5, 1)
    assert left_behind.drag("Ann", "Wren", 2, 1)["verdict"] == "blocked"


def test_a_door_that_opens_out_of_sight_is_no_way_until_it_is_seen(left_behind):
    left_behind.move("Ann", "Wren", 6, 1)
    left_behind.gm("set_door", door=left_behind.door, state="closed")
    left_behind.move("Ann", "Wren", 9, 1)
    left_behind.gm("set_door", door=left_behind.door, state="open")
    assert left_behind.drag("Ann", "Wren", 2, 1)["verdict"] == "blocked"
    left_behind.move("Ann", "Wren", 6, 1)
    left_behind.move("Ann", "Wren", 9, 1)
    assert "stopped" not in left_behind.on("Ann", "move_tokens", moves=left_behind.steps("Wren", 2, 1))


def test_a_token_cannot_shift_within_its_cell_out_of_turn(field):
    field.do("Gwen", "start_encounter", [6, 6, 2, 2], characters=["Wren", "Tuck"])
    with pytest.raises(Refusal, match="not Tuck’s turn"):
        field.on("Bob", "move_tokens", moves=at(field, "Tuck", 190, 290), snap=False)


def test_all_the_legs_of_a_move_share_one_budget(doorway, monkeypatch):
    monkeypatch.setattr(moves, "MAX_CELLS_SEARCHED", 60)
    doorway.move("Gwen", "Wren", 4, 3)
    assert doorway.drag("Ann", "Wren", 5, 3)["verdict"] == "free"
    assert doorway.drag("Ann", "Wren", 5, 3, waypoints=[*centre(5, 3), *centre(4, 3)] * 10)["verdict"] == "blocked"


def test_a_move_from_a_shared_cell_can_be_undone(field):
    field.move("Gwen", "Tuck", 1, 1)
    field.move("Ann", "Wren", 3, 3)
    field.do("Ann", "undo")
    assert field.square("Wren") == (1, 1)
