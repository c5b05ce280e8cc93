"""Sight and memory among many small obstacles."""

import math
import random
from itertools import pairwise, product

import shapely

from app.features.maps import visibility
from app.features.maps.commands.imports import ImportedScene, ImportScene
from app.features.maps.geometry import areas
from app.features.maps.model import shown_scene
from app.systems.fast import FAST
from tests.maps.board import Board, centre


def forest(trees, side, corners):
    """Wren stands in the middle. Gives the board and the trunks."""
    chance, board, walls = random.Random(1), Board(FAST), []
    for column, row in chance.sample(list(product(range(1, side), repeat=2)), trees):
        turns = [2 * math.pi * (n % corners) / corners for n in range(corners + 1)]
        ring = [(round(column * 100 + 15 * math.cos(t), 1), round(row * 100 + 15 * math.sin(t), 1)) for t in turns]
        walls += [(*start, *end) for start, end in pairwise(ring)]
    plan = ImportedScene("map", side * 100, side * 100, fog="sight", walls=walls)
    board.scene = board.serve(ImportScene(id="forest", name="Forest", contents=plan))["id"]
    board.gm("show_scene")
    board.place("Wren", side // 2, side // 2)
    return board, shapely.multilinestrings([[wall[:2], wall[2:]] for wall in walls])


def test_among_a_hundred_trees_whatever_has_a_clear_line_is_seen():
    board, trunks = forest(100, 40, corners=8)
    lines = {cell: shapely.LineString([centre(20, 20), centre(*cell)]) for cell in product(range(40), repeat=2)}
    shapely.prepare(trunks)
    clear = [cell for cell, line in lines.items() if not shapely.dwithin(trunks, line, 0.5)]
    assert len(clear) > 800
    assert [cell for cell in clear if not board.knows(*cell)] == []


def test_a_party_that_crosses_a_great_forest_forgets_none_of_it():
    board, _ = forest(700, 60, corners=8)
    cells, known = [centre(*cell) for cell in product(range(60), repeat=2)], set()
    for column, row in product((8, 30, 52), repeat=2):
        board.move("Gwen", "Wren", column, row)
        ground = visibility.Vision.of(board.table, shown_scene(board.table), None).known.whole()
        assert all(areas.contains_each(ground, list(known), margin=1))
        known |= {cell for cell, is_known in zip(cells, areas.contains_each(ground, cells), strict=True) if is_known}
    assert areas.corners(areas.prepared(ground)) > 8_000
