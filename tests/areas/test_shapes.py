"""Whom an area covers, as its aim tells the person who aims it."""

import pytest

from app.systems.fast import FAST
from tests.areas.range import Range


def test_a_circle_covers_the_centres_within_its_radius_nearest_first(fast):
    for name, column, row in (("Edge", 13, 5), ("Near", 10, 6), ("Corner", 13, 8), ("Far", 14, 5)):
        fast.foe(name, column, row)
    assert fast.inside("Ann", fast.area(10, 5, size=15)) == ["Near", "Edge"]


def test_a_large_token_is_covered_by_an_outer_cell(fast):
    fast.foe("Giant", 14, 5)
    assert fast.inside("Ann", fast.area(10, 5, size=15)) == []
    fast.gm("edit_tokens", characters=["Giant"], size=3)
    fast.move("Gwen", "Giant", 14, 5)
    assert fast.inside("Ann", fast.area(10, 5, size=15)) == ["Giant"]


def test_a_cone_spreads_by_sixty_degrees_and_spares_whom_it_comes_from(fast):
    for name, column, row in (("Ahead", 3, 1), ("Aside", 5, 3), ("Wide", 4, 3), ("Behind", 0, 1), ("Far", 8, 1)):
        fast.foe(name, column, row)
    assert fast.inside("Ann", fast.area(1, 1, "cone", 30)) == ["Ahead", "Aside"]
    assert fast.inside("Ann", fast.area(1, 1, "cone", 30, angle=90)) == ["Tuck"]


def test_a_line_is_one_cell_wide(fast):
    for name, column, row in (("First", 3, 3), ("Beside", 4, 3), ("Last", 6, 6), ("Far", 8, 8)):
        fast.foe(name, column, row)
    assert fast.inside("Ann", fast.area(1, 1, "line", 40, angle=45)) == ["First", "Last"]


def test_the_size_is_in_the_campaigns_unit_whatever_the_scenes(fast):
    fast.foe("Orc", 13, 5)
    fast.do("Gwen", "set_house_rule", rule="units", option="metres")
    assert fast.aiming("Ann", fast.area(10, 5, size=5))["aim"]["text"] == "circle, radius 5 metres"
    assert [fast.inside("Ann", fast.area(10, 5, size=size)) for size in (4, 5)] == [[], ["Orc"]]


def test_stretching_sets_whole_cells_and_the_direction_and_snapping_the_centre(fast):
    aim = fast.aiming("Ann", fast.area(5, 5, "cone", x=512, y=590, snap=True), stretch=[550, 130])["aim"]
    assert [aim[name] for name in ("x", "y", "size", "angle")] == [550, 550, 20, -90]


def test_a_wall_shields_and_a_window_or_an_open_door_does_not(fast):
    fast.foe("Orc", 6, 1)
    fast.wall(500, 0, 500, 1000)
    door = fast.gm("add_door", points=[500, 100, 500, 200])["door_id"]
    for state, inside in (("closed", []), ("window", ["Orc"]), ("open", ["Orc"])):
        fast.gm("set_door", door=door, state=state)
        assert fast.inside("Gwen", fast.area(4, 1, size=10)) == fast.inside("Ann", fast.area(4, 1, size=10)) == inside


def test_only_the_ground_on_this_side_of_a_wall_is_reached(fast):
    fast.wall(500, 0, 500, 1000)
    for who in ("Gwen", "Ann"):
        aiming = fast.aiming(who, fast.area(4, 5))
        assert (max(aiming["outline"][0][::2]), max(aiming["reached"][0][::2])) == (770, 500)


def test_the_dead_are_passed_over(fast):
    fast.foe("Orc", 6, 1)
    fast.do("Gwen", "edit_character", character="Orc", field="dead", value=True)
    assert fast.inside("Gwen", fast.area(6, 1)) == []


@pytest.mark.parametrize("grid", ["hex_rows", "none"])
@pytest.mark.parametrize(("scale", "unit", "size"), [(0.01, "feet", 100_000), (100_000, "miles", 0.1)])
@pytest.mark.parametrize("shape", ["circle", "cone", "line"])
def test_any_size_works_at_any_scale(grid, scale, unit, size, shape):
    board = Range(FAST, grid=grid)
    board.wall(500, 0, 500, 1000)
    board.gm("edit_scene", scale=scale, unit=unit)
    area = board.area(0, 1, shape, size, x=-900, snap=True)
    assert bool(board.inside("Ann", area)) == (size > 1)
    board.do("Ann", "add_area", area=area)
    assert len(board.items("Ann", "area")) == 1


def test_a_cone_that_leaves_the_map_at_the_top_left_keeps_its_shape():
    board = Range(FAST)
    (ring,) = board.aiming("Ann", board.area(1, 1, "cone", 30, angle=180))["outline"]
    assert (min(ring[::2]), min(ring[1::2])) == (-450, -150)
