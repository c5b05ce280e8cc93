"""Finding the character that a command names. One that is secret from the actor is reported as missing."""

from app.engine import Seat, Table
from app.features.characters.model import Character
from app.i18n import _
from app.rules import Forbidden, Missing


def known(table: Table, actor: Seat, character_id: str) -> Character:
    character = table.all(Character).get(character_id)
    if character and character.known_to(actor):
        return character
    raise Missing(_("There is no such character at this table."))


def playable(table: Table, actor: Seat, character_id: str) -> Character:
    """A character that the actor may act for."""
    character = known(table, actor, character_id)
    if not character.playable_by(actor):
        raise Forbidden(_("{name} is not your character.", name=character.name))
    return character
