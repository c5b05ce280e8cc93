"""Opens an uploaded picture within limits, and handles rotation, 16-bit grey, CMYK and colour profiles."""

import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from math import ceil
from typing import IO, NamedTuple

from PIL import ExifTags, Image, ImageCms, ImageOps, PngImagePlugin, UnidentifiedImageError

from app.i18n import _, join

# Pillow's own limit only warns. Ours is checked below, before any pixel is read.
Image.MAX_IMAGE_PIXELS = None
MAX_METADATA_BYTES = 128_000_000
_STRIP = 16


class Unreadable(Exception):
    """A file that cannot be used. `detail` is the message for whoever sent it, marked for translation."""

    def __init__(self, detail: str) -> None:
        super().__init__(detail)
        self.detail = detail


class NotAPicture(Unreadable):
    pass


class HeavyMetadata(Unreadable):
    """A PNG's text or colour profile unpacks to more than this process allows."""


class Largest(NamedTuple):
    """The limits on a picture's size."""

    side: int
    megapixels: int


def allow_heavy_metadata() -> None:
    """Raise Pillow's limit on PNG metadata, in the child process only. Photoshop's can unpack to tens of megabytes."""
    PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY = MAX_METADATA_BYTES


@contextmanager
def opened(file: IO[bytes], largest: Largest) -> Iterator[Image.Image]:
    """Open a picture without reading its pixels. Damage that is found inside the block raises `Unreadable` too."""
    try:
        picture = Image.open(file, formats=("PNG", "JPEG", "WEBP"))
        side, megapixels = largest
        if max(picture.size) > side or picture.width * picture.height > megapixels * 1_000_000:
            limit = _(
                "A picture can be at most {side:,} px a side and {area:,} megapixels.", side=side, area=megapixels
            )
            actual = _("This one is {width:,} × {height:,} px.", width=picture.width, height=picture.height)
            raise Unreadable(join(" ", (limit, actual)))
        yield picture
    except UnidentifiedImageError as error:
        raise NotAPicture(_("That file is not a PNG, JPEG or WebP picture.")) from error
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        # Pillow has no exception of its own for this, but its message names the setting.
        if "MAX_TEXT_" in str(error):
            megabytes = PngImagePlugin.MAX_TEXT_CHUNK // 1_000_000
            detail = _("That picture has over {limit:,} MB of metadata. Save a copy without it.", limit=megabytes)
            raise HeavyMetadata(detail) from error
        raise Unreadable(_("That picture is damaged or cut short.")) from error


def shrunk(file: IO[bytes], largest: Largest, side: int) -> Image.Image:
    """The picture upright and in sRGB, reduced by the largest whole factor that leaves `side` pixels each way."""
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
