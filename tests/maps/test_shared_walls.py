"""No wall lies unnoticed under another wall, or under a door."""

import random
from dataclasses import replace
from itertools import combinations

import pytest
import shapely

from app.features.maps.model import Walls


def room(board, left, top, right, bottom):
    return board.gm("add_walls", points=[left, top, right, top, right, bottom, left, bottom, left, top])["wall_ids"]


def lines(board, kind="wall"):
    found = board.items("Gwen", kind).items()
    return {key: shapely.LineString([item["points"][:2], item["points"][2:]]) for key, item in found}


def walls_at(board, x, y):
    return [key for key, line in lines(board).items() if line.distance(shapely.Point(x, y)) < 1]


def test_erasing_the_side_that_two_rooms_share_leaves_no_wall(field):
    room(field, 0, 0, 500, 400)
    room(field, 500, 0, 900, 400)
    field.gm("edit_scene", fog="sight")
    [shared] = walls_at(field, 500, 150)
    assert not field.knows(7, 1)
    field.gm("erase", ids=[shared])
    assert field.knows(7, 1)
    assert not field.knows(7, 5)


@pytest.mark.parametrize("order", [1, -1])
def test_only_the_shared_stretch_of_a_longer_side_is_erased(field, order):
    for box in [(0, 0, 500, 800), (500, 200, 900, 400)][::order]:
        room(field, *box)
    field.gm("erase", ids=walls_at(field, 500, 300)[-1:])
    assert [len(walls_at(field, 500, y)) for y in (100, 300, 600)] == [1, 0, 1]


def test_a_door_is_walled_up_only_by_a_wall_drawn_over_it_alone(field):
    room(field, 0, 0, 500, 400)
    door = field.gm("add_door", points=[500, 100, 500, 200])["door_id"]
    room(field, 500, 0, 900, 400)
    field.gm("edit_scene", fog="sight")
    field.gm("set_door", door=door, state="open")
    assert field.knows(7, 1)
    assert walls_at(field, 500, 150) == []
    assert field.gm("add_walls", points=[500, 100, 500, 200])["wall_ids"] == walls_at(field, 500, 150)


def test_a_door_that_is_dragged_onto_a_wall_makes_a_doorway(field):
    room(field, 0, 0, 500, 400)
    door = field.gm("add_door", points=[700, 100, 700, 200])["door_id"]
    field.gm("move_walls", walls={door: [505, 100, 505, 200]})
    assert [len(walls_at(field, 500, y)) for y in (50, 150, 250)] == [1, 0, 1]
    assert field.items("Gwen", "door")[door]["points"] == (500, 100, 500, 200)


def test_walls_that_a_file_laid_on_each_other_are_erased_together(field):
    doubled = {"one": (0, 0, 900, 300), "back": (900, 300, 0, 0), "longer": (300, 100, 1500, 500)}
    field.table = field.table.with_record(replace(field.table.all(Walls)[Walls.key(field.scene)], segments=doubled))
    field.gm("erase", ids=["one"])
    assert [wall["points"] for wall in field.items("Gwen", "wall").values()] == [(900, 300, 1500, 500)]
    field.do("Gwen", "undo")
    assert field.items("Gwen", "wall").keys() == doubled.keys()


@pytest.mark.parametrize("seed", range(10))
def test_random_rooms_have_each_stretch_of_wall_once(field, seed):
    chance, drawn = random.Random(seed), []
    for _ in range(8):
        (left, right), (top, bottom) = (sorted(chance.sample(range(0, 600, 100), 2)) for _ in "xy")
        made = room(field, left, top, right, bottom)
        drawn.append(shapely.box(left, top, right, bottom).exterior)
        assert shapely.union_all([lines(field)[key] for key in made]).equals(drawn[-1])
    walls = list(lines(field).values())
    assert shapely.union_all(walls).equals(shapely.union_all(drawn))
    assert not any((one & other).length for one, other in combinations(walls, 2))
