"""The server's CPU time for sight and paths, with no server running.

The map is that of `bench.maps`, with five heroes and 195 opponents. In the dark, each room also has a light, a door,
a drawing and some hindering ground. An action counts until the GM and a player have their changes to the map.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise, product
from statistics import mean
from time import process_time

import click

from app.features.maps.commands.imports import ImportedScene, ImportScene
from app.features.maps.model import Door, Light
from app.systems.fast import FAST
from bench.dungeon import ROOM, SQUARE, SQUARES, outlines
from bench.report import milliseconds, report
from tests.maps.board import Board

ROOMS = list(product(range(0, SQUARES, ROOM), repeat=2))
ROW = 4 * ROOM + 4
times: dict[str, list[float]] = defaultdict(list)


def dungeon(dark: bool) -> Board:
    walls = [
        (x1 * SQUARE, y1 * SQUARE, x2 * SQUARE, y2 * SQUARE) for o in outlines() for (x1, y1), (x2, y2) in pairwise(o)
    ]
    corners = [(x * SQUARE, y * SQUARE) for x, y in ROOMS] if dark else []
    doors = [Door((x + 3 * SQUARE, y, x + 5 * SQUARE, y)) for x, y in corners]
    lights = [Light(x + 4 * SQUARE, y + 3 * SQUARE, 6 * SQUARE) for x, y in corners]
    side, board = SQUARES * SQUARE, Board(FAST)
    contents = ImportedScene("map", side, side, fog="sight", dark=dark, walls=walls, doors=doors, lights=lights)
    board.scene = board.serve(ImportScene(id="import", name="Dungeon", contents=contents))["scene_id"]
    for name in ("Ash", "Elm", "Oak"):
        board.add("Cy", name)
    for name in ("Wren", "Tuck", "Ash", "Elm", "Oak"):
        board.place(name, 3, ROW)
    opponents = [name for _ in range(5) for name in board.add_opponents("39 x Wolf")]
    for number, name in enumerate(opponents):
        x, y = ROOMS[number // 2]
        board.place(name, x + 4, y + 1)
    for x, y in corners:
        board.gm("draw", shape="ellipse", points=[x + 100, y + 100, x + 700, y + 700])
        board.gm("paint_hindering", shape="rect", points=[x + 500, y + 600, x + 700, y + 800])
    board.gm("show_scene")
    return board


@contextmanager
def timed(board: Board, what: str) -> Iterator[None]:
    start, before = process_time(), board.table
    yield
    if board.table is not before:
        for who in ("Gwen", "Ann"):
            board.sent(who)
    times[what].append(process_time() - start)


@click.command(help=__doc__)
def main() -> None:
    for dark, where in ((False, "In daylight"), (True, "In the dark")):
        board = dungeon(dark)
        for column in range(6, 60, 3):
            with timed(board, f"{where}, a hero's move"):
                board.move("Ann", "Wren", column, ROW)
        # The pointer crosses a quarter of a cell at a time, back through the explored rooms.
        for step in range(80):
            with timed(board, f"{where}, a step of a drag"):
                board.drag("Ann", "Wren", 55 - step / 4, ROW - 3)
        for door in list(board.items("Gwen", "door"))[4::10]:
            with timed(board, f"{where}, opening a door"):
                board.gm("set_door", door=door, state="open")
        for x, y in ROOMS:
            board.move("Gwen", "Tuck", x + 4, y + 4)
        for column in range(54, 5, -3):
            with timed(board, f"{where}, a hero's move once all is explored"):
                board.move("Ann", "Wren", column, ROW - 1)
    rows = [[what, str(len(each)), milliseconds(mean(each))] for what, each in times.items()]
    report(["What", "Times", "Mean CPU ms"], rows, [])


if __name__ == "__main__":
    main()
