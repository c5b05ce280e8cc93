"""Works out which tiles the fog covers, and blacks it out. No pixel under the fog affects any byte of a masked tile."""

from hashlib import blake2b
from io import BytesIO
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
Indices = NDArray[np.intp]
_EDGES_AT_ONCE = 2_000


class VisibleTile(NamedTuple):
    """A tile that is not wholly under fog."""

    stamp: str
    """It changes whenever the masked tile does, and reveals nothing of the picture. With no fog, the picture's id."""
    foggy: bool


class Cover:
    def __init__(self, picture_id: str, width: int, height: int, revealed: BaseGeometry | None) -> None:
        """`revealed` is in the picture's pixels, and None for all of it."""
        self.width, self.height, self.levels = width, height, levels(width, height)
        self.patches: dict[tuple[int, int, int], VisibleTile] = {}
        self._picture_id = picture_id
        fog = shapely.Polygon() if revealed is None else shapely.box(0, 0, width, height).difference(revealed)
        edges = edges_of(shapely.normalize(fog))
        # Sorted, so that a change in one tile leaves the stamps of the others alone.
        self.edges = edges[np.lexsort(edges.T)]
        shapely.prepare(fog)
        self._find_tiles(fog, self.edges, self.levels - 1, 0, 0)

    def clear(self, level: int, x: int, y: int, grain: int = 1) -> Cells:
        """For each square of `grain` pixels in the tile, whether it is wholly free of fog."""
        count = SIDE // grain
        return clear_cells(self.edges / (grain << level) - np.array([x, y, x, y]) * count, count)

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
        stamp = self._picture_id
        if foggy:
            stamp = blake2b(stamp.encode() + edges.tobytes(), digest_size=8).hexdigest()
        self.patches[level, x, y] = VisibleTile(stamp, foggy)
        for quarter in range(4 if level else 0):
            self._find_tiles(fog, edges, level - 1, 2 * x + quarter % 2, 2 * y + quarter // 2)


def edges_of(fog: BaseGeometry) -> Edges:
    points, ring = shapely.get_coordinates(shapely.get_rings(shapely.get_parts(fog)), return_index=True)
    edges: Edges = np.hstack([points[:-1], points[1:]])[ring[:-1] == ring[1:]]
    return edges


def clear_cells(edges: Edges, count: int) -> Cells:
    """The cells of a square grid that no edge passes through, and whose middles are outside the outline.

    Drawing the outline would be shorter, but rounds either way, and would show some pixels that are partly covered.
    """
    edges = np.where(edges[:, 1:2] > edges[:, 3:], edges[:, [2, 3, 0, 1]], edges)
    edges = edges[(edges[:, 1] < count) & (edges[:, 3] > 0)]
    cut, inside = np.zeros((2, count * count), np.bool_)
    # In batches, since each edge becomes a piece for every row that it passes through.
    for start in range(0, len(edges), _EDGES_AT_ONCE):
        firsts, ends, crossings = _pieces(edges[start : start + _EDGES_AT_ONCE], count)
        cut |= _within_any(firsts, ends, count * count)
        inside ^= _between(np.sort(crossings), count * count)
    return ~(cut | inside).reshape(count, count)


def _pieces(edges: Edges, count: int) -> tuple[Indices, Indices, Indices]:
    """Where edges that point down meet the rows: the runs of cells that they cut, and where they cross the middles.

    Cells are numbered row after row. A run is given by its first cell and the one after its last.
    """
    first = np.floor(edges[:, 1]).clip(0, count).astype(np.intp)
    pieces = np.ceil(edges[:, 3]).clip(0, count).astype(np.intp) - first
    row = np.arange(pieces.sum()) + np.repeat(first + pieces - pieces.cumsum(), pieces)
    x1, y1, x2, y2 = np.repeat(edges.T, pieces, axis=1)
    slope = (x2 - x1) / np.where(y2 > y1, y2 - y1, 1)
    enters = np.where(row > y1, x1 + (row - y1) * slope, x1)
    leaves = np.where(row + 1 < y2, x1 + (row + 1 - y1) * slope, x2)

    def numbered(columns: NDArray[np.float64]) -> Indices:
        return np.asarray(row * count + columns.clip(0, count).astype(np.intp))

    crossings = numbered(np.ceil(x1 + (row + 0.5 - y1) * slope - 0.5))[(y1 <= row + 0.5) & (row + 0.5 < y2)]
    return numbered(np.floor(np.minimum(enters, leaves))), numbered(np.ceil(np.maximum(enters, leaves))), crossings


def _within_any(firsts: Indices, ends: Indices, length: int) -> Cells:
    """Which cells are in any of some runs."""
    firsts, ends = np.sort(firsts), np.sort(ends)
    # Once both are sorted, each run can be cut short where the next begins, and the same cells are covered.
    return _between(np.column_stack([firsts, np.minimum(ends, np.append(firsts[1:], length))]).ravel(), length)


def _between(marks: Indices, length: int) -> Cells:
    """Which cells have an odd number of these sorted marks at or before them."""
    return np.repeat(np.arange(len(marks) + 1) % 2 == 1, np.diff(marks, prepend=0, append=length))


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
