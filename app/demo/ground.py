"""Paints grass, water, stone and wood as repeating textures."""

from collections.abc import Callable, Iterator
from itertools import product
from random import Random

from PIL import Image, ImageDraw

from app.demo.adventure import Material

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
