"""A picture in the library."""

from typing import Annotated

from pydantic import Field

from app.engine import FileId, Key, Listed, Name, Table, record
from app.rules import _

MAX_PICTURES = 500

Pixels = Annotated[int, Field(ge=1, le=4_096)]


@record(
    table="library_pictures",
    limit=MAX_PICTURES,
    missing=_("There is no such picture in the library."),
    too_many=lambda limit: _("The picture library can hold {limit:,} pictures. Remove one first.", limit=limit),
)
class LibraryPicture(Listed):
    """Whatever is made from it refers to its files, and so outlasts it."""

    name: Name
    picture: FileId
    portrait: FileId
    """The picture cut square."""
    width: Pixels
    height: Pixels
    digest: Key
    """Of the picture's bytes, so that one which is sent twice is kept once."""


def with_digest(table: Table, digest: str) -> LibraryPicture | None:
    return next((picture for picture in table.all(LibraryPicture).values() if picture.digest == digest), None)
