"""A folder, and what a feature declares to give one of its lists folders and pictures."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, TypeVar

from pydantic import Field

from app.engine import FileId, Key, Listed, Name, Seat, Table, Transaction, record
from app.engine.search import folded
from app.rules import Missing, _

MAX_FOLDERS, MAX_MEMBERS = 100, 5_000
_MAX_DELETED = 500

KindName = Literal["character", "scene", "page", "item", "sound"]
F = TypeVar("F", bound="Folder")

GM_ONLY = _("Only the GM can use folders.")
NO_SUCH_FOLDER = _("There is no such folder. It may have been removed.")
MEMBERS = Field(max_length=MAX_MEMBERS, title=_("A folder"))


@dataclass(frozen=True, slots=True)
class Folder(Listed):
    """Each list has a subclass, whose `members` say what kind of record they refer to. Only GMs know of folders."""

    name: Name
    members: Mapping[str, bool] = field(default_factory=dict)
    """A set, as a mapping so that an undo step holds only the ids that it moved.

    A deleted member stays in it, and so is back in its folder if the deletion is undone.
    """


def folder_record(table: str) -> Callable[[type[F]], type[F]]:
    """`@record` for a subclass of `Folder`."""
    return record(
        table=table,
        limit=MAX_FOLDERS,
        missing=NO_SUCH_FOLDER,
        too_many=lambda limit: _("A list can have at most {limit} folders. Remove one first.", limit=limit),
    )


@dataclass(frozen=True, slots=True)
class Picture:
    """One that the GM has given to an item or a sound."""

    file: FileId | None
    """None for an icon."""
    version: Key
    """What viewers get: `icon-NAME`, or a digest. The file's id would tell them where else the picture is used."""


@dataclass(frozen=True)
class FoldersAndPictures:
    """List one in `Feature.extensions`."""

    name: KindName
    record: type[Folder]
    names: Callable[[Table], Mapping[str, str]]
    """The name of all that can be in such a folder, by member id."""
    is_known_to: Callable[[Table, Seat, str], bool] = lambda table, gm, member: True
    member: Callable[[str], str] = lambda row_id: row_id
    """Turns the id of a row of the list into its member id."""
    picture: Callable[[Table, Seat, str], str | None] = lambda table, seat, row_id: None
    """The file that a row's thumbnail is made from. To a seat that may not see the row, it must say `Missing`."""
    set_picture: Callable[[Transaction, Seat, str, Picture | None], None] | None = None

    def folders(self, table: Table) -> list[Folder]:
        return sorted(table.all(self.record).values(), key=lambda folder: by_name(folder.name))

    def folder_of(self, table: Table, row_id: str) -> Folder | None:
        member = self.member(row_id)
        return next((folder for folder in table.all(self.record).values() if member in folder.members), None)

    def names_for(self, table: Table, gm: Seat) -> dict[str, str]:
        return {key: name for key, name in self.names(table).items() if self.is_known_to(table, gm, key)}

    def move(self, tx: Transaction, members: Collection[str], to: Folder | None) -> None:
        """Take them out of their folders, and put them in this one."""
        moved = dict.fromkeys(members, True)
        for folder in tx.table.all(self.record).values():
            if to and folder.id == to.id:
                tx.put(replace(folder, members=self._pruned(tx.table, folder) | moved))
            elif not moved.keys().isdisjoint(folder.members):
                tx.put(replace(folder, members={key: True for key in folder.members if key not in moved}))

    def put_beside(self, tx: Transaction, originals: Iterable[str], copies: Collection[str]) -> None:
        """Put copies in the folder of the first of these originals that has one, if there is room."""
        if not tx.table.all(self.record):
            return
        folder = next(filter(None, (self.folder_of(tx.table, key) for key in originals)), None)
        if folder and len(folder.members) + len(copies) <= MAX_MEMBERS:
            self.move(tx, copies, folder)

    def _pruned(self, table: Table, folder: Folder) -> dict[str, bool]:
        """Its members, less the oldest of those that are deleted, or years of slain copies would fill it."""
        if len(folder.members) <= _MAX_DELETED:
            return dict(folder.members)
        present = self.names(table)
        forgotten = set([key for key in folder.members if key not in present][:-_MAX_DELETED])
        return {key: True for key in folder.members if key not in forgotten}


def by_name(name: str) -> str:
    """A sort key that puts Act 2 before Act 10, and Église before Forêt."""
    return re.sub(r"\d+", lambda number: number[0].zfill(12), folded(name))


def kind_named(table: Table, name: KindName) -> FoldersAndPictures:
    return next(kind for kind in table.features.extensions(FoldersAndPictures) if kind.name == name)


def find_folder(table: Table, folder_id: str) -> tuple[FoldersAndPictures, Folder]:
    for kind in table.features.extensions(FoldersAndPictures):
        if folder := table.find(kind.record, folder_id):
            return kind, folder
    raise Missing(NO_SUCH_FOLDER)
