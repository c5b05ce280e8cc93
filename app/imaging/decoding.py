"""Opens a picture of any format, or one of its pages. For the child process only.

Each decoder is imported when a file needs it, so that ordinary pictures do not wait for the others.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

from PIL import ExifTags, Image

from app.imaging import formats
from app.imaging.opening import DAMAGED, Largest, NotAPicture, Unreadable, opened
from app.imaging.pages import Page, page_index

MAX_TIFF_PAGES = 1_000
# The bits of a TIFF's NewSubfileType that mark a thumbnail or a mask.
_NOT_A_PAGE = 0b101


@contextmanager
def decoded(file: IO[bytes], largest: Largest, page: Page = 1) -> Iterator[tuple[Image.Image, int]]:
    """The picture and the file's number of pages. Damage that is found inside the block raises `Unreadable` too."""
    kind = formats.format_of(file)
    if kind is None:
        raise NotAPicture.of_any_format()
    try:
        if kind in formats.ORDINARY:
            page_index(page, 1)
            with opened(file, largest) as picture:
                yield picture, 1
        elif kind is formats.PDF:
            from app.imaging import pdf

            yield pdf.rendered(file, largest, page)
        else:
            picture = _open(file, kind, largest)
            pages = _turn_to(picture, page)
            largest.check(*picture.size)
            yield picture, pages
    except NotAPicture as error:
        raise Unreadable(DAMAGED) from error
    except (Unreadable, MemoryError, ImportError):
        raise
    except Image.DecompressionBombError as error:
        raise Unreadable(largest.rule) from error
    except Exception as error:
        # On a damaged file these decoders raise nearly anything: RuntimeError, KeyError, TypeError, struct.error.
        raise Unreadable(DAMAGED) from error


def _open(file: IO[bytes], kind: formats.Format, largest: Largest) -> Image.Image:
    if kind is formats.HEIC:
        from pi_heif import register_heif_opener

        register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
        return Image.open(file, formats=["HEIF"])
    # Pillow can fill a GIF's whole canvas while it opens the file. It refuses at twice this number.
    Image.MAX_IMAGE_PIXELS = largest.pixels if kind is formats.GIF else None
    try:
        return Image.open(file, formats=[kind.name])
    finally:
        Image.MAX_IMAGE_PIXELS = None


def _turn_to(picture: Image.Image, page: Page) -> int:
    """Go to the page, and return how many there are. Only a TIFF's frames are pages."""
    frames = (picture.format == "TIFF" and _tiff_pages(picture)) or [picture.tell()]
    picture.seek(frames[page_index(page, len(frames))])
    return len(frames)


def _tiff_pages(picture: Image.Image) -> list[int]:
    frames = []
    with suppress(EOFError):
        for frame in range(MAX_TIFF_PAGES):
            picture.seek(frame)
            if not picture.getexif().get(ExifTags.Base.NewSubfileType, 0) & _NOT_A_PAGE:
                frames.append(frame)
    return frames
