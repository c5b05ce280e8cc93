"""Sight among many walls is worked out in a thread."""

from concurrent.futures import ThreadPoolExecutor

from app.features.maps.geometry import areas
from app.features.maps.model import shown_scene
from app.systems.fast import FAST
from tests.maps.board import Board


def test_threads_do_not_share_prepared_ground():
    area = areas.pack(areas.whole(shown_scene(Board(FAST).table)))
    with ThreadPoolExecutor(1) as thread:
        theirs = thread.submit(areas.prepared, area).result()
    assert theirs == areas.prepared(area)
    assert theirs is not areas.prepared(area)
