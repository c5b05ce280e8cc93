"""Sight among many walls is worked out in a thread."""

from concurrent.futures import ThreadPoolExecutor

from app.features.maps.geometry import areas
from app.features.maps.model import shown_scene
from app.realtime.slow_commands import MANY_WALLS, is_bulky
from app.systems.fast import FAST
from tests.maps.board import Board
from tests.support.sitting import COMMAND


def test_only_a_drop_among_many_walls_with_sight_is_bulky():
    board = Board(FAST)
    fields = {"id": "drop", "type": "move_tokens", "scene": board.scene, "moves": board.steps("Wren", 2, 2)}

    def drop_is_bulky():
        return is_bulky(COMMAND.validate_python(fields), board.table, board.seat("Ann"))

    board.gm("edit_scene", fog="sight")
    assert not drop_is_bulky()
    board.gm("add_walls", points=[n for step in range(MANY_WALLS + 2) for n in (500 + 10 * step, 800 + step % 2 * 20)])
    assert drop_is_bulky()
    board.gm("edit_scene", fog="off")
    assert not drop_is_bulky()


def test_threads_do_not_share_prepared_ground():
    area = areas.pack(areas.whole(shown_scene(Board(FAST).table)))
    with ThreadPoolExecutor(1) as thread:
        theirs = thread.submit(areas.prepared, area).result()
    assert theirs == areas.prepared(area)
    assert theirs is not areas.prepared(area)


def test_a_move_that_needs_a_search_and_a_change_among_many_walls_are_bulky_in_any_fog():
    board = Board(FAST)

    def bulky(kind, **fields):
        command = COMMAND.validate_python({"id": "one", "type": kind, "scene": board.scene, **fields})
        return is_bulky(command, board.table, board.seat("Gwen"))

    moves = board.steps("Wren", 2, 2)
    assert bulky("move_tokens", moves=moves, waypoints=[500, 500])
    board.gm("paint_hindering", shape="all")
    assert bulky("move_tokens", moves=moves)
    assert not bulky("move_tokens", moves=moves, free=True)
    assert not bulky("move_walls", walls={})
    board.gm("add_walls", points=[n for step in range(MANY_WALLS + 2) for n in (500 + 10 * step, 800 + step % 2 * 20)])
    assert bulky("move_walls", walls={})
