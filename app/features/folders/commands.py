"""Making, renaming and removing folders, and moving rows between them."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from app.engine import Command, Seat, Table, Transaction, slow_work
from app.features.folders.model import (
    GM_ONLY,
    MAX_MEMBERS,
    Folder,
    FoldersAndPictures,
    KindName,
    find_folder,
    kind_named,
)
from app.rules import Id, Line, Missing, Refusal, _

WhichList = Annotated[KindName, Field(title=_("The list"))]


def _require_free_name(table: Table, kind: FoldersAndPictures, folder: Folder) -> None:
    others = (other for other in table.all(kind.record).values() if other.id != folder.id)
    if any(other.name.casefold() == folder.name.casefold() for other in others):
        raise Refusal(_("This list has a folder called “{name}” already.", name=folder.name), field="name")


class AddFolder(Command):
    """Make an empty folder in one of the GM's lists. The answer has `folder_id`."""

    gm_only = GM_ONLY
    label = _("New folder")
    type: Literal["add_folder"]
    kind: WhichList
    name: Line

    def apply(self, tx: Transaction, actor: Seat) -> None:
        kind = kind_named(tx.table, self.kind)
        _require_free_name(tx.table, kind, folder := kind.record(*tx.id_and_position(), self.name))
        tx.put(folder)
        tx.answer["folder_id"] = folder.id


class RenameFolder(Command):
    """Rename a folder."""

    gm_only = GM_ONLY
    label = _("New name for a folder")
    type: Literal["rename_folder"]
    folder: Id
    name: Line

    def apply(self, tx: Transaction, actor: Seat) -> None:
        kind, folder = find_folder(tx.table, self.folder)
        _require_free_name(tx.table, kind, folder := replace(folder, name=self.name))
        tx.put(folder)


class RemoveFolder(Command):
    """Remove a folder. What was in it stays in the list."""

    gm_only = GM_ONLY
    label = _("Removal of a folder")
    type: Literal["remove_folder"]
    folder: Id

    def apply(self, tx: Transaction, actor: Seat) -> None:
        tx.drop(find_folder(tx.table, self.folder)[1])


class MoveToFolder(Command):
    """Put rows of one list in a folder, or with no folder take them out of theirs."""

    gm_only = GM_ONLY
    label = _("Change of folder")
    type: Literal["move_to_folder"]
    kind: WhichList
    members: list[Id] = Field(min_length=1, max_length=1_000, title=_("The rows to move"))
    folder: Id | None

    def apply(self, tx: Transaction, actor: Seat) -> None:
        # It reads the whole list, and a campaign can have 100,000 items.
        slow_work()
        kind = kind_named(tx.table, self.kind)
        folder = None if self.folder is None else tx.table.get(kind.record, self.folder)
        members, names = dict.fromkeys(map(kind.member, self.members)), kind.names(tx.table)
        if not all(key in names and kind.is_known_to(tx.table, actor, key) for key in members):
            raise Missing(_("That is not at this table. It may have been deleted."))
        if folder and len(members.keys() | folder.members.keys()) > MAX_MEMBERS:
            raise Refusal(_("A folder can hold at most {limit:,} things.", limit=MAX_MEMBERS))
        kind.move(tx, members, folder)
