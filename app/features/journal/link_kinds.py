"""Links to characters and to scenes."""

from collections.abc import Iterator

from app.engine import Seat, Table
from app.features.characters.faces import face_view
from app.features.characters.model import Character
from app.features.journal.links import LinkKind, LinkTarget
from app.features.maps.model import Scene, shown_scene


def _characters(table: Table, seat: Seat) -> Iterator[LinkTarget]:
    for character in table.all(Character).values():
        if character.known_to(seat):
            details = {
                "npc": character.npc,
                "face": face_view(character),
                "can_open": not character.npc or character.playable_by(seat),
                "can_show": seat.gm and not character.shown and not table.campaign.archived,
            }
            yield LinkTarget(character.id, character.name, details)


def _scenes(table: Table, seat: Seat) -> Iterator[LinkTarget]:
    """A player knows only of the scene on their screen."""
    shown = shown_scene(table, seat)
    for scene in table.all(Scene).values() if seat.gm else filter(None, [shown]):
        can_show = seat.gm and scene is not shown and not table.campaign.archived
        yield LinkTarget(scene.id, scene.name, {"shown": scene is shown, "can_show": can_show})


CHARACTERS = LinkKind("character", _characters, "journal/links/character.html")
SCENES = LinkKind("scene", _scenes, "journal/links/scene.html")
