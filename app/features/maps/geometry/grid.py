"""A scene's cells: where a token lands, and how many cells lie between two places. A diagonal is one square."""

import math
from collections.abc import Iterable, Iterator
from itertools import count, pairwise, product

from app.features.maps.model import Point, Scene, Unit
from app.rules.reference import Units

Cell = tuple[int, int]
"""A column and a row, or for a hex its axial coordinates."""
ROW_HEIGHT = math.sqrt(3) / 2
_HEX_STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, -1), (-1, 1)]
_SQUARE_STEPS = [*_HEX_STEPS, (1, 1), (-1, -1)]
_IN_FEET: dict[Unit, float] = {"feet": 1, "metres": 1 / 0.3048, "miles": 5280, "km": 1000 / 0.3048}


def paired(numbers: list[float] | tuple[float, ...]) -> list[Point]:
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def flat(points: Iterable[Point]) -> list[float]:
    return [number for point in points for number in point]


def on_scene(scene: Scene, point: Point) -> Point:
    """The nearest point of the scene. It keeps just short of the edge, where sight would have no room."""
    x, y = max(0.5, min(point[0], scene.width - 0.5)), max(0.5, min(point[1], scene.height - 0.5))
    return round(float(x), 1), round(float(y), 1)


def snapped(scene: Scene, point: Point, size: float = 1) -> Point:
    """The nearest centre of a cell, or the nearest corner for a token that is an even number of squares wide."""
    a, b = _in_cells(scene, on_scene(scene, point))
    if scene.grid == "square":
        half = 0 if _stands_on_corners(scene, size) else 0.5
        a, b = math.floor(a - half + 0.5) + half, math.floor(b - half + 0.5) + half
    elif scene.grid != "none":
        a, b = _nearest_hex(a, b)
    return on_scene(scene, _in_pixels(scene, a, b))


def _stands_on_corners(scene: Scene, size: float) -> bool:
    return scene.grid == "square" and size > 1 and round(size) % 2 == 0


def landing(scene: Scene, point: Point, size: float, snap: bool) -> Point:
    return snapped(scene, point, size) if snap else on_scene(scene, point)


def is_adjacent(cells: float) -> bool:
    """Allows half a cell of slack, for tokens that were not snapped and for a diagonal with no grid."""
    return round(cells, 2) <= 1.5


def cells_between(scene: Scene, start: Point, end: Point) -> float:
    (a1, b1), (a2, b2) = _in_cells(scene, start), _in_cells(scene, end)
    a, b = a2 - a1, b2 - b1
    if scene.grid == "none":
        return math.hypot(a, b)
    return max(abs(a), abs(b), 0 if scene.grid == "square" else abs(a + b))


def cells_along(scene: Scene, points: list[Point]) -> float:
    return tidy(sum(cells_between(scene, start, end) for start, end in pairwise(points)))


def tidy(cells: float) -> float:
    """Round a count that is nearly whole: positions in tenths of a pixel must not make six cells more than six."""
    return round(cells) if abs(cells - round(cells)) < 0.03 else cells


def in_units(scene: Scene, cells: float, units: Units) -> float:
    return round(cells * scene.scale * _IN_FEET[scene.unit] / _IN_FEET[units], 2)


def cells_under(scene: Scene, point: Point, size: float = 1) -> list[Cell]:
    """The cell that a token's centre is in, or the four around the corner that it stands on, top left first."""
    a, b = _in_cells(scene, on_scene(scene, point))
    if _stands_on_corners(scene, size):
        return cells_in_box((math.floor(a - 0.5), math.floor(b - 0.5)), 2)
    return [_nearest_hex(a, b) if _has_hexes(scene) else (math.floor(a), math.floor(b))]


def cells_in_box(first: Cell, side: int) -> list[Cell]:
    return list(product(range(first[0], first[0] + side), range(first[1], first[1] + side)))


