"""Cuts a picture into a pyramid of tiles, in such a way that no pixel affects any distant pixel.

Each pixel of a level is the plain mean of the square that it covers. Small levels are stored without loss. Large ones
are JPEG with full colour resolution, in which each block of 8 × 8 is coded alone; in WebP, every pixel would affect
all those after it, and what is under the fog would show in the noise of what is not.
"""

from collections.abc import Iterator
from io import BytesIO
from itertools import product
from math import ceil

from PIL import Image

from app.imaging.opening import true_colour

SIDE = 512
JPEG_BLOCK = 8
LOSSLESS_PIXELS = 2048 * 2048
# The colour behind transparent pixels. Maps that are only ink would vanish on anything dark.
PAPER = (244, 238, 226)

Tile = tuple[int, int, int, bytes]
"""A tile's level, x, y and encoded picture."""


def levels(width: int, height: int) -> int:
    return (ceil(max(width, height) / SIDE) - 1).bit_length() + 1


def is_lossless(width: int, height: int, level: int) -> bool:
    return ceil(width / (1 << level)) * ceil(height / (1 << level)) <= LOSSLESS_PIXELS


def cut(picture: Image.Image) -> Iterator[Tile]:
    convert = true_colour(picture)
    for level in range(levels(*picture.size)):
        width, height = picture.size
        half = Image.new("RGB", (ceil(width / 2), ceil(height / 2)))
        for top, left in product(range(0, height, SIDE), range(0, width, SIDE)):
            tile = picture.crop((left, top, min(left + SIDE, width), min(top + SIDE, height)))
            tile = tile if level else _on_paper(convert(tile))
            half.paste(tile.reduce(2), (left // 2, top // 2))
            yield level, left // SIDE, top // SIDE, _png(tile) if is_lossless(width, height, 0) else jpeg(tile)
        picture = half


def jpeg(tile: Image.Image) -> bytes:
    tile.save(data := BytesIO(), "JPEG", quality=85, subsampling="4:4:4")
    return data.getvalue()


def _png(tile: Image.Image) -> bytes:
    tile.save(data := BytesIO(), "PNG", compress_level=3)
    return data.getvalue()


def _on_paper(tile: Image.Image) -> Image.Image:
    if tile.mode == "RGB":
        return tile
    paper = Image.new("RGB", tile.size, PAPER)
    paper.paste(tile, mask=tile)
    return paper
