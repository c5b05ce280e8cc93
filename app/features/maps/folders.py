"""The folders of the GM's list of scenes."""

from collections.abc import Mapping
from dataclasses import field
from typing import Annotated

from app.engine import Ref
from app.features.folders.model import MEMBERS, Folder, FoldersAndPictures, folder_record
from app.features.maps.model import Scene


@folder_record("scene_folders")
class SceneFolder(Folder):
    members: Annotated[Mapping[Annotated[str, Ref(Scene, if_deleted="drop")], bool], MEMBERS] = field(
        default_factory=dict
    )


SCENE_FOLDERS = FoldersAndPictures(
    "scene", SceneFolder, lambda table: {s.id: s.name for s in table.all(Scene).values()}
)
