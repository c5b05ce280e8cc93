"""The folders and pictures of the GM's list of sounds."""

from collections.abc import Mapping
from dataclasses import field, replace
from typing import Annotated

from app.engine import Seat, Table, Transaction
from app.features.folders.model import MEMBERS, Folder, FoldersAndPictures, Picture, folder_record
from app.features.sounds.model import NO_SUCH_SOUND, Sound, SoundId
from app.rules import Missing


@folder_record("sound_folders")
class SoundFolder(Folder):
    members: Annotated[Mapping[SoundId, bool], MEMBERS] = field(default_factory=dict)


def _picture(table: Table, seat: Seat, sound_id: str) -> str | None:
    if not seat.gm:
        raise Missing(NO_SUCH_SOUND)
    picture = table.get(Sound, sound_id).picture
    return picture.file if picture else None


def _set_picture(tx: Transaction, gm: Seat, sound_id: str, picture: Picture | None) -> None:
    tx.put(replace(tx.table.get(Sound, sound_id), picture=picture))


SOUND_FOLDERS = FoldersAndPictures(
    "sound",
    SoundFolder,
    lambda table: {sound.id: sound.name for sound in table.all(Sound).values()},
    picture=_picture,
    set_picture=_set_picture,
)
