"""The roster's folders. Only their names and sizes are sent as a whole, since each character names its own."""

from collections.abc import Mapping
from dataclasses import field
from typing import Annotated, TypedDict

from app.engine import Panel, Table, View, ViewerRole
from app.engine.views.declarations import Changes
from app.features.characters.model import Character, WeakCharacterId
from app.features.folders.model import MEMBERS, Folder, FoldersAndPictures, folder_record


@folder_record("character_folders")
class CharacterFolder(Folder):
    members: Annotated[Mapping[WeakCharacterId, bool], MEMBERS] = field(default_factory=dict)


CHARACTER_FOLDERS = FoldersAndPictures(
    "character", CharacterFolder, lambda table: {c.id: c.name for c in table.all(Character).values()}
)


class CountedFolder(TypedDict):
    id: str
    name: str
    count: int


class RosterFolders(TypedDict):
    character_folders: list[CountedFolder]


def roster_folders_view(table: Table, role: ViewerRole) -> RosterFolders:
    folders, ids = CHARACTER_FOLDERS.folders(table) if role.gm else [], table.all(Character).keys()
    return {"character_folders": [{"id": f.id, "name": f.name, "count": len(ids & f.members.keys())} for f in folders]}


def moved_characters(before: Table, after: Table, changes: Changes[CharacterFolder]) -> set[str]:
    """The ids of those that have entered or left a folder."""
    return {key for old, new in changes for key in set(old.members if old else ()) ^ set(new.members if new else ())}


def _came_or_went(before: Table, after: Table, changes: Changes[Character]) -> bool:
    return bool(after.all(CharacterFolder)) and any(old is None or new is None for old, new in changes)


ROSTER_FOLDERS = View(
    "character_folders",
    roster_folders_view,
    reads=[CharacterFolder],
    reads_part_of={Character: _came_or_went},
    panels=[Panel("characters/roster.html", "character_folders", region="roster")],
)
