"""Choosing a page of a PDF or a TIFF."""

from typing import Literal

from app.i18n import ngettext
from app.imaging.opening import Unreadable

Page = int | Literal["ask"]
"""A page's number, from 1. "ask" takes a file's only page, and refuses a file that has several."""


class WhichPage(Unreadable):
    """The file has no such page, or has several and none was chosen."""

    def __init__(self, detail: str, pages: int) -> None:
        super().__init__(detail)
        # Pickling makes an exception again from its `args`.
        self.args, self.pages = (detail, pages), pages


def page_index(page: Page, pages: int) -> int:
    if page == "ask" and pages == 1:
        return 0
    if page == "ask" or not 1 <= page <= pages:
        detail = ngettext(
            "That file has only {count:,} page.", "That file has {count:,} pages. Choose one of them.", pages
        )
        raise WhichPage(detail, pages)
    return page - 1
