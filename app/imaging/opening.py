"""Opens an uploaded picture within limits, and handles rotation, deep greys, CMYK and colour profiles."""

import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from math import ceil
from typing import IO, NamedTuple, Self, cast

from PIL import ExifTags, Image, ImageCms, ImageOps, PngImagePlugin, UnidentifiedImageError

from app.i18n import _, join
from app.imaging.formats import NAMES, ORDINARY

# Pillow's own limit only warns. Ours is checked below, before any pixel is read.
Image.MAX_IMAGE_PIXELS = None
MAX_METADATA_BYTES = 128_000_000
_STRIP = 16
DAMAGED = _("That picture is damaged or cut short.")


class Unreadable(Exception):
    """A file that cannot be used. `detail` is the message for whoever sent it, marked for translation."""

    def __init__(self, detail: str) -> None:
        super().__init__(detail)
        self.detail = detail


class NotAPicture(Unreadable):
    @classmethod
    def of_any_format(cls) -> Self:
        return cls(_("That file is not a picture in one of these formats: {formats}.", formats=NAMES))


class HeavyMetadata(Unreadable):
    """A PNG's text or colour profile unpacks to more than this process allows."""


class Largest(NamedTuple):
    """The limits on a picture's size."""

    side: int
    megapixels: int

    @property
    def pixels(self) -> int:
        return self.megapixels * 1_000_000

    @property
    def rule(self) -> str:
        side, area = self
        return _("A picture can be at most {side:,} px a side and {area:,} megapixels.", side=side, area=area)

    def check(self, width: int, height: int) -> None:
        if max(width, height) > self.side or width * height > self.pixels:
            actual = _("This one is {width:,} × {height:,} px.", width=width, height=height)
            raise Unreadable(join(" ", (self.rule, actual)))


def allow_heavy_metadata() -> None:
    """Raise Pillow's limit on PNG metadata, in the child process only. Photoshop's can unpack to tens of megabytes."""
    PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY = MAX_METADATA_BYTES


@contextmanager
def opened(file: IO[bytes], largest: Largest) -> Iterator[Image.Image]:
    """Open a PNG, JPEG or WebP without reading its pixels. Damage found inside the block raises `Unreadable` too."""
    try:
        picture = Image.open(file, formats=[each.name.upper() for each in ORDINARY])
        largest.check(*picture.size)
        yield picture
    except UnidentifiedImageError as error:
        raise NotAPicture(_("That file is not a PNG, JPEG or WebP picture.")) from error
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        # Pillow has no exception of its own for this, but its message names the setting.
        if "MAX_TEXT_" in str(error):
            megabytes = PngImagePlugin.MAX_TEXT_CHUNK // 1_000_000
            detail = _("That picture has over {limit:,} MB of metadata. Save a copy without it.", limit=megabytes)
            raise HeavyMetadata(detail) from error
        raise Unreadable(DAMAGED) from error


def shrunk(file: IO[bytes], largest: Largest, side: int) -> Image.Image:
    with opened(file, largest) as picture:
        return reduced(picture, side)


def reduced(picture: Image.Image, side: int) -> Image.Image:
    """The picture upright and in sRGB, reduced by the largest whole factor that leaves `side` pixels each way."""
    picture.draft(None, (side, side))
    turn_upright(picture)
    convert, factor, (width, height) = true_colour(picture), min(picture.size) // side or 1, picture.size
    small = Image.new("RGBA" if picture.has_transparency_data else "RGB", (ceil(width / factor), ceil(height / factor)))
    # In strips, since a converted copy of the whole would double the memory.
    for top in range(0, height, rows := factor * _STRIP):
        strip = picture.crop((0, top, width, min(top + rows, height)))
        small.paste(convert(strip).reduce(factor), (0, top // factor))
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
    white = _white(picture)

    def convert(part: Image.Image) -> Image.Image:
        if white:
            # Left to itself, Pillow makes everything above 255 white.
            part = part.convert("F" if part.mode == "F" else "I").point(lambda grey: grey * (255 / white) + 0.5)
            part = part.convert("L")
            part.info.clear()
        part = transform.apply(part.convert(source)) if transform else part.convert(mode)
        part.info.clear()
        return part

    return convert


def _white(picture: Image.Image) -> float | None:
    """The value of white, in a grey picture of more than 8 bits."""
    if picture.mode.startswith("I;16"):
        is_twelve_bits = getattr(picture, "tag_v2", {}).get(ExifTags.Base.BitsPerSample) == (12,)
        return 4_095 if is_twelve_bits else 65_535
    if picture.mode not in ("I", "F"):
        return None
    # Such a file does not say, so take the first of the usual ranges that holds it. Floats may overshoot a little.
    brightest = cast(float, picture.getextrema()[1])
    return next((white for white in (1, 255, 65_535) if brightest <= 1.5 * white), brightest)


def _to_srgb(profile: bytes | None, source: str, mode: str) -> ImageCms.ImageCmsTransform | None:
    # Browsers too ignore a profile that they cannot use.
    with suppress(OSError, ImageCms.PyCMSError):
        if profile and "sRGB" not in ImageCms.getProfileDescription(own := ImageCms.ImageCmsProfile(BytesIO(profile))):
            return ImageCms.buildTransform(own, ImageCms.createProfile("sRGB"), source, mode)
    return None
