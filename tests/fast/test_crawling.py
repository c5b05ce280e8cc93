"""A move that is declared slow is slow on the map too."""

from app.systems.fast import FAST
from tests.maps.board import Board


def test_after_a_crawl_of_half_a_move_going_further_takes_the_action():
    board = Board(FAST)
    board.do("Gwen", "start_encounter", characters=["Wren"], dice=[6, 6])
    board.do("Ann", "fast_move", character="Wren", slow=True)
    board.move("Ann", "Wren", 4, 1)
    assert not board.tracker("Ann")["acting"]["acted"]
    board.move("Ann", "Wren", 5, 1)
    assert board.tracker("Ann")["acting"]["acted"]
