"""A sound, the scenes that play it, and a playing of it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from app.audio.recording import Format, Recording
from app.engine import FileId, Int64, Listed, Name, Ref, Table, record
from app.features.folders.model import Picture
from app.features.maps.model import Scene, SceneId
from app.rules import Refusal, _

MAX_SOUNDS, MAX_SCENE_SOUNDS = 300, 2_000
# Each holds one of the six connections that a browser opens to a server, and the map needs some too.
MAX_AMBIENCES = MAX_EFFECTS = 3
FULL_LEVEL = 100

Kind = Literal["music", "ambience", "effect"]
Level = Annotated[int, Field(ge=0, le=FULL_LEVEL, title=_("The level"))]
NO_SUCH_SOUND = _("There is no such sound.")


@record(
    table="sounds",
    limit=MAX_SOUNDS,
    missing=NO_SUCH_SOUND,
    too_many=lambda limit: _("A campaign can have at most {limit:,} sounds. Delete one first.", limit=limit),
)
class Sound(Listed):
    name: Name
    file: FileId
    format: Format
    milliseconds: int
    size: int
    kind: Kind
    level: Level = 80
    repeats: bool = True
    """For music. Ambience always repeats, and an effect never."""
    picture: Picture | None = None

    @property
    def loops(self) -> bool:
        return self.kind == "ambience" or (self.kind == "music" and self.repeats)


SoundId = Annotated[str, Ref(Sound, if_deleted="drop")]


@record(
    table="scene_sounds",
    limit=MAX_SCENE_SOUNDS,
    too_many=lambda limit: _("Sounds can be given to scenes at most {limit:,} times in all.", limit=limit),
)
class SceneSound(Listed):
    """A sound that starts when a scene is shown."""

    scene: SceneId
    sound: SoundId


# Outside undo, which could otherwise bring back a sound that the X-Card had stopped.
@record(
    table="playbacks",
    limit=500,
    too_many=lambda limit: _("At most {limit:,} sounds can play at once. Stop some first.", limit=limit),
    undoable=False,
    exported=False,
)
class Playback(Listed):
    sound: SoundId
    kind: Kind
    starts: Int64
    """In milliseconds since 1970, as is `ends`. A sound that loops starts over until it ends."""
    ends: Int64
    scene: Annotated[str, Ref(Scene, if_deleted="drop")] | None = None
    """Only those who have this scene on their screens hear it. With none, everyone does."""


def sounds_of(table: Table, scene_id: str) -> list[Sound]:
    keys = dict.fromkeys(each.sound for each in table.all(SceneSound).values() if each.scene == scene_id)
    return [sound for key in keys if (sound := table.find(Sound, key))]


def with_recordings(table: Table, recordings: Mapping[str, Recording]) -> Table:
    """An import believes a sound's file, and not what its record says of it."""
    for sound in table.all(Sound).values():
        if sound.file not in recordings:
            raise Refusal(_("the file of the sound “{name}” is a picture.", name=sound.name))
        table = table.with_record(replace(sound, **recordings[sound.file]._asdict()))
    return table
