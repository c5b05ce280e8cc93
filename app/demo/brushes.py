"""Paints the parts of a map from above: repeating textures of ground, and things such as trees around their centres."""

from collections.abc import Callable, Iterator
from itertools import product
from math import cos, sin, tau
from random import Random

from PIL import Image, ImageDraw

from app.demo.adventure import Material, Point, Thing

UNIT = 140
"""A square in pixels while it is painted. Halving the picture afterwards smooths every edge."""
SIDE = 4 * UNIT
Colour = tuple[int, int, int]
Pen = ImageDraw.ImageDraw


def varied(rng: Random, colour: Colour, by: float = 0.1) -> Colour:
    light = 1 + rng.uniform(-by, by)
    red, green, blue = (round(part * light + rng.uniform(-3, 3)) for part in colour)
    return red, green, blue


def _scattered(rng: Random, count: int) -> Iterator[tuple[float, float]]:
    return ((rng.uniform(0, SIDE), rng.uniform(0, SIDE)) for _ in range(count))


def _grass(pen: Pen, rng: Random) -> None:
    for x, y in _scattered(rng, 2_600):
        blade = (x, y + 7, x + rng.uniform(-6, 6), y - rng.uniform(2, 9))
        pen.line(blade, varied(rng, (106, 138, 70), 0.2), 3)
    for x, y in _scattered(rng, 14):
        pen.circle((x, y), 3, rng.choice(["#e9e3c0", "#e2c65a"]))


def _earth(pen: Pen, rng: Random) -> None:
    for x, y in _scattered(rng, 1_100):
        pen.circle((x, y), rng.uniform(1, 5), varied(rng, (164, 138, 98), 0.16))


def _water(pen: Pen, rng: Random) -> None:
    for x, y in _scattered(rng, 130):
        reach = rng.uniform(12, 32)
        pen.arc((x - reach, y - 9, x + reach, y + 9), 20, 160, varied(rng, (78, 140, 156), 0.18), 3)


