"""Opening the pictures that people send: within the limits, one at a time, and off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import BinaryIO

from PIL import Image, ImageOps, UnidentifiedImageError

from app.settings import Settings
from app.table import Refusal

# One at a time, since the largest picture takes over half a gigabyte to open.
_thread = ThreadPoolExecutor(1, "darkroom")
# Pillow's own limit only warns. Ours is checked below, before any pixel is read.
Image.MAX_IMAGE_PIXELS = None


async def develop(file: BinaryIO, settings: Settings, side: int, shape: Callable[[Image.Image], Image.Image]) -> bytes:
    """Upright, shaped, and as a WebP with no metadata. `side` is the most pixels that `shape` has a use for."""
    return await asyncio.get_running_loop().run_in_executor(_thread, _develop, file, settings, side, shape)


def _develop(file: BinaryIO, settings: Settings, side: int, shape: Callable[[Image.Image], Image.Image]) -> bytes:
    try:
        with Image.open(file, formats=("PNG", "JPEG", "WEBP")) as picture:
            longest, megapixels = settings.max_picture_side, settings.max_picture_megapixels
            if max(picture.size) > longest or picture.width * picture.height > megapixels * 1_000_000:
                raise Refusal(f"A picture can be at most {longest:,} px a side and {megapixels:,} megapixels.")
            picture.draft(None, (side, side))
            shaped = shape(ImageOps.exif_transpose(picture).convert("RGBA"))
    except UnidentifiedImageError as error:
        raise Refusal("That file is not a PNG, JPEG or WebP picture.") from error
    except (OSError, SyntaxError, ValueError) as error:
        raise Refusal("That picture is damaged or cut short.") from error
    shaped.info.clear()
    shaped.save(encoded := BytesIO(), "WEBP", quality=82)
    return encoded.getvalue()
