"""Starting and ending a fight, and who is in it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.rules import Card, Missing, Refusal, Stale, duration
from app.table import rounds, saved_encounters
from app.table.access import playable, running
from app.table.action import Action
from app.table.commands.base import Command, Id
from app.table.commands.characters import delete, make_room
from app.table.commands.peril import PerilChoices
from app.table.maps.seeing import lurks
from app.table.naming import show
from app.table.records import Encounter, Seat
from app.table.stage import Stage

MAX_COMBATANTS = 200


def _meet(action: Action, actor: Seat, members: tuple[str, ...]) -> None:
    if len(members) > MAX_COMBATANTS:
        raise Refusal(f"A fight can have at most {MAX_COMBATANTS} combatants.")
    fighting = action.table.encounter.members if action.table.encounter else ()
    arrivals = [playable(action.table, actor, key).id for key in members if key not in fighting]
    saved_encounters.mark_fought(action, set(members))
    for key in arrivals:
        # Showing one can renumber another, so each is read afresh.
        character = action.table.characters[key]
        if character.exposure == "unmet" and not lurks(action.table, key):
            show(action, character)


def enlist(action: Action, actor: Seat, characters: Iterable[str]) -> None:
    members = (*running(action.table).members, *characters)
    _meet(action, actor, members)
    action.put(replace(running(action.table), members=members))


def _restored(action: Action, saved_id: str) -> list[str]:
    """The members of a saved encounter, with its opponents put back as they were saved."""
    saved = action.table.lineups.get(saved_id)
    if saved is None:
        raise Missing("There is no such saved encounter.")
    if deleted := saved_encounters.deleted(action.table, saved):
        make_room(action, len(deleted))
    saved_encounters.restore(action, saved)
    return [key for key in saved.members if key in action.table.characters]


class StartEncounter(Command):
    """Start a fight. Initiative is rolled at once; the order given is the GM's order."""

    gm_only = "start a fight"
    held_by_pause = True
    label = "Start of the fight"

    type: Literal["start_encounter"]
    characters: list[Id] | None = Field(None, description="Left out with `saved`: every hero who is not away.")
    surprised: list[Id] = Field([], description="Those who skip round 1.")
    saved: Id | None = Field(None, description="A saved encounter whose characters join as well.")

    def apply(self, action: Action, actor: Seat) -> None:
        if action.table.encounter:
            raise Stale("A fight is already going on. End it first.")
        named = self.characters or []
        if self.saved and self.characters is None:
            named = [hero.id for hero in action.table.characters.values() if not hero.npc and hero.in_play]
        members = tuple(dict.fromkeys([*named, *(_restored(action, self.saved) if self.saved else ())]))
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
        figure = stage.figure(action.table.characters[self.character])
        action.table.system.referee.fight_ends(stage, figure)
        stage.roll_owed(figure)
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


class EndEncounter(Command, PerilChoices):
    """End the fight and its conditions, and log how everyone came out of it."""

    gm_only = "end a fight"
    label = "End of the fight"

    type: Literal["end_encounter"]
    encounter: Id | None = Field(None, description="If given, the command is refused in any other fight.")
    clear: bool = Field(False, description="Delete the opponents who are down or dead.")

    def apply(self, action: Action, actor: Seat) -> None:
        encounter, referee = running(action.table), action.table.system.referee
        if self.encounter not in (None, encounter.id):
            raise Stale("That fight is already over.")
        members = [action.table.characters[key] for key in encounter.members]
        fallen = [c for c in members if self.clear and c.is_opponent and c.sheet.health() == "Down"]
        stage = Stage(action)
        length = duration(encounter.round * referee.round_seconds)
        stage.say(
            f"The fight ended in round {encounter.round}" + (f", after {length}." if referee.round_seconds else ".")
        )
        # First, so that no save is rolled against a condition that ends here anyway.
        for figure in map(stage.figure, members):
            referee.fight_ends(stage, figure)
        self.resolve_peril(stage, [character for character in members if character not in fallen])
        stage.pass_time(referee.round_seconds)
        for figure in map(stage.figure, members):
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
