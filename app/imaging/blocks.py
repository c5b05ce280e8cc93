"""The blocks of some tiles that a screen lacks, packed into one JPEG. No pixel under the fog affects any byte of it.

A block is 8 × 8 pixels of a tile. Its grade says how much of it is free of fog, so a screen that names the grades
that it has is sent only the blocks whose grade has risen.
"""

import gzip
from collections.abc import Sequence
from io import BytesIO
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from app.imaging.masking import Cells, Edges, clear_cells
from app.imaging.opening import Largest, opened
from app.imaging.tiles import JPEG_BLOCK, SIDE

ACROSS = SIDE // JPEG_BLOCK
"""How many blocks a tile has each way. The JPEG has as many in each row."""
WHOLE = 5
"""The grade of a block with no fog. Grades 1 to 4 are the quarters on the way there."""
Bytes = NDArray[np.uint8]

# On painted maps this takes a fifth fewer bytes than 80, and looks the same at twice the size.
_QUALITY = 70
# In blocks: how far from a whole block its colour is lent to those that the fog touches.
_REACH = 2
_NEARBY = np.array([(down, across) for down in range(2 * _REACH + 1) for across in range(2 * _REACH + 1)])
_WEIGHTS = 1 / (1 + ((_NEARBY - _REACH) ** 2).sum(axis=1)) ** 2


class Clearing(NamedTuple):
    """What the fog leaves of one tile."""

    grades: Bytes
    """By row and column of blocks."""
    pixels: Bytes | None
    """A byte for each row of each block, with a bit for each clear pixel. None for a tile that is stored as JPEG."""


def clearing(fog: Edges, size: tuple[int, int], lossless: bool) -> Clearing:
    """`fog` is in the tile's own pixels, and `size` is how much of the tile the picture fills."""
    clear, (width, height) = clear_cells(fog, SIDE), size
    # Beyond the picture's edge there is no fog, and nothing to send but the rest of a block that is begun.
    clear[:, width:], clear[height:] = clear[:, width - 1 : width], clear[height - 1]
    pixels = np.packbits(clear, axis=1).reshape(ACROSS, JPEG_BLOCK, ACROSS).swapaxes(1, 2).copy()
    counts = np.bitwise_count(pixels.view(np.uint64)[..., 0])
    counts[ceil(height / JPEG_BLOCK) :] = counts[:, ceil(width / JPEG_BLOCK) :] = 0
    whole = counts == JPEG_BLOCK**2
    if lossless:
        return Clearing(((counts + 15) // 16 + whole).astype(np.uint8), pixels)
    fringe = (counts > 0) & _near(whole)
    return Clearing(np.where(whole, WHOLE, fringe).astype(np.uint8), None)


def _near(cells: Cells) -> Cells:
    for _axis in range(2):
        padded = np.pad(cells, ((_REACH, _REACH), (0, 0)))
        cells = np.logical_or.reduce([padded[at : at + ACROSS] for at in range(2 * _REACH + 1)]).T
    return cells


def decoded(data: bytes) -> Bytes:
    """A stored tile's pixels, by row and column of blocks."""
    # A tile may have come in a campaign's file, so it is opened like any upload.
    with opened(BytesIO(data), Largest(SIDE, 1)) as stored:
        pixels = np.asarray(stored.convert("RGB"))
    pixels = np.pad(pixels, ((0, SIDE - pixels.shape[0]), (0, SIDE - pixels.shape[1]), (0, 0)), "edge")
    return pixels.reshape(ACROSS, JPEG_BLOCK, ACROSS, JPEG_BLOCK, 3).swapaxes(1, 2).copy()


def picked(tile: Bytes, clear: Clearing, wanted: Cells) -> Bytes:
    """The wanted blocks of a decoded tile, row by row, with a likely colour in place of whatever is covered."""
    blocks, partial = tile[wanted], clear.grades[wanted] < WHOLE
    if clear.pixels is not None:
        shown = np.unpackbits(clear.pixels[wanted][partial], axis=1).reshape(-1, 1, JPEG_BLOCK**2)
        some = blocks[partial].reshape(-1, JPEG_BLOCK**2, 3)
        means = shown.astype(np.float32) @ some / shown.sum(axis=2, keepdims=True)
        blocks[partial] = np.where(shown.swapaxes(1, 2), some, means.astype(np.uint8)).reshape(-1, *blocks.shape[1:])
    else:
        # A stored JPEG block hints at its covered pixels, so none of it is used.
        places = np.argwhere(wanted)[partial][:, None] + _NEARBY
        weights = np.pad(clear.grades == WHOLE, _REACH)[places[..., 0], places[..., 1]] * _WEIGHTS
        rows, columns = np.moveaxis((places - _REACH).clip(0, ACROSS - 1), 2, 0)
        colours = weights[:, None] @ tile[rows, columns, JPEG_BLOCK // 2, JPEG_BLOCK // 2]
        blocks[partial] = (colours / weights.sum(axis=1)[:, None, None])[:, None]
    return blocks


def packed(grades: Sequence[Bytes], blocks: Sequence[Bytes]) -> bytes:
    """Gzip of each tile's new grades, with 0 for a block that is not sent, and then a JPEG of the blocks, if any."""
    data = BytesIO()
    data.writelines(each.tobytes() for each in grades)
    if count := sum(map(len, blocks)):
        spare = np.zeros((-count % ACROSS, JPEG_BLOCK, JPEG_BLOCK, 3), np.uint8)
        sheet = np.concatenate([*blocks, spare]).reshape(-1, ACROSS, JPEG_BLOCK, JPEG_BLOCK, 3).swapaxes(1, 2)
        # With full colour resolution each block is coded alone, so strangers can lie side by side.
        Image.fromarray(sheet.reshape(-1, SIDE, 3)).save(data, "JPEG", quality=_QUALITY, subsampling="4:4:4")
    return gzip.compress(data.getvalue(), 4, mtime=0)
