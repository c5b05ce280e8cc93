"""Reads a file that was uploaded for a scene: a picture, or a Universal VTT map."""

import json
from binascii import a2b_base64
from io import BytesIO
from typing import IO

from PIL import Image

from app.i18n import _
from app.imaging.opening import Largest, NotAPicture, Unreadable, opened, true_colour, turn_upright
from app.imaging.plan import Plan

_LONGEST_PATH = 4096


def is_json(file: IO[bytes]) -> bool:
    start = file.read(4096)
    file.seek(0)
    return start.decode(json.detect_encoding(start), "replace").lstrip().startswith("{")


def read(file: IO[bytes], largest: Largest) -> tuple[Plan, Image.Image | None]:
    """The scene's plan and its picture, which is upright and fully loaded."""
    if is_json(file):
        plan, picture = _map(file, largest)
    else:
        picture = _picture(file, largest)
        plan = Plan(*picture.size)
    # A phone's JPEG can have frames too, for its depth or its highlights.
    if picture and picture.format != "MPO" and getattr(picture, "is_animated", False):
        plan.warnings.append(_("The picture is animated. Only its first frame is shown."))
    return plan, picture


def _picture(file: IO[bytes], largest: Largest) -> Image.Image:
    with opened(file, largest) as picture:
        turn_upright(picture)
        # A damaged palette shows only when it is used.
        true_colour(picture)(picture.crop((0, 0, 1, 1)))
        return picture


def _map(file: IO[bytes], largest: Largest) -> tuple[Plan, Image.Image | None]:
    # Imported here because loading it takes longer than cutting a small picture into tiles.
    from app.imaging import uvtt

    export = uvtt.read(file.read())
    could_be_a_path, picture = len(export.image) <= _LONGEST_PATH, None
    try:
        # Skip any `data:` prefix, up to its comma. Add padding, which base64 needs and ignores if it is spare.
        data, export.image = a2b_base64(export.image.rpartition(",")[2] + "=="), ""
        picture = _picture(BytesIO(data), largest)
    except (ValueError, NotAPicture) as error:
        if not could_be_a_path:
            raise Unreadable(_("The picture in that map is damaged, or is not a PNG, JPEG or WebP.")) from error
    return uvtt.draft(export, picture.size if picture else None, largest), picture
