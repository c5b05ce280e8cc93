"""Opening a picture as people really have them: sideways, with 16 bits, for print, or in a phone's own colours."""

import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from math import ceil
from typing import IO, NamedTuple

from PIL import ExifTags, Image, ImageCms, ImageOps, PngImagePlugin, UnidentifiedImageError

# Pillow's own limit only warns. Ours is checked below, before any pixel is read.
Image.MAX_IMAGE_PIXELS = None
MAX_METADATA_BYTES = 128_000_000
_STRIP = 16


class Unreadable(Exception):
    """Its message is for whoever sent the file."""


class NotAPicture(Unreadable):
    pass


class HeavyMetadata(Unreadable):
    """A PNG's text or colour profile unpacks to more than this process allows."""


class Largest(NamedTuple):
    side: int
    megapixels: int


def allow_heavy_metadata() -> None:
    """For the child process only. Photoshop's history of a file can unpack to tens of megabytes."""
    PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY = MAX_METADATA_BYTES


@contextmanager
def opened(file: IO[bytes], largest: Largest) -> Iterator[Image.Image]:
    """With no pixel read yet. Damage that comes to light inside the block is reported too."""
    try:
        picture = Image.open(file, formats=("PNG", "JPEG", "WEBP"))
        if max(picture.size) > largest.side or picture.width * picture.height > largest.megapixels * 1_000_000:
            raise Unreadable(
                f"A picture can be at most {largest.side:,} px a side and {largest.megapixels:,} megapixels. "
                f"This one is {picture.width:,} × {picture.height:,} px."
            )
        yield picture
    except UnidentifiedImageError as error:
        raise NotAPicture("That file is not a PNG, JPEG or WebP picture.") from error
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        # Pillow has no exception of its own for this, but its message names the setting.
        if "MAX_TEXT_" in str(error):
            raise HeavyMetadata(
                f"That picture has over {PngImagePlugin.MAX_TEXT_CHUNK // 1_000_000:,} MB of metadata. "
                "Save a copy without it."
            ) from error
        raise Unreadable("That picture is damaged or cut short.") from error


def shrunk(file: IO[bytes], largest: Largest, side: int) -> Image.Image:
    """Upright, in true colour, and as much smaller as is quick and leaves `side` pixels each way."""
    with opened(file, largest) as picture:
        picture.draft(None, (side, side))
        turn_upright(picture)
        convert, factor, (width, height) = true_colour(picture), min(picture.size) // side or 1, picture.size
        small = Image.new(
            "RGBA" if picture.has_transparency_data else "RGB", (ceil(width / factor), ceil(height / factor))
        )
        # In strips, since a converted copy of the whole would double the memory.
        for top in range(0, height, rows := factor * _STRIP):
            small.paste(
                convert(picture.crop((0, top, width, min(top + rows, height)))).reduce(factor), (0, top // factor)
            )
        return small


def turn_upright(picture: Image.Image) -> None:
    picture.load()
    try:
        exif = picture.getexif()
    except (SyntaxError, ValueError, struct.error):
        # Only the metadata is broken.
        return
    # Pillow writes the other tags back, and fails on those that some cameras get wrong.
    for tag in set(exif) - {ExifTags.Base.Orientation}:
        del exif[tag]
    ImageOps.exif_transpose(picture, in_place=True)


def true_colour(picture: Image.Image) -> Callable[[Image.Image], Image.Image]:
    """A function that gives any part of the picture in sRGB, as RGB or RGBA with no metadata."""
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    source = "CMYK" if picture.mode == "CMYK" else mode
    transform = _to_srgb(picture.info.get("icc_profile"), source, mode)

    def convert(part: Image.Image) -> Image.Image:
        if part.mode == "I;16":
            # Left to itself, Pillow makes everything above 255 of 65,535 white.
            part = part.point(lambda grey: grey / 257).convert("L")
            part.info.clear()
        part = transform.apply(part.convert(source)) if transform else part.convert(mode)
        part.info.clear()
        return part

    return convert


def _to_srgb(profile: bytes | None, source: str, mode: str) -> ImageCms.ImageCmsTransform | None:
    # Browsers too ignore a profile that they cannot use.
    with suppress(OSError, ImageCms.PyCMSError):
        if profile and "sRGB" not in ImageCms.getProfileDescription(own := ImageCms.ImageCmsProfile(BytesIO(profile))):
            return ImageCms.buildTransform(own, ImageCms.createProfile("sRGB"), source, mode)
    return None
