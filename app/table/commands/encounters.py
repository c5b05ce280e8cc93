"""Starting and ending a fight, and who is in it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.rules import Card, Missing, Peril, Refusal, Stale, duration
from app.table import rounds
from app.table.access import playable, running
from app.table.action import Action
from app.table.commands.base import Command, Id
from app.table.commands.characters import delete
from app.table.commands.story import resolve_peril
from app.table.maps.seeing import lurks
from app.table.naming import show
from app.table.records import Encounter, Seat
from app.table.stage import Stage

MAX_COMBATANTS = 200


def _meet(action: Action, actor: Seat, members: tuple[str, ...]) -> None:
    if len(members) > MAX_COMBATANTS:
        raise Refusal(f"A fight can have at most {MAX_COMBATANTS} combatants.")
    fighting = action.table.encounter.members if action.table.encounter else ()
    for key in members:
        character = playable(action.table, actor, key)
        if character.exposure == "unmet" and key not in fighting and not lurks(action.table, key):
            show(action, character)


def enlist(action: Action, actor: Seat, characters: Iterable[str]) -> None:
    members = (*running(action.table).members, *characters)
    _meet(action, actor, members)
    action.put(replace(running(action.table), members=members))


class StartEncounter(Command):
    """Start a fight. Initiative is rolled at once; the order given is the GM's order."""

    gm_only = "start a fight"
    held_by_pause = True
    label = "Start of the fight"

    type: Literal["start_encounter"]
    characters: list[Id]
    surprised: list[Id] = Field([], description="Those who skip round 1.")
    saved: Id | None = Field(None, description="A saved encounter whose characters join as well.")

    def apply(self, action: Action, actor: Seat) -> None:
        table = action.table
        if table.encounter:
            raise Stale("A fight is already going on. End it first.")
        if self.saved and self.saved not in table.lineups:
            raise Missing("There is no such saved encounter.")
        saved = table.lineups[self.saved].members if self.saved else ()
        members = tuple(dict.fromkeys([*self.characters, *(key for key in saved if key in table.characters)]))
        if not members:
            raise Refusal("Pick at least one character for the fight.")
        _meet(action, actor, members)
        surprised = tuple(member for member in members if member in self.surprised)
        rounds.begin(action, Encounter(action.world.new_id(), members, surprised=surprised))


class AddCombatant(Command):
    """Bring someone into the fight. They act once this round: in their place, or last if it has passed."""

    gm_only = "add someone to a fight"
    held_by_pause = True
    label = "Arrival"

    type: Literal["add_combatant"]
    character: Id

    def apply(self, action: Action, actor: Seat) -> None:
        if self.character in running(action.table).members:
            raise Stale("That character is already in the fight.")
        enlist(action, actor, [self.character])


def member(action: Action, character: str) -> Encounter:
    encounter = running(action.table)
    if character not in encounter.members:
        raise Missing("That character is not in the fight.")
    return encounter


class RemoveCombatant(Command):
    """Take someone out of the fight. If it was their turn, the next one begins."""

    gm_only = "take someone out of a fight"
    label = "Departure"

    type: Literal["remove_combatant"]
    character: Id

    def apply(self, action: Action, actor: Seat) -> None:
        member(action, self.character)
        stage = Stage(action)
        action.table.system.referee.fight_ends(stage, stage.figure(action.table.characters[self.character]))
        stage.close()
        rounds.leave(action, self.character)


class SetSurprised(Command):
    """A surprised combatant skips round 1."""

    gm_only = "say who is surprised"
    held_by_pause = True
    label = "Surprise"

    type: Literal["set_surprised"]
    character: Id
    surprised: bool

    def apply(self, action: Action, actor: Seat) -> None:
        encounter = member(action, self.character)
        if encounter.round > 1:
            raise Stale("Surprise lasts only for round 1.")
        others = tuple(key for key in encounter.surprised if key != self.character)
        action.put(replace(encounter, surprised=(*others, self.character) if self.surprised else others))


class EndEncounter(Command):
    """End the fight and its conditions, and log how everyone came out of it."""

    gm_only = "end a fight"
    label = "End of the fight"

    type: Literal["end_encounter"]
    encounter: Id | None = Field(None, description="If given, the command is refused in any other fight.")
    peril: Peril | None = Field(None, description="Needed if anyone is dying or in shock.")
    clear: bool = Field(False, description="Delete the opponents who are down or dead.")

    def apply(self, action: Action, actor: Seat) -> None:
        encounter, referee = running(action.table), action.table.system.referee
        if self.encounter not in (None, encounter.id):
            raise Stale("That fight is already over.")
        members = [action.table.characters[key] for key in encounter.members]
        fallen = [c for c in members if self.clear and c.npc and not c.ally and c.sheet.health() == "Down"]
        stage = Stage(action)
        length = duration(encounter.round * referee.round_seconds)
        stage.say(
            f"The fight ended in round {encounter.round}" + (f", after {length}." if referee.round_seconds else ".")
        )
        resolve_peril(stage, [character for character in members if character not in fallen], self.peril)
        stage.pass_time(referee.round_seconds)
        for figure in map(stage.figure, members):
            referee.fight_ends(stage, figure)
            meters = ", ".join(f"{meter.label} {meter.value}/{meter.maximum}" for meter in figure.sheet.meters())
            tags = ", ".join(figure.sheet.tags())
            stage.tell(
                Card(figure.name, verdict=". ".join(filter(None, [meters, tags]))),
                figure,
                tags or figure.sheet.health(),
            )
        stage.close()
        action.drop(encounter)
        for character in fallen:
            delete(action, action.table.characters[character.id])
