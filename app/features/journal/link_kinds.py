"""Links to characters and to scenes."""

from collections.abc import Iterator

from app.engine import Seat, Table
from app.engine.search import NameSearch
from app.features.characters.faces import face_view
from app.features.characters.model import Character
from app.features.journal.links import LinkKind, LinkTarget, best_of
from app.features.maps.model import Scene, shown_scene


def _character(table: Table, seat: Seat, character: Character) -> LinkTarget:
    details = {
        "npc": character.npc,
        "face": face_view(character),
        "can_open": not character.npc or character.playable_by(seat),
        "can_show": seat.gm and not character.shown and not table.campaign.archived,
    }
    return LinkTarget(character.id, character.name, details)


def _characters(table: Table, seat: Seat) -> Iterator[LinkTarget]:
    return (_character(table, seat, c) for c in table.all(Character).values() if c.known_to(seat))


def _found_characters(table: Table, seat: Seat, search: NameSearch) -> list[LinkTarget]:
    """Among equals the seat's own come first, and then the other heroes."""
    known = (c for c in table.all(Character).values() if c.known_to(seat))
    ordered = sorted(known, key=lambda c: (not c.played_by(seat), c.npc))
    return [_character(table, seat, character) for character in search.best((c.name, c.id, c) for c in ordered)]


def _scenes(table: Table, seat: Seat) -> Iterator[LinkTarget]:
    """A player knows only of the scene on their screen."""
    shown = shown_scene(table, seat)
    for scene in table.all(Scene).values() if seat.gm else filter(None, [shown]):
        can_show = seat.gm and scene is not shown and not table.campaign.archived
        yield LinkTarget(scene.id, scene.name, {"shown": scene is shown, "can_show": can_show})


def _found_scenes(table: Table, seat: Seat, search: NameSearch) -> Iterator[LinkTarget]:
    """Only a GM can fetch a scene's thumbnail."""
    for target in best_of(reversed([*_scenes(table, seat)]), search):
        picture = table.all(Scene)[target.id].picture if seat.gm else None
        yield target._replace(details={**target.details, "picture": picture})


CHARACTERS = LinkKind("character", _characters, "journal/links/character.html", _found_characters)
SCENES = LinkKind("scene", _scenes, "journal/links/scene.html", _found_scenes)