def _stones(pen: Pen, rng: Random, wide: int, high: int, colour: Colour, rounding: int) -> None:
    """Rows of stones, laid like bricks. A stone that crosses the right edge continues at the left."""
    for row, column in product(range(SIDE // high), range(SIDE // wide)):
        face, gap = varied(rng, colour), rng.uniform(1.5, 3)
        for shift in (0, -SIDE):
            x, y = column * wide + row % 2 * wide / 2 + shift, row * high
            left, top, right, bottom = x + gap, y + gap, x + wide - gap, y + high - gap
            pen.rounded_rectangle((left, top, right, bottom), rounding, tuple(part + 16 for part in face))
            pen.rounded_rectangle((left + 3, top + 3, right, bottom), rounding, face)


def _planks(pen: Pen, rng: Random) -> None:
    _stones(pen, rng, 2 * UNIT, UNIT // 4, (150, 108, 68), 2)
    for x, y in _scattered(rng, 170):
        pen.line((x, y, x + rng.uniform(20, 70), y), (122, 86, 54), 1)


_MATERIALS: dict[Material, tuple[Colour, Callable[[Pen, Random], None]]] = {
    "grass": ((98, 130, 66), _grass),
    "earth": ((164, 138, 98), _earth),
    "water": ((54, 112, 134), _water),
    "cobbles": ((84, 82, 82), lambda pen, rng: _stones(pen, rng, UNIT // 3 - 6, UNIT // 4, (134, 132, 130), 11)),
    "flags": ((96, 88, 78), lambda pen, rng: _stones(pen, rng, UNIT, UNIT // 2, (172, 162, 144), 6)),
    "planks": ((66, 44, 28), _planks),
}


def texture(material: Material, size: tuple[int, int]) -> Image.Image:
    colour, paint = _MATERIALS[material]
    tile = Image.new("RGB", (SIDE, SIDE), colour)
    paint(ImageDraw.Draw(tile), Random(material))
    whole = Image.new("RGB", size)
    for corner in product(range(0, size[0], SIDE), range(0, size[1], SIDE)):
        whole.paste(tile, corner)
    return whole


def clouds(rng: Random, size: tuple[int, int], across: int, low: int = 0, high: int = 255) -> Image.Image:
    """Smooth noise, with about `across` patches from side to side."""
    grid = across, max(2, across * size[1] // size[0])
    noise = Image.frombytes("L", grid, bytes(rng.randint(low, high) for _ in range(grid[0] * grid[1])))
    return noise.resize(size, Image.Resampling.BICUBIC)


INK, WOOD, IRON = "#2b2119", (140, 98, 58), "#45464c"


def _box(at: Point, wide: float, high: float) -> tuple[float, float, float, float]:
    return at[0] - wide * UNIT / 2, at[1] - high * UNIT / 2, at[0] + wide * UNIT / 2, at[1] + high * UNIT / 2


def _toward(at: Point, turn: float, squares: float) -> Point:
    return at[0] + cos(turn * tau) * squares * UNIT, at[1] + sin(turn * tau) * squares * UNIT


def _tree(pen: Pen, rng: Random, at: Point) -> None:
    size = rng.uniform(0.85, 1.2)
    for step, colour in enumerate([(34, 62, 38), (50, 88, 46), (70, 112, 54), (98, 138, 66)]):
        middle = at[0] - step * 9, at[1] - step * 9
        for _ in range(70 - 14 * step):
            leaf = _toward(middle, rng.random(), size * (0.9 - step * 0.16) * rng.random() ** 0.5)
            pen.circle(leaf, UNIT * rng.uniform(0.2, 0.32) * (1 - step * 0.22), varied(rng, colour))


def _rock(pen: Pen, rng: Random, at: Point, size: float = 0.36) -> None:
    corners = [_toward(at, step / 7, size * rng.uniform(0.7, 1.1)) for step in range(7)]
    pen.polygon(corners, varied(rng, (122, 120, 114)), "#45433f", 3)
    pen.polygon([at, *corners[3:]], varied(rng, (154, 152, 144)))


def _crate(pen: Pen, rng: Random, at: Point) -> None:
    side = rng.uniform(0.68, 0.86)
    pen.rectangle(_box(at, side, side), varied(rng, (186, 144, 88)), INK, 4)
    inner = _box(at, side - 0.2, side - 0.2)
    pen.rectangle(inner, varied(rng, WOOD), INK, 2)
    pen.line(inner, (186, 144, 88), 13)


def _barrel(pen: Pen, rng: Random, at: Point) -> None:
    pen.ellipse(_box(at, 0.68, 0.68), varied(rng, WOOD), INK, 4)
    pen.ellipse(_box(at, 0.54, 0.54), varied(rng, (172, 128, 78)), IRON, 6)
    for shift in (-11, 11):
        pen.line((at[0] + shift, at[1] - 30, at[0] + shift, at[1] + 30), WOOD, 3)


def _bench(pen: Pen, rng: Random, at: Point) -> None:
    pen.rounded_rectangle(_box(at, 0.42, 1.9), 6, varied(rng, WOOD), INK, 4)
    pen.rectangle(_box((at[0] - 15, at[1]), 0.1, 1.82), (98, 66, 40))


def _table(pen: Pen, rng: Random, at: Point) -> None:
    pen.rounded_rectangle(_box(at, 1.7, 0.9), 10, varied(rng, (112, 72, 44)), INK, 4)
    for shift in (-60, -25):
        pen.regular_polygon((at[0] + shift, at[1], 30), 4, rng.randrange(90), "#e8dcbc", "#9c8c68")
    pen.circle((at[0] + 60, at[1] - 12), 14, "#6b3a22", "#b9b4a6", 5)


def _rug(pen: Pen, rng: Random, at: Point) -> None:
    pen.rectangle(_box(at, 5, 1.2), "#7e2c2a")
    pen.rectangle(_box(at, 4.8, 1), None, "#d0a551", 5)
    for step in range(-3, 4):
        pen.regular_polygon((at[0] + step * 88, at[1], 30), 4, 45, "#5d2021", "#d0a551", 3)


def _fire(pen: Pen, rng: Random, at: Point) -> None:
    pen.ellipse(_box(at, 0.8, 0.8), "#2e2622")
    for step in range(11):
        _rock(pen, rng, _toward(at, step / 11, 0.42), 0.11)
    for size, colour in ((0.32, "#d4501e"), (0.22, "#f59e2e"), (0.12, "#ffe9a0")):
        pen.polygon([_toward(at, step / 14, size * (1 if step % 2 else 0.6)) for step in range(14)], colour)


def _lamp(pen: Pen, rng: Random, at: Point) -> None:
    pen.regular_polygon((*at, 27), 6, 0, "#f5b04a", INK, 7)
    pen.circle(at, 11, "#fff6cf")


def _bell(pen: Pen, rng: Random, at: Point) -> None:
    pen.ellipse(_box(at, 1.4, 1.4), "#7d5d24", INK, 5)
    for step, colour in enumerate(["#a67f30", "#c39c44", "#dfbe68"]):
        pen.circle((at[0] - step * 4, at[1] - step * 4), 80 - step * 22, colour, "#6a4d1c", 2)
    pen.rounded_rectangle(_box(at, 0.34, 0.12), 8, IRON)


def _boat(pen: Pen, rng: Random, at: Point) -> None:
    for size, colour in ((1.0, (150, 108, 68)), (0.84, (88, 60, 38))):
        hull = [(along / 10, (1 - max(along / 10, -along / 16) ** 2.4)) for along in range(-10, 11)]
        outline = [*hull, *((x, -y) for x, y in reversed(hull))]
        points = [(at[0] + x * UNIT * (0.7 + size), at[1] + y * UNIT * 0.62 * size) for x, y in outline]
        pen.polygon(points, colour, INK, 4)
    for shift in (-120, 0, 100):
        pen.rectangle(_box((at[0] + shift, at[1]), 0.24, 0.98), (168, 124, 78), INK, 2)


def _circle(pen: Pen, rng: Random, at: Point) -> None:
    for side in (2.6, 2.2):
        pen.ellipse(_box(at, side, side), None, "#e8f0e6", 6)
    pen.line([_toward(at, step * 3 / 7, 1.08) for step in range(8)], "#e8f0e6", 4)


THINGS: dict[Thing, Callable[[Pen, Random, Point], None]] = {
    "rug": _rug,
    "circle": _circle,
    "boat": _boat,
    "rock": _rock,
    "crate": _crate,
    "barrel": _barrel,
    "bench": _bench,
    "table": _table,
    "bell": _bell,
    "fire": _fire,
    "lamp": _lamp,
    "tree": _tree,
}
"""In the order of drawing, so that taller things cover lower ones."""