def centre_of(scene: Scene, cell: Cell) -> Point:
    return on_scene(scene, _true_centre(scene, cell))


def is_on_scene(scene: Scene, cell: Cell) -> bool:
    (x, y), margin = _true_centre(scene, cell), scene.cell / 2 - 0.5
    return -margin < x < scene.width + margin and -margin < y < scene.height + margin


def neighbours(scene: Scene, cell: Cell) -> list[Cell]:
    return [(cell[0] + a, cell[1] + b) for a, b in (_HEX_STEPS if _has_hexes(scene) else _SQUARE_STEPS)]


def is_diagonal(scene: Scene, cell: Cell, neighbour: Cell) -> bool:
    """Whether two neighbouring cells share only a corner."""
    return scene.grid == "square" and cell[0] != neighbour[0] and cell[1] != neighbour[1]


def edge_length(scene: Scene) -> float:
    """The length of one side of a cell, in cells."""
    return 1 / math.sqrt(3) if _has_hexes(scene) else 1


def steps_between(scene: Scene, start: Cell, end: Cell) -> int:
    a, b = end[0] - start[0], end[1] - start[1]
    return max(abs(a), abs(b), 0 if scene.grid == "square" else abs(a + b))


def cells_in_line(scene: Scene, start: Cell, end: Cell) -> list[Cell]:
    """The cells along the straight line between two cells, both included, in the fewest steps."""
    steps, (a, b) = steps_between(scene, start, end), (end[0] - start[0], end[1] - start[1])
    # Nudged, so that a line along the edge between two cells keeps to one side of it.
    along = [(start[0] + a * n / steps + 1e-6, start[1] + b * n / steps + 2e-6) for n in range(1, steps + 1)]
    return [start, *(_nearest_hex(*at) if _has_hexes(scene) else (round(at[0]), round(at[1])) for at in along)]


def cells_within(scene: Scene, point: Point, radius: float) -> list[Cell]:
    """The cell of a point, and the cells whose centres are less than `radius` cells from it."""
    own, reach = cells_under(scene, point)[0], math.ceil(radius)
    if radius <= 0.5:
        return [own]
    near = cells_in_box((own[0] - reach, own[1] - reach), 2 * reach + 1)
    return [
        cell for cell in near if cell == own or cells_between(scene, point, _true_centre(scene, cell)) < radius - 0.03
    ]


def around(scene: Scene, point: Point, size: float = 1) -> Iterator[Point]:
    """The places on the grid for a token of this size in widening rings, starting with the nearest."""
    a, b = _in_cells(scene, snapped(scene, point, size))
    for ring in count():
        steps = {step for n in range(-ring, ring + 1) for edge in (-ring, ring) for step in ((n, edge), (edge, n))}
        places = (_in_pixels(scene, a + i, b + j) for i, j in sorted(steps, key=lambda s: (math.hypot(*s), s[::-1])))
        inside = [snapped(scene, (x, y), size) for x, y in places if 0 < x < scene.width and 0 < y < scene.height]
        if not inside:
            return
        yield from inside


def _has_hexes(scene: Scene) -> bool:
    return scene.grid in ("hex_rows", "hex_columns")


def _true_centre(scene: Scene, cell: Cell) -> Point:
    """A cell's centre, even if that lies beyond the scene's edge."""
    half = 0 if _has_hexes(scene) else 0.5
    return _in_pixels(scene, cell[0] + half, cell[1] + half)


def _in_cells(scene: Scene, point: Point) -> Point:
    """A point's column and row with their fractions, or among hexes its axial coordinates."""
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


def _nearest_hex(a: float, b: float) -> Cell:
    corners = ((i, j) for i in (math.floor(a), math.ceil(a)) for j in (math.floor(b), math.ceil(b)))
    return min(corners, key=lambda at: (at[0] - a) ** 2 + (at[0] - a) * (at[1] - b) + (at[1] - b) ** 2)
