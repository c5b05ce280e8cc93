"""The pictures of a page."""

from dataclasses import replace

from app.rules import Refusal
from app.table.journal.records import PICTURE, Page
from app.table.records import Seat
from app.table.state import Table

MAX_PICTURES = 100


def with_pictures(page: Page, added: dict[str, str]) -> Page:
    """Those cut from the text make way only when they must."""
    pictures = {**page.pictures, **added}
    if len(pictures) > MAX_PICTURES:
        pictures = page.pictures_in_text() | added
    if len(pictures) > MAX_PICTURES:
        raise Refusal(f"A page can hold at most {MAX_PICTURES} pictures.")
    return replace(page, pictures=pictures)


def with_pasted_pictures(table: Table, page: Page, seat: Seat) -> Page:
    """Text that is moved from another page which the seat may read brings its pictures along."""
    missing = set(PICTURE.findall(page.text)).difference(page.pictures)
    sources = (other for other in table.pages.values() if other.pictures and other.readable_by(seat)) if missing else ()
    found = {name: picture for other in sources for name, picture in other.pictures.items() if name in missing}
    return with_pictures(page, found)
