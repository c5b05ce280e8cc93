"""The library as a GM sees it. Its pictures are fetched, and only their number is pushed."""

from typing import TypedDict

from app.engine import Panel, Table, View, ViewerRole
from app.features.picture_library.model import LibraryPicture


class PictureView(TypedDict):
    id: str
    name: str
    width: int
    height: int


def pictures_view(table: Table) -> list[PictureView]:
    """The newest first."""
    pictures = reversed(list(table.all(LibraryPicture).values()))
    return [{"id": p.id, "name": p.name, "width": p.width, "height": p.height} for p in pictures]


class LibraryView(TypedDict):
    picture_count: int | None


def library_view(table: Table, role: ViewerRole) -> LibraryView:
    return {"picture_count": len(table.all(LibraryPicture)) if role.gm else None}


PICTURE_LIBRARY = View(
    "picture_library",
    library_view,
    reads=[LibraryPicture],
    panels=[Panel("picture_library/panel.html", "picture_library", region="scenes", order=200)],
)
