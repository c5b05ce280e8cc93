"""Making characters, and saying who plays them and who knows of them."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.rules import Forbidden, Line, Missing, Prose, Refusal, Sheet, Stale
from app.table import rounds
from app.table.access import playable, require_play, seated
from app.table.action import Action
from app.table.commands.base import Command, Id
from app.table.naming import expose, show
from app.table.records import Character, Exposure, Note, Seat


def make_room(action: Action, count: int) -> None:
    limit = action.world.limits.max_characters
    if len(action.table.characters) + count > limit:
        raise Refusal(f"A campaign has a limit of {limit:,} characters.")


def with_stat(sheet: Sheet, stat: str) -> Sheet:
    if sheet.extra_stats is None or stat.casefold() in map(str.casefold, sheet.stats):
        return sheet
    return sheet.extended(sheet.extra_stats, stat)


class AddCharacter(Command):
    """A player's is a player character, the GM's a non-player one. The answer has `character_id`."""

    label = "New character"

    type: Literal["add_character"]
    name: Line
    hidden: bool = Field(False, description="GM only. Stays unseen by players even in a fight.")
    example: Id | None = Field(None, description="The name of a ready character to copy the sheet from.")

    def apply(self, action: Action, actor: Seat) -> None:
        if self.hidden and not actor.gm:
            raise Forbidden("Only the GM can hide a character.")
        make_room(action, 1)
        name, sheet = action.world.limits.name(self.name), self._sheet(action)
        if actor.gm:
            character = Character(*action.stamp(), name, sheet, True, "hidden" if self.hidden else "unmet")
        else:
            for stat in (stat for stat, granted in action.table.campaign.stats.items() if granted):
                sheet = with_stat(sheet, stat)
            character = Character(*action.stamp(), name, sheet, False, "shown", actor.id)
        action.put(character)
        action.answer["character_id"] = character.id

    def _sheet(self, action: Action) -> Sheet:
        system = action.table.system
        if self.example is None:
            return system.sheet()
        if self.example not in system.examples:
            raise Missing(f"The ready characters are: {', '.join(system.examples)}.")
        return system.examples[self.example].sheet


def delete(action: Action, character: Character) -> None:
    rounds.leave(action, character.id)
    for ask in action.table.asks.values():
        if ask.character == character.id:
            action.drop(ask)
    action.drop(character)


class DeleteCharacter(Command):
    """Delete a character. For its owner or the GM."""

    label = "Deletion"

    type: Literal["delete_character"]
    character: Id

    def apply(self, action: Action, actor: Seat) -> None:
        character = playable(action.table, actor, self.character)
        if not actor.gm:
            require_play(action.table)
        if not actor.gm and character.owner_id != actor.id:
            raise Forbidden(f"{character.name} is only lent to you.")
        delete(action, character)
        action.notice(f"{actor.name} deleted {character.name}.", "gm" if character.npc else "public")


class GiveCharacter(Command):
    """Make a character a seat's player character, or with no seat a non-player character."""

    gm_only = "give a character away"
    label = "Change of player"

    type: Literal["give_character"]
    character: Id
    seat: Id | None

    def apply(self, action: Action, actor: Seat) -> None:
        character = playable(action.table, actor, self.character)
        if self.seat is None:
            action.put(replace(character, npc=True, owner_id=None, borrower_id=None))
            return
        seat = seated(action.table, self.seat)
        show(action, replace(character, npc=False, owner_id=seat.id, borrower_id=None))
        action.notice(f"{seat.name} now plays {action.table.characters[character.id].name}.")


class LendCharacter(Command):
    """Let another seat play a character as well, or with no seat end the loan."""

    gm_only = "lend a character"
    label = "Loan"

    type: Literal["lend_character"]
    character: Id
    seat: Id | None

    def apply(self, action: Action, actor: Seat) -> None:
        character = playable(action.table, actor, self.character)
        action.put(replace(character, borrower_id=self.seat and seated(action.table, self.seat).id))


class SetAway(Command):
    """An away character takes no turns, so that nothing waits for it."""

    gm_only = "mark a character away"
    label = "Away or back"

    type: Literal["set_away"]
    character: Id
    away: bool

    def apply(self, action: Action, actor: Seat) -> None:
        action.put(replace(playable(action.table, actor, self.character), away=self.away))


class SetExposure(Command):
    """Show a non-player character to the players, leave it unmet until a fight, or hide it even there."""

    gm_only = "show or hide a character"
    label = "Showing or hiding"

    type: Literal["set_exposure"]
    character: Id
    exposure: Exposure

    def apply(self, action: Action, actor: Seat) -> None:
        character = playable(action.table, actor, self.character)
        if not character.npc:
            raise Refusal(f"{character.name} is a player character, and those are always shown.")
        expose(action, character, self.exposure)


class SetSide(Command):
    """Put a non-player character on the players' side, or show them its hit points as numbers."""

    gm_only = "say whose side a character is on"
    label = "Change of side"

    type: Literal["set_side"]
    character: Id
    ally: bool | None = None
    numbers_shown: bool | None = None

    def apply(self, action: Action, actor: Seat) -> None:
        given = self.model_dump(include={"ally", "numbers_shown"}, exclude_none=True)
        action.put(replace(playable(action.table, actor, self.character), **given))


class SetPortrait(Command):
    """Use a picture that was uploaded for this character, or with none take the portrait off."""

    label = "Portrait"

    type: Literal["set_portrait"]
    character: Id
    picture: Id | None = Field(pattern=r"^\w+$")

    def apply(self, action: Action, actor: Seat) -> None:
        action.put(replace(playable(action.table, actor, self.character), portrait=self.picture))


class SetNote(Command):
    """The GMs' private note on a character. It is outside undo."""

    gm_only = "keep private notes on a character"

    type: Literal["set_note"]
    character: Id
    value: Prose
    was: Prose | None = Field(None, description="If given, it is refused when the note says something else.")

    def apply(self, action: Action, actor: Seat) -> None:
        key = Note.key(playable(action.table, actor, self.character).id)
        note = action.table.notes.get(key) or Note(key, action.stamp()[1], "")
        if self.was not in (None, note.text) and self.value != note.text:
            raise Stale("Someone else changed this while you were editing it.")
        action.put(replace(note, text=action.world.limits.note(self.value)))
