"""Cells: where a token lands, and how many lie between two places. A diagonal is one square."""

import math
from collections.abc import Iterator
from itertools import count, pairwise

from app.rules.reference import Units
from app.table.maps.records import Point, Scene, Unit

ROW_HEIGHT = math.sqrt(3) / 2
_IN_FEET: dict[Unit, float] = {"feet": 1, "metres": 1 / 0.3048, "miles": 5280, "km": 1000 / 0.3048}


def paired(numbers: list[float] | tuple[float, ...]) -> list[Point]:
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def flat(points: list[Point]) -> list[float]:
    return [number for point in points for number in point]


def on_scene(scene: Scene, point: Point) -> Point:
    """Just short of the edge, where sight would have no room."""
    x, y = max(0.5, min(point[0], scene.width - 0.5)), max(0.5, min(point[1], scene.height - 0.5))
    return round(float(x), 1), round(float(y), 1)


def snapped(scene: Scene, point: Point, size: float = 1) -> Point:
    """To the centre of a cell, or to a corner for a token that is an even number of squares wide."""
    a, b = _in_cells(scene, on_scene(scene, point))
    if scene.grid == "square":
        half = 0 if size > 1 and round(size) % 2 == 0 else 0.5
        a, b = math.floor(a - half + 0.5) + half, math.floor(b - half + 0.5) + half
    elif scene.grid != "none":
        a, b = _nearest_hex(a, b)
    return on_scene(scene, _in_pixels(scene, a, b))


def landing(scene: Scene, point: Point, size: float, snap: bool) -> Point:
    return snapped(scene, point, size) if snap else on_scene(scene, point)


def is_adjacent(cells: float) -> bool:
    """With half a cell of slack, for tokens that were not snapped and for a diagonal with no grid."""
    return cells < 1.5


def cells_between(scene: Scene, start: Point, end: Point) -> float:
    (a1, b1), (a2, b2) = _in_cells(scene, start), _in_cells(scene, end)
    a, b = a2 - a1, b2 - b1
    if scene.grid == "none":
        return math.hypot(a, b)
    return max(abs(a), abs(b), 0 if scene.grid == "square" else abs(a + b))


def cells_along(scene: Scene, points: list[Point]) -> float:
    return tidy(sum(cells_between(scene, start, end) for start, end in pairwise(points)))


def tidy(cells: float) -> float:
    """Positions are kept to a tenth of a pixel, which must not make six cells a little more than six."""
    return round(cells) if abs(cells - round(cells)) < 0.03 else cells


def in_units(scene: Scene, cells: float, units: Units) -> float:
    return round(cells * scene.scale * _IN_FEET[scene.unit] / _IN_FEET[units], 2)


def around(scene: Scene, point: Point) -> Iterator[Point]:
    """The cells of the scene in widening rings, starting with the one that the point is in."""
    a, b = _in_cells(scene, snapped(scene, point))
    for ring in count():
        steps = {step for n in range(-ring, ring + 1) for edge in (-ring, ring) for step in ((n, edge), (edge, n))}
        places = (_in_pixels(scene, a + i, b + j) for i, j in sorted(steps, key=lambda s: (math.hypot(*s), s[::-1])))
        inside = [snapped(scene, (x, y)) for x, y in places if 0 < x < scene.width and 0 < y < scene.height]
        if not inside:
            return
        yield from inside


def _in_cells(scene: Scene, point: Point) -> Point:
    """Axial coordinates, for hexes."""
    x, y = (point[0] - scene.offset_x) / scene.cell, (point[1] - scene.offset_y) / scene.cell
    if scene.grid == "hex_rows":
        return x - y / ROW_HEIGHT / 2, y / ROW_HEIGHT
    if scene.grid == "hex_columns":
        return x / ROW_HEIGHT, y - x / ROW_HEIGHT / 2
    return x, y


def _in_pixels(scene: Scene, a: float, b: float) -> Point:
    if scene.grid == "hex_rows":
        a, b = a + b / 2, b * ROW_HEIGHT
    elif scene.grid == "hex_columns":
        a, b = a * ROW_HEIGHT, b + a / 2
    return scene.offset_x + a * scene.cell, scene.offset_y + b * scene.cell


def _nearest_hex(a: float, b: float) -> Point:
    corners = ((i, j) for i in (math.floor(a), math.ceil(a)) for j in (math.floor(b), math.ceil(b)))
    return min(corners, key=lambda at: (at[0] - a) ** 2 + (at[0] - a) * (at[1] - b) + (at[1] - b) ** 2)
