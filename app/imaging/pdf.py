"""Renders one page of a PDF, at the resolution of the map on it. PDFium is built without JavaScript."""

from collections.abc import Iterator
from math import hypot, sqrt
from typing import IO, NamedTuple

import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import raw

from app.i18n import _, join
from app.imaging.opening import Largest, Unreadable
from app.imaging.pages import Page, page_index

POINTS_PER_INCH = 72
USUAL_DPI = 150
# In pixels, for the long side of a page of lines and text.
SHORTEST_USUAL_SIDE, LONGEST_USUAL_SIDE = 2_400, 6_000
# Of the page's area. Smaller pictures are ornaments.
MAP_SHARE = 0.2


class Placed(NamedTuple):
    """A picture on a page."""

    scale: float
    """Its pixels to one point of the page."""
    area: float
    """In square points."""


def rendered(file: IO[bytes], largest: Largest, page: Page) -> tuple[Image.Image, int]:
    """The page on white, and the number of pages."""
    try:
        with pdfium.PdfDocument(file) as document:
            sheet = document[page_index(page, len(document))]
            # PDFium rounds each side up, which must not add a pixel to a picture that fills the page.
            scale = _scale(sheet, largest) * (1 - 1e-6)
            return sheet.render(scale, rev_byteorder=True).to_pil(), len(document)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            detail = _("That PDF is locked with a password. Save a copy without one, or a picture of the page.")
            raise Unreadable(detail) from error
        raise Unreadable(_("That PDF is damaged or cut short.")) from error


def _scale(sheet: pdfium.PdfPage, largest: Largest) -> float:
    """Pixels to a point."""
    width, height = sheet.get_size()
    long = max(width, height)
    usual = min(max(long * USUAL_DPI / POINTS_PER_INCH, SHORTEST_USUAL_SIDE), LONGEST_USUAL_SIDE) / long
    contents = list(_contents(sheet, largest))
    pictures = [each for each in contents if each]
    own = _scale_of_map(pictures, width * height)
    # Lines and text over a coarse background must stay sharp.
    wanted = own if own and all(contents) else max(own, usual)
    # The margin leaves room to round both sides up.
    return float(min(wanted, largest.side / long, sqrt((largest.pixels - 2 * largest.side) / (width * height))))


def _scale_of_map(pictures: list[Placed], page_area: float) -> float:
    """The finest scale that enough of the page has, or 0. Some programs cut a map into many small pictures."""
    covered = 0.0
    for scale, area in sorted(pictures, reverse=True):
        covered += area
        if covered >= MAP_SHARE * page_area:
            return scale
    return 0


def _contents(sheet: pdfium.PdfPage, largest: Largest) -> Iterator[Placed | None]:
    """Each picture on the page, and None for each other thing that is drawn."""
    for thing in sheet.get_objects():
        if thing.type == raw.FPDF_PAGEOBJ_IMAGE:
            yield _placed(thing, largest)
        elif thing.type != raw.FPDF_PAGEOBJ_FORM:
            yield None


def _placed(picture: pdfium.PdfImage, largest: Largest) -> Placed | None:
    columns, rows = picture.get_px_size()
    try:
        largest.check(columns, rows)
    except Unreadable as error:
        raise Unreadable(join(" ", (_("A picture on that page is too large."), error.detail))) from error
    matrix, form = picture.get_matrix(), picture.container
    while form:
        matrix, form = matrix.multiply(form.get_matrix()), form.container
    width, height = hypot(matrix.a, matrix.b), hypot(matrix.c, matrix.d)
    return Placed(max(columns / width, rows / height), width * height) if width and height else None
