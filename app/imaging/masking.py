"""Blacks out the fog on a stored tile. No pixel under the fog affects any byte of the result."""

from io import BytesIO

from PIL import Image, ImageFilter

from app.imaging.cover import Cells, Cover
from app.imaging.opening import Largest, opened
from app.imaging.tiles import JPEG_BLOCK, SIDE, jpeg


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
