"""What the message box looks up: the characters that a seat can speak as, and the names that it can whisper to."""

import heapq
from collections.abc import Callable, Iterable
from typing import TypedDict, TypeVar

from app.engine import Seat, Table
from app.engine.search import folded
from app.features.characters.faces import FaceView, face_view
from app.features.characters.model import Character
from app.features.chat.listeners import GMS, characters, people
from app.features.chat.names import known_characters
from app.rules import Sheet

T = TypeVar("T")
MAX_FOUND = 20


class SpeakerView(FaceView):
    id: str
    named: bool
    """Whether every player would be told the name."""
    stats: list[str]
    """The names that can follow `@` in a roll."""
    stat_labels: list[str]
    """The same in the reader's language, which a roll takes as well."""


class SpeakersView(TypedDict):
    speakers: list[SpeakerView]


class ListenerView(TypedDict):
    name: str
    player: str | None
    """For a character that somebody plays, that person's name."""


class ListenersView(TypedDict):
    listeners: list[ListenerView]


def speakers_view(table: Table, seat: Seat, typed: str = "", character_id: str = "") -> SpeakersView:
    """A GM gets the non-player characters before other people's heroes, and the newest first."""
    own = [each for each in known_characters(table, seat) if each.playable_by(seat) and character_id in ("", each.id)]
    own.sort(key=lambda each: (not each.played_by(seat), not each.npc, -each.position if each.npc else 0))
    return {"speakers": [_speaker_view(each) for each in _best(own, lambda each: each.name, typed)]}


def _speaker_view(character: Character) -> SpeakerView:
    names = _value_names(character.sheet)
    return {
        "id": character.id,
        **face_view(character),
        "named": character.shown,
        "stats": names,
        "stat_labels": [character.sheet.game_terms.label(name) for name in names],
    }


def _value_names(sheet: Sheet) -> list[str]:
    """A roll also takes a meter by its id, which is not worth offering beside its label."""
    ids = {meter.id for meter in sheet.meters() if meter.id != meter.label} - sheet.stats.keys()
    return [name for name in sheet.named_values() if name not in ids]


def listeners_view(table: Table, seat: Seat, typed: str = "") -> ListenersView:
    others = [
        (name, listener) for name, listener in people(table) + characters(table, seat) if listener.seat != seat.id
    ]
    found: dict[str, ListenerView] = {GMS: {"name": GMS, "player": None}}
    for name, listener in sorted(others, key=lambda pair: pair[1].seat == GMS):
        player = table.seats.get(listener.seat) if listener.character else None
        if not (seat.gm and listener.seat == GMS):
            found.setdefault(name, {"name": name, "player": player.name if player else None})
    return {"listeners": _best(found.values(), lambda each: each["name"], typed)}


def _best(things: Iterable[T], name_of: Callable[[T], str], typed: str) -> list[T]:
    """Those whose names have the typed text, with the ones that start with it first."""
    sought = folded(typed)
    places = ((folded(name_of(thing)).find(sought), thing) for thing in things)
    found = heapq.nsmallest(MAX_FOUND, (pair for pair in places if pair[0] >= 0), key=lambda pair: pair[0] > 0)
    return [thing for _, thing in found]
