"""The GM's sounds and what is playing, and what each seat hears. Only a GM is ever told a sound's name."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, TypedDict

from app.audio.recording import MEDIA_TYPES, Format
from app.engine import Campaign, Panel, Seat, SeatView, Table, View, ViewerRole
from app.engine.search import folded
from app.engine.views.declarations import Affected, Changes, Source
from app.features.folders.views import FolderView, folders_view
from app.features.journal.links import LinkKind, LinkTarget
from app.features.maps.model import Scene, ShownScene, Whereabouts, shown_scenes
from app.features.sounds.folders import SOUND_FOLDERS, SoundFolder
from app.features.sounds.model import Kind, Playback, SceneSound, Sound, sounds_of
from app.features.sounds.playing import heard_by, playbacks


class SoundView(TypedDict):
    id: str
    name: str
    kind: Kind
    level: int
    repeats: bool
    format: Format
    milliseconds: int
    size: int
    scenes: list[str]
    picture: str | None
    """The version of its picture."""


def all_sounds(table: Table) -> list[SoundView]:
    """By name."""
    scenes = defaultdict(list)
    for each in table.all(SceneSound).values():
        scenes[each.sound].append(each.scene)
    return [
        {
            "id": sound.id,
            "name": sound.name,
            "kind": sound.kind,
            "level": sound.level,
            "repeats": sound.repeats,
            "format": sound.format,
            "milliseconds": sound.milliseconds,
            "size": sound.size,
            "scenes": scenes[sound.id],
            "picture": sound.picture.version if sound.picture else None,
        }
        for sound in sorted(table.all(Sound).values(), key=lambda sound: folded(sound.name))
    ]


class SoundsView(TypedDict):
    id: str
    """The campaign's."""
    sounds: list[SoundView]
    sound_folders: list[FolderView]


def sounds_view(table: Table, role: ViewerRole) -> SoundsView:
    return library_view(table) if role.gm else {"id": table.campaign.id, "sounds": [], "sound_folders": []}


def library_view(table: Table) -> SoundsView:
    sounds = all_sounds(table)
    folders = folders_view(table, SOUND_FOLDERS, (sound["id"] for sound in sounds))
    return {"id": table.campaign.id, "sounds": sounds, "sound_folders": folders}


class PlaybackView(TypedDict):
    sound: str
    name: str
    kind: Kind
    level: int
    scenes: list[str]
    """The names of the scenes that it plays on. With none, everyone hears it."""


class SceneOnShow(TypedDict):
    id: str
    name: str
    silent: bool
    """Whether some of its music or ambience is not playing."""


class MixerView(TypedDict):
    playing: list[PlaybackView]
    sound_scenes: list[SceneOnShow]


def mixer_view(table: Table, role: ViewerRole) -> MixerView:
    if not role.gm or table.pause:
        return {"playing": [], "sound_scenes": []}
    places: dict[Sound, list[str | None]] = defaultdict(list)
    for playback, sound in playbacks(table):
        places[sound].append(playback.scene)
    scenes = shown_scenes(table)

    def is_silent(scene: Scene) -> bool:
        lasting = (sound for sound in sounds_of(table, scene.id) if sound.kind != "effect")
        return any({None, scene.id}.isdisjoint(places.get(sound, ())) for sound in lasting)

    return {
        "playing": [
            {
                "sound": sound.id,
                "name": sound.name,
                "kind": sound.kind,
                "level": sound.level,
                "scenes": [scene.name for scene in scenes if scene.id in where and None not in where],
            }
            for sound, where in places.items()
        ],
        "sound_scenes": [{"id": scene.id, "name": scene.name, "silent": is_silent(scene)} for scene in scenes],
    }


class HeardView(TypedDict):
    sound: str
    kind: Kind
    level: int
    starts: int
    ends: int
    milliseconds: int
    media_type: str
    size: int


class ListeningView(TypedDict):
    hearing: list[HeardView]


def listening_view(table: Table, seat: Seat) -> ListeningView:
    return {
        "hearing": [
            {
                "sound": sound.id,
                "kind": playback.kind,
                "level": sound.level,
                "starts": playback.starts,
                "ends": playback.ends,
                "milliseconds": sound.milliseconds,
                "media_type": MEDIA_TYPES[sound.format],
                "size": sound.size,
            }
            for playback, sound in heard_by(table, seat)
        ]
    }


def play_time(milliseconds: int) -> str:
    minutes, seconds = divmod(max(round(milliseconds / 1_000), 1), 60)
    return f"{minutes}:{seconds:02}"


def _link_targets(table: Table, seat: Seat) -> Iterator[LinkTarget]:
    for sound in table.all(Sound).values() if seat.gm else ():
        details = {"kind": sound.kind, "milliseconds": sound.milliseconds}
        yield LinkTarget(sound.id, sound.name, details | {"picture": sound.picture.version if sound.picture else None})


def _while_playing(before: Table, after: Table, changes: Changes[Any]) -> bool:
    return bool(after.all(Playback))


_WHO_HEARS: tuple[Source, ...] = (Sound, Scene, ShownScene, Whereabouts, Seat, "pause")
_ONLY_WHILE_PLAYING: dict[Source, Affected] = dict.fromkeys(_WHO_HEARS, _while_playing)

LINKS = LinkKind("sound", _link_targets, "sounds/link.html")
SOUNDS = View(
    "sounds",
    sounds_view,
    reads=[Sound, SceneSound, SoundFolder],
    reads_part_of={Campaign: lambda before, after, changes: False},
    panels=[Panel("sounds/panel.html", "sounds", region="sound")],
)
MIXER = View(
    "mixer",
    mixer_view,
    reads=[Playback, Sound, SceneSound, Scene, ShownScene, Whereabouts, "pause"],
    panels=[Panel("sounds/panel.html", "mixer", region="sound", order=200)],
)
LISTENING = SeatView(
    "listening",
    listening_view,
    reads=[Playback],
    reads_part_of=_ONLY_WHILE_PLAYING,
    panels=[Panel("sounds/listening.html", "listening", region="header", order=200)],
)
