"""The folders of the GMs' journals. GMs share them, and each finds in one only the pages that they may read."""

from collections.abc import Mapping
from dataclasses import field
from typing import Annotated

from app.engine import Ref, Seat, Table
from app.features.folders.model import MEMBERS, Folder, FoldersAndPictures, folder_record
from app.features.journal import access
from app.features.journal.model import Page


@folder_record("page_folders")
class PageFolder(Folder):
    members: Annotated[Mapping[Annotated[str, Ref(Page, if_deleted="drop")], bool], MEMBERS] = field(
        default_factory=dict
    )


def _is_listed(table: Table, gm: Seat, page_id: str) -> bool:
    page = table.all(Page)[page_id]
    return page.readable_by(gm) and not page.binned


def _first_picture(table: Table, seat: Seat, page_id: str) -> str | None:
    page = access.readable(table, seat, page_id)
    return page.pictures.get(page.first_picture() or "")


PAGE_FOLDERS = FoldersAndPictures(
    "page",
    PageFolder,
    lambda table: {page.id: page.title for page in table.all(Page).values()},
    is_known_to=_is_listed,
    picture=_first_picture,
)
