"""Heroes that the GM has made ready, for whoever joins to take."""

from dataclasses import replace
from typing import Literal

from app.rules import Stale
from app.table.access import known, playable
from app.table.action import Action
from app.table.commands.base import Command, Id
from app.table.naming import show
from app.table.records import Seat


class OfferCharacter(Command):
    """Make a character a hero with no player, which any player can take."""

    gm_only = "offer a character"
    label = "Offer"

    type: Literal["offer_character"]
    character: Id

    def apply(self, action: Action, actor: Seat) -> None:
        character = playable(action.table, actor, self.character)
        show(action, replace(character, npc=False, owner_id=None, borrower_id=None, away=False))


class TakeCharacter(Command):
    """Become the player of a hero who has none and is not away."""

    label = "Change of player"

    type: Literal["take_character"]
    character: Id

    def apply(self, action: Action, actor: Seat) -> None:
        character = known(action.table, actor, self.character)
        if character.npc or character.away or character.owner_id or character.borrower_id:
            raise Stale(f"{character.name} is not free to take. Ask the GM.")
        action.put(replace(character, owner_id=actor.id))
        action.notice(f"{actor.name} now plays {character.name}.")
