"""Maps to walk through: rooms, caves and open fields made from a seed, and real Universal VTT files."""

import json
import math
from collections.abc import Callable
from functools import cache
from itertools import product
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import shapely

from bench import dungeon
from bench.dungeon import SQUARE, Outlines

SMALLEST_ROOM, LARGEST_ROOM, CHAMBERS_APART, BOULDERS = 4, 10, 8, 35
_picture = cache(dungeon.picture)


class Terrain(NamedTuple):
    name: str
    file: bytes
    columns: int
    rows: int
    walls: Outlines
    inside: list[tuple[float, float]]
    """Points on the floor, which tell it from the rock around it."""


def _rock(chance: Random, x: float, y: float, radius: float, corners: int) -> list[tuple[float, float]]:
    reaches = [(math.tau * corner / corners, radius * chance.uniform(0.8, 1.2)) for corner in range(corners)]
    points = [(x + reach * math.cos(angle), y + reach * math.sin(angle)) for angle, reach in reaches]
    return [*points, points[0]]


def rooms(chance: Random, squares: int) -> Outlines:
    """The map is cut in two again and again. Each cut has doorways, and some rooms have a pillar."""
    walls: Outlines = []

    def divide(left: int, top: int, right: int, bottom: int) -> None:
        upright = right - left > bottom - top
        (low, high), (start, end) = ((left, right), (top, bottom))[:: 1 if upright else -1]
        if high - low <= LARGEST_ROOM:
            if chance.random() < 0.5:
                x, y = chance.randint(left + 2, right - 2), chance.randint(top + 2, bottom - 2)
                walls.append(_rock(chance, x, y, 0.25, 4))
            return
        cut = chance.randint(low + SMALLEST_ROOM, high - SMALLEST_ROOM)
        doorways = sorted(chance.sample(range(start, end), 1 + (end - start) // LARGEST_ROOM))
        for first, last in zip([start, *(doorway + 1 for doorway in doorways)], [*doorways, end], strict=True):
            if first < last:
                walls.append([(cut, first), (cut, last)] if upright else [(first, cut), (last, cut)])
        divide(left, top, *((cut, bottom) if upright else (right, cut)))
        divide(*((cut, top) if upright else (left, cut)), right, bottom)

    divide(0, 0, squares, squares)
    return walls


def caves(chance: Random, squares: int) -> Outlines:
    """Chambers joined by tunnels, with a corner in the wall about every half a square."""
    centres = {
        place: tuple((n + 0.5) * CHAMBERS_APART + chance.uniform(-1.5, 1.5) for n in place)
        for place in product(range(squares // CHAMBERS_APART), repeat=2)
    }
    floor = []
    for (column, row), centre in centres.items():
        floor.append(shapely.Point(centre).buffer(chance.uniform(1.8, 3), quad_segs=3))
        earlier = [centres[place] for place in ((column - 1, row), (column, row - 1)) if place in centres]
        chance.shuffle(earlier)
        for other in earlier[: 1 if chance.random() < 0.6 else 2]:
            floor.append(shapely.LineString([centre, other]).buffer(chance.uniform(1.1, 1.5), quad_segs=2))
    rings = shapely.get_parts(shapely.union_all(floor).boundary.segmentize(0.7))
    rough = [[(x + chance.gauss(0, 0.08), y + chance.gauss(0, 0.08)) for x, y in ring.coords[1:]] for ring in rings]
    return [[*ring, ring[0]] for ring in rough]


def field(chance: Random, squares: int) -> Outlines:
    places = chance.sample(list(product(range(2, squares - 1, 3), repeat=2)), BOULDERS)
    return [_rock(chance, x + chance.random(), y + chance.random(), chance.uniform(0.4, 0.9), 8) for x, y in places]


KINDS: dict[str, Callable[[Random, int], Outlines]] = {"rooms": rooms, "caves": caves, "field": field}


def generated(kind: str, side: int, seed: int) -> Terrain:
    squares = side // SQUARE
    walls = KINDS[kind](Random(seed), squares)
    file = dungeon.export(squares, walls, _picture(side, seed))
    # The middle of a chamber, if these are caves.
    middle = (squares // CHAMBERS_APART // 2 + 0.5) * CHAMBERS_APART
    return Terrain(f"{kind.capitalize()}, {side:,} px", file, squares, squares, walls, [(middle, middle)])


def from_file(path: Path) -> Terrain:
    """Its doors and windows are taken out, which leaves them open to sight and to tokens."""
    data = json.loads(path.read_bytes())
    origin, size = data["resolution"].get("map_origin", {"x": 0, "y": 0}), data["resolution"]["map_size"]

    def place(point: dict[str, Any]) -> tuple[float, float]:
        return point["x"] - origin["x"], point["y"] - origin["y"]

    lines = [*data.get("line_of_sight", []), *data.get("objects_line_of_sight", [])]
    doors = [place(portal["position"]) for portal in data.pop("portals", [])]
    walls = [[place(point) for point in line] for line in lines]
    return Terrain(path.name, json.dumps(data).encode(), int(size["x"]), int(size["y"]), walls, doors)
