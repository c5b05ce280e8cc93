"""Slow geometry leaves the event loop, whichever command leads to it."""

import pytest

from app.features.maps.limits import MANY_WALLS
from app.slow import NeedsThread, run_if_quick

ZIGZAG = [n for step in range(MANY_WALLS + 2) for n in (500 + 10 * step, 800 + step % 2 * 20)]


def is_slow(job, *args, **fields):
    try:
        run_if_quick(lambda: job(*args, **fields))
    except NeedsThread:
        return True
    return False


def test_sight_is_slow_only_among_many_walls(field):
    field.gm("edit_scene", fog="sight")
    assert not is_slow(field.move, "Ann", "Wren", 2, 2)
    field.gm("add_walls", points=ZIGZAG)
    assert is_slow(field.move, "Ann", "Wren", 3, 2)
    assert is_slow(field.do, "Gwen", "delete_character", character="Tuck")
    assert not is_slow(field.do, "Ann", "say", text="Hello")
    field.gm("edit_scene", fog="off")
    assert not is_slow(field.move, "Ann", "Wren", 3, 2)


@pytest.mark.parametrize("kind", ["add_walls", "add_door", "move_walls", "erase"])
def test_changing_many_walls_is_slow_in_any_fog(field, kind):
    wall, *_ = field.gm("add_walls", points=ZIGZAG)["wall_ids"]
    fields = {"move_walls": {"walls": {wall: [0, 0, 9, 9]}}, "erase": {"ids": [wall]}}
    assert is_slow(field.gm, kind, **fields.get(kind, {"points": [0, 0, 9, 9]}))


def test_a_long_search_for_a_path_is_slow_and_a_straight_line_is_not(field):
    assert not is_slow(field.move, "Ann", "Wren", 2, 5)
    assert is_slow(field.move, "Ann", "Wren", 2, 6, waypoints=[500, 500])
    field.gm("paint_hindering", shape="all")
    assert is_slow(field.move, "Ann", "Wren", 18, 5)
    assert not is_slow(field.move, "Gwen", "Wren", 18, 5, free=True)


def test_a_long_stroke_of_paint_is_slow(field):
    assert not is_slow(field.gm, "paint_fog", paint="reveal", points=ZIGZAG[:10])
    assert is_slow(field.gm, "paint_fog", paint="reveal", points=ZIGZAG)
