"""No action from a GM's page uncovers most of the shown map unasked, and no player is ever asked."""

import random

from app.engine import UndoStep
from app.rules import Refusal
from app.systems.fast import FAST
from tests.maps.board import Board, centre
from tests.properties.map_moves import COLUMNS, ROWS, MapMoves

KINDS = (
    *("edit_scene", "paint_fog", "forget_explored", "add_walls", "move_walls", "erase", "add_door", "set_door"),
    *("add_light", "edit_light", "place_tokens", "move_tokens", "edit_tokens", "remove_tokens", "undo", "redo"),
)
# Sampling the map at half cells misjudges an area by less than this share.
MARGIN = 0.05
PLACES = [(column / 2 - 0.25, row / 2 - 0.25) for column in range(2 * COLUMNS) for row in range(2 * ROWS)]


def known(board):
    ground = board.ground()
    return {place for place in PLACES if ground is None or ground.contains(centre(*place))}


def cover_again(board, chance):
    board.gm("paint_fog", paint="clear", shape="all")
    board.gm("edit_scene", fog=chance.choice(["brush", "sight"]), dark=True)
    board.gm("forget_explored")


def test_most_of_a_map_is_uncovered_only_after_a_question():
    questions = 0
    for seed in range(20):
        chance, board = random.Random(seed), Board(FAST, columns=COLUMNS, rows=ROWS)
        # Without its history, undo cannot take the scene itself away.
        board.table = board.table.with_all(UndoStep, type(board.table.history)())
        for _ in range(50):
            who, kind, before = chance.choice(["Gwen"] * 3 + ["Ann"]), chance.choice(KINDS), known(board)
            fields = {} if kind in ("undo", "redo") else getattr(MapMoves(chance, board.table), kind)()
            try:
                board.do(who, kind, confirm=False, **fields)
            except Refusal as refusal:
                if refusal.remedy == "confirm":
                    assert who == "Gwen", (seed, kind)
                    questions += 1
                    board.do(who, kind, confirm=True, **fields)
            else:
                assert who == "Ann" or len(known(board) - before) < (0.5 + MARGIN) * len(PLACES), (seed, kind)
            if chance.random() < 0.3:
                cover_again(board, chance)
    assert questions >= 8, "The play is too tame to show anything."
