"""Works out which tiles the fog covers, and blacks it out. No pixel under the fog affects any byte of a masked tile."""

from hashlib import blake2b
from io import BytesIO
from math import ceil
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageFilter
from shapely.geometry.base import BaseGeometry

from app.imaging.opening import Largest, opened
from app.imaging.tiles import JPEG_BLOCK, SIDE, jpeg, levels

Edges = NDArray[np.float64]
"""One row of x1, y1, x2, y2 for each edge."""
Cells = NDArray[np.bool_]


class VisibleTile(NamedTuple):
    """A tile that is not wholly under fog."""

    stamp: str
    """A hash that changes whenever the masked tile does, and reveals nothing about the picture."""
    foggy: bool


class Cover:
    def __init__(self, picture_id: str, width: int, height: int, revealed: BaseGeometry | None) -> None:
        """`revealed` is in the picture's pixels, and None for all of it."""
        self.width, self.height, self.levels = width, height, levels(width, height)
        self.patches: dict[tuple[int, int, int], VisibleTile] = {}
        self._name = picture_id.encode()
        fog = shapely.Polygon() if revealed is None else shapely.box(0, 0, width, height).difference(revealed)
        self.edges = _edges(fog)
        shapely.prepare(fog)
        self._find_tiles(fog, self.edges, self.levels - 1, 0, 0)

    def clear(self, level: int, x: int, y: int, grain: int = 1) -> Cells:
        """For each square of `grain` pixels in the tile, whether it is wholly free of fog."""
        count = SIDE // grain
        return _clear(self.edges / (grain << level) - np.array([x, y, x, y]) * count, count)

    def _find_tiles(self, fog: BaseGeometry, edges: Edges, level: int, x: int, y: int) -> None:
        span = SIDE << level
        left, top = x * span, y * span
        right, bottom = min(left + span, self.width), min(top + span, self.height)
        if left >= right or top >= bottom or fog.covers(area := shapely.box(left, top, right, bottom)):
            return
        xs, ys = edges[:, ::2], edges[:, 1::2]
        edges = edges[(xs.max(1) > left) & (xs.min(1) < right) & (ys.max(1) > top) & (ys.min(1) < bottom)]
        # A tile that is partly covered has an edge in it, and an edge's direction tells which side the fog is on.
        foggy = len(edges) > 0 and fog.intersects(area)
        stamp = blake2b(self._name + (edges.tobytes() if foggy else b""), digest_size=8).hexdigest()
        self.patches[level, x, y] = VisibleTile(stamp, foggy)
        for quarter in range(4 if level else 0):
            self._find_tiles(fog, edges, level - 1, 2 * x + quarter % 2, 2 * y + quarter // 2)


def _edges(fog: BaseGeometry) -> Edges:
    """The fog's outline. The edges are sorted, so that a change in one tile leaves the stamps of the others alone."""
    rings = shapely.get_rings(shapely.get_parts(shapely.normalize(fog)))
    points, ring = shapely.get_coordinates(rings, return_index=True)
    edges: Edges = np.hstack([points[:-1], points[1:]])[ring[:-1] == ring[1:]]
    return edges[np.lexsort(edges.T)]


def _clear(edges: Edges, count: int) -> Cells:
    """The cells of a square grid that no edge passes through, and whose middles are outside the outline.

    Drawing the outline would be shorter, but rounds either way, and would show some pixels that are partly covered.
    """
    cuts, crossings = np.zeros((2, count, count + 1), np.int32)
    edges = edges[edges[:, ::2].min(1) < count]
    edges = np.where(edges[:, 1:2] > edges[:, 3:], edges[:, [2, 3, 0, 1]], edges)
    edges = edges[(edges[:, 1] < count) & (edges[:, 3] > 0)]

    def within(cells: NDArray[np.float64]) -> NDArray[np.intp]:
        return cells.clip(0, count).astype(np.intp)

    # In batches, since each edge becomes a piece for every row that it passes through.
    for some in np.array_split(edges, ceil(len(edges) / 500) or 1):
        first = within(np.floor(some[:, 1]))
        pieces = within(np.ceil(some[:, 3])) - first
        row = np.arange(pieces.sum()) + np.repeat(first + pieces - pieces.cumsum(), pieces)
        x1, y1, x2, y2 = np.repeat(some, pieces, axis=0).T
        slope = (x2 - x1) / np.where(y2 > y1, y2 - y1, 1)
        enters = np.where(row > y1, x1 + (row - y1) * slope, x1)
        leaves = np.where(row + 1 < y2, x1 + (row + 1 - y1) * slope, x2)
        np.add.at(cuts, (row, within(np.floor(np.minimum(enters, leaves)))), 1)
        np.add.at(cuts, (row, within(np.ceil(np.maximum(enters, leaves)))), -1)
        crosses = (y1 <= row + 0.5) & (row + 0.5 < y2)
        middle = x1 + (row + 0.5 - y1) * slope
        np.add.at(crossings, (row[crosses], within(np.ceil(middle[crosses] - 0.5))), 1)
    clear: Cells = (cuts.cumsum(1, np.int32) == 0) & (crossings.cumsum(1, np.int32) & 1 == 0)
    return clear[:, :count]


def masked(data: bytes, cover: Cover, level: int, x: int, y: int) -> bytes:
    # A tile may have come in a campaign's file, so it is opened like any upload.
    with opened(BytesIO(data), Largest(SIDE, 1)) as stored:
        lossy, foggy = stored.format == "JPEG", cover.patches[level, x, y].foggy
        if lossy and not foggy:
            return data
        tile = stored.convert("RGB")
    if foggy:
        if lossy:
            tile = _without_fogged_blocks(tile, cover.clear(level, x, y, JPEG_BLOCK))
        tile = Image.composite(tile, Image.new("RGB", tile.size), _mask(cover.clear(level, x, y), tile.size))
    return jpeg(tile)


def _without_fogged_blocks(tile: Image.Image, clear_blocks: Cells) -> Image.Image:
    """Fill each JPEG block that the fog touches with its neighbours' colour, as it hints at covered pixels."""
    blocks = tile.reduce(JPEG_BLOCK)
    clear = _mask(clear_blocks, blocks.size)
    known = Image.composite(blocks.convert("RGBA"), Image.new("RGBA", blocks.size), clear)
    spread = known.convert("RGBa").filter(ImageFilter.BoxBlur(2)).convert("RGBA")
    guess = Image.alpha_composite(spread, known).convert("RGB")
    box = (0, 0, tile.width / JPEG_BLOCK, tile.height / JPEG_BLOCK)
    keep = _mask(clear_blocks.repeat(JPEG_BLOCK, 0).repeat(JPEG_BLOCK, 1), tile.size)
    return Image.composite(tile, guess.resize(tile.size, Image.Resampling.BILINEAR, box), keep)


def _mask(cells: Cells, size: tuple[int, int]) -> Image.Image:
    return Image.fromarray(cells[: size[1], : size[0]])
