"""Reads a file that was uploaded for a scene: a picture, or a Universal VTT map."""

from binascii import a2b_base64
from io import BytesIO
from typing import IO

from PIL import Image

from app.i18n import _
from app.imaging import formats
from app.imaging.decoding import decoded
from app.imaging.opening import Largest, NotAPicture, Unreadable, true_colour, turn_upright
from app.imaging.pages import Page, page_index
from app.imaging.plan import Plan

_LONGEST_PATH = 4096
# The frames of other formats are pages, or a photo's depth and highlights.
_MAY_MOVE = ("PNG", "WEBP", "GIF", "AVIF")


def read(file: IO[bytes], largest: Largest, page: Page = 1) -> tuple[Plan, Image.Image | None]:
    """The scene's plan and its picture, which is upright and fully loaded."""
    if not formats.is_json(file):
        return _picture(file, largest, page)
    page_index(page, 1)
    return _map(file, largest)


def _picture(file: IO[bytes], largest: Largest, page: Page = 1) -> tuple[Plan, Image.Image]:
    with decoded(file, largest, page) as (picture, pages):
        # Asked before loading, since a GIF finds out by going to its next frame and back.
        moves = picture.format in _MAY_MOVE and getattr(picture, "is_animated", False)
        turn_upright(picture)
        # A damaged palette shows only when it is used.
        true_colour(picture)(picture.crop((0, 0, 1, 1)))
    warnings: list[str] = [_("The picture is animated. Only its first frame is shown.")] if moves else []
    return Plan(*picture.size, pages=pages, warnings=warnings), picture


def _map(file: IO[bytes], largest: Largest) -> tuple[Plan, Image.Image | None]:
    # Imported here because loading it takes longer than cutting a small picture into tiles.
    from app.imaging import uvtt

    export = uvtt.read(file.read())
    could_be_a_path = len(export.image) <= _LONGEST_PATH
    try:
        # Skip any `data:` prefix, up to its comma. Add padding, which base64 needs and ignores if it is spare.
        inner, export.image = BytesIO(a2b_base64(export.image.rpartition(",")[2] + "==")), ""
        if formats.format_of(inner) is formats.PDF:
            raise Unreadable(_("That map holds a PDF in place of its picture. Send the PDF by itself."))
        bare, picture = _picture(inner, largest)
    except (ValueError, NotAPicture) as error:
        if could_be_a_path:
            return uvtt.draft(export, None, largest), None
        raise Unreadable(_("The picture in that map is damaged, or is in a format that cannot be read.")) from error
    plan = uvtt.draft(export, picture.size, largest)
    plan.warnings += bare.warnings
    return plan, picture
