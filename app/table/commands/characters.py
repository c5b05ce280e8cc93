"""Making characters, and saying who plays them."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.rules import Forbidden, Line, Missing, Refusal, Sheet
from app.table import rounds
from app.table.action import Action
from app.table.commands.base import Command, Id, playable, seated
from app.table.records import Character, Exposure, Seat
from app.table.state import next_position


class AddCharacter(Command):
    """A player's is a player character, the GM's a non-player one. The answer has `character_id`."""

    type: Literal["add_character"]
    name: Line
    hidden: bool = Field(False, description="GM only. Stays unseen by players even in a fight.")
    example: Id | None = Field(None, description="The name of a ready character to copy the sheet from.")

    def apply(self, action: Action, actor: Seat) -> None:
        table, limits = action.table, action.world.limits
        if self.hidden and not actor.gm:
            raise Forbidden("Only the GM can hide a character.")
        if len(table.characters) >= limits.max_characters:
            raise Refusal(f"This campaign has its limit of {limits.max_characters:,} characters.")
        character = Character(
            id=action.world.new_id(),
            position=next_position(table.characters),
            name=limits.name(self.name),
            sheet=self._sheet(action),
            npc=actor.gm,
            exposure="hidden" if self.hidden else "unmet" if actor.gm else "shown",
            owner_id=None if actor.gm else actor.id,
        )
        action.put(character)
        action.answer["character_id"] = character.id

    def _sheet(self, action: Action) -> Sheet:
        system = action.table.system
        if self.example is None:
            return system.sheet()
        if self.example not in system.examples:
            raise Missing(f"The ready characters are: {', '.join(system.examples)}.")
        return system.examples[self.example].sheet


class DeleteCharacter(Command):
    """Delete a character for good. For its owner or the GM."""

    type: Literal["delete_character"]
    character: Id

    def apply(self, action: Action, actor: Seat) -> None:
        character = playable(action, actor, self.character)
        if not actor.gm and character.owner_id != actor.id:
            raise Forbidden(f"{character.name} is only lent to you.")
        rounds.leave(action, character.id)
        action.drop(character)
        action.notice(f"{actor.name} deleted {character.name}.", "gm" if character.npc else "public")


class GiveCharacter(Command):
    """Make a character a seat's player character, or with no seat a non-player character."""

    gm_only = "give a character away"

    type: Literal["give_character"]
    character: Id
    seat: Id | None

    def apply(self, action: Action, actor: Seat) -> None:
        character = playable(action, actor, self.character)
        if self.seat is None:
            action.put(replace(character, npc=True, owner_id=None, borrower_id=None))
            return
        seat = seated(action, self.seat)
        action.put(replace(character, npc=False, owner_id=seat.id, borrower_id=None, exposure="shown"))
        action.notice(f"{seat.name} now plays {character.name}.")
        rounds.settle(action)


class LendCharacter(Command):
    """Let another seat play a character as well, or with no seat end the loan."""

    gm_only = "lend a character"

    type: Literal["lend_character"]
    character: Id
    seat: Id | None

    def apply(self, action: Action, actor: Seat) -> None:
        character = playable(action, actor, self.character)
        action.put(replace(character, borrower_id=self.seat and seated(action, self.seat).id))


class SetAway(Command):
    """An away character takes no turns, so that nothing waits for it."""

    gm_only = "mark a character away"

    type: Literal["set_away"]
    character: Id
    away: bool

    def apply(self, action: Action, actor: Seat) -> None:
        action.put(replace(playable(action, actor, self.character), away=self.away))
        rounds.settle(action)


class SetExposure(Command):
    """Show a non-player character to the players, leave it unmet until a fight, or hide it even there."""

    gm_only = "show or hide a character"

    type: Literal["set_exposure"]
    character: Id
    exposure: Exposure

    def apply(self, action: Action, actor: Seat) -> None:
        character = playable(action, actor, self.character)
        if not character.npc:
            raise Refusal(f"{character.name} is a player character, and those are always shown.")
        action.put(replace(character, exposure=self.exposure))
        rounds.settle(action)
