"""Folders as a GM sees them. Never call these for a player: a folder's name can give the plot away."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypedDict

from app.engine import Seat, Table
from app.engine.search import has_terms, search_terms
from app.features.folders.model import Folder, FoldersAndPictures, by_name

MOST_CHOICES = 60


class FolderView(TypedDict):
    id: str
    name: str
    members: list[str]


def folders_view(table: Table, kind: FoldersAndPictures, rows: Iterable[str]) -> list[FolderView]:
    """The folders by name, each with those of these rows that it holds, in the order given."""
    views: list[FolderView] = []
    homes: dict[str, FolderView] = {}
    for folder in kind.folders(table):
        views.append({"id": folder.id, "name": folder.name, "members": []})
        homes |= dict.fromkeys(folder.members, views[-1])
    for key in rows if homes else ():
        if home := homes.get(kind.member(key)):
            home["members"].append(key)
    return views


def in_folders(
    rows: Iterable[Mapping[str, object]], folders: Sequence[FolderView]
) -> list[tuple[FolderView | None, list[Mapping[str, object]]]]:
    """For templates: each folder with its rows, and last None with the rest. Rows keep their order."""
    homes: dict[object, int] = {key: index for index, folder in enumerate(folders) for key in folder["members"]}
    groups: list[list[Mapping[str, object]]] = [[] for _group in range(len(folders) + 1)]
    for row in rows:
        groups[homes.get(row["id"], -1)].append(row)
    return list(zip([*folders, None], groups, strict=True))


class Choice(TypedDict):
    id: str
    name: str
    inside: bool
    elsewhere: str | None
    """The name of the other folder that has it."""


def choices_view(
    table: Table, gm: Seat, kind: FoldersAndPictures, folder: Folder, words: str
) -> tuple[list[Choice], int]:
    """The first rows that could be in a folder and have these words in their names, and how many more do."""
    terms = search_terms(words)
    found = [(key, name) for key, name in kind.names_for(table, gm).items() if not terms or has_terms(name, terms)]
    # By name alone, so that nothing moves under a finger as rows are put in.
    found.sort(key=lambda pair: by_name(pair[1]))
    choices: list[Choice] = []
    for key, name in found[:MOST_CHOICES]:
        home, inside = kind.folder_of(table, key), key in folder.members
        elsewhere = home.name if home and not inside else None
        choices.append({"id": key, "name": name, "inside": inside, "elsewhere": elsewhere})
    return choices, len(found) - len(choices)
