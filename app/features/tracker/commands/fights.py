"""Starting and ending a fight, and who is in it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.engine import Command, Seat, Table, Transaction
from app.features.characters.model import Character, playable
from app.features.encounters.model import MAX_COMBATANTS, Encounter, leave, running
from app.features.maps.meeting import meet_in_fight
from app.features.maps.model import Scene
from app.features.maps.nearby import party_near
from app.features.rolls.context import RulesContext
from app.features.tracker import rounds, saved_encounters
from app.features.tracker.model import SavedEncounter
from app.features.tracker.peril import PerilChoices
from app.rules import Card, Event, Id, Missing, Refusal, Sheet, Stale, _, duration, join

ENDED = Event("fight.ended", "The fight ended in round {round}.")
ENDED_AFTER = Event("fight.ended.timed", "The fight ended in round {round}, after {duration}.")
METERS = Event("fight.summary", "{meters}")
METERS_AND_STATE = Event("fight.summary.state", "{meters}. {state}")


def _prepare_members(tx: Transaction, actor: Seat, members: tuple[str, ...]) -> None:
    """Check a fight's new list of members, and let the players meet the unmet ones."""
    if len(members) > MAX_COMBATANTS:
        raise Refusal(_("A fight can have at most {limit} combatants.", limit=MAX_COMBATANTS))
    encounter = tx.table.one(Encounter)
    fighting = encounter.members if encounter else ()
    arrivals = [playable(tx.table, actor, key).id for key in members if key not in fighting]
    saved_encounters.mark_fought(tx, set(members))
    for key in arrivals:
        # Showing one can renumber another, so each is read afresh.
        character = tx.table.all(Character)[key]
        if character.exposure == "unmet":
            meet_in_fight(tx, character, members)


def add_members(tx: Transaction, actor: Seat, characters: Iterable[str]) -> None:
    members = (*running(tx.table).members, *characters)
    _prepare_members(tx, actor, members)
    tx.put(replace(running(tx.table), members=members))


def _restored(tx: Transaction, saved_id: str) -> list[str]:
    """The members of a saved encounter, with its opponents put back as they were saved."""
    saved = tx.table.get(SavedEncounter, saved_id)
    saved_encounters.restore(tx, saved)
    return [key for key in saved.members if key in tx.table.all(Character)]


def heroes_in_play(table: Table) -> list[str]:
    return [hero.id for hero in table.all(Character).values() if not hero.npc and hero.in_play]


def lined_up(tx: Transaction, named: Iterable[str], saved_id: str | None) -> tuple[str, ...]:
    """A new fight's members in the GM's order: those who are named, and then any saved encounter's."""
    return tuple(dict.fromkeys([*named, *(_restored(tx, saved_id) if saved_id else ())]))


class StartEncounter(Command):
    """Start a fight. Initiative is rolled at once; the order given is the GM's order."""

    gm_only = _("Only the GM can start a fight.")
    held_by_pause = True
    label = _("Start of the fight")
    type: Literal["start_encounter"]
    characters: list[Id] | None = Field(None, description="Left out with `saved`: every hero who is not away.")
    surprised: list[Id] = Field([], description="Those who skip round 1.")
    saved: Id | None = Field(None, description="A saved encounter whose characters join as well.")
    party_on: Id | None = Field(None, description="A scene. Those of the party who are near `characters` there join.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        if tx.table.one(Encounter):
            raise Stale(_("A fight is already going on. End it first."))
        named = self.characters or []
        if self.party_on:
            named = [*party_near(tx.table, tx.table.get(Scene, self.party_on), named), *named]
        if self.saved and self.characters is None:
            named = heroes_in_play(tx.table)
        members = lined_up(tx, named, self.saved)
        if not members:
            raise Refusal(_("Pick at least one character for the fight."))
        _prepare_members(tx, actor, members)
        surprised = tuple(member for member in members if member in self.surprised)
        rounds.begin(tx, Encounter(tx.world.new_id(), members, surprised=surprised))


class AddCombatant(Command):
    """Bring someone into the fight. They act once this round: in their place, or last if it has passed."""

    gm_only = _("Only the GM can add someone to a fight.")
    held_by_pause = True
    label = _("Arrival")
    type: Literal["add_combatant"]
    character: Id

    def apply(self, tx: Transaction, actor: Seat) -> None:
        if self.character in running(tx.table).members:
            raise Stale(_("That character is already in the fight."))
        add_members(tx, actor, [self.character])


def fight_with(tx: Transaction, character: str) -> Encounter:
    encounter = running(tx.table)
    if character not in encounter.members:
        raise Missing(_("That character is not in the fight."))
    return encounter


class RemoveCombatant(Command):
    """Take someone out of the fight. If it was their turn, the next one begins."""

    gm_only = _("Only the GM can take someone out of a fight.")
    label = _("Departure")
    type: Literal["remove_combatant"]
    character: Id

    def apply(self, tx: Transaction, actor: Seat) -> None:
        fight_with(tx, self.character)
        context = RulesContext(tx)
        figure = context.figure(tx.table.all(Character)[self.character])
        tx.table.system.referee.fight_ends(context, figure)
        context.roll_owed(figure)
        context.close()
        leave(tx, tx.table.all(Character)[self.character])


class SetSurprised(Command):
    """A surprised combatant skips round 1."""

    gm_only = _("Only the GM can say who is surprised.")
    held_by_pause = True
    label = _("Surprise")
    type: Literal["set_surprised"]
    character: Id
    surprised: bool

    def apply(self, tx: Transaction, actor: Seat) -> None:
        encounter = fight_with(tx, self.character)
        if encounter.round > 1:
            raise Stale(_("Surprise lasts only for round 1."))
        others = tuple(key for key in encounter.surprised if key != self.character)
        tx.put(replace(encounter, surprised=(*others, self.character) if self.surprised else others))


class EndEncounter(Command, PerilChoices):
    """End the fight and its conditions, and log how everyone came out of it."""

    gm_only = _("Only the GM can end a fight.")
    label = _("End of the fight")
    type: Literal["end_encounter"]
    encounter: Id | None = Field(None, description="If given, the command is refused in any other fight.")
    clear: bool = Field(False, description="Delete the opponents who are down or dead.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        encounter, referee = running(tx.table), tx.table.system.referee
        if self.encounter not in (None, encounter.id):
            raise Stale(_("That fight is already over."))
        members = [tx.table.all(Character)[key] for key in encounter.members]
        fallen = [c for c in members if self.clear and c.is_opponent and c.sheet.depleted]
        context = RulesContext(tx)
        seconds = encounter.round * referee.round_seconds
        context.say(
            ENDED_AFTER(round=encounter.round, duration=duration(seconds)) if seconds else ENDED(round=encounter.round)
        )
        # First, so that no save is rolled against a condition that ends here anyway.
        for figure in map(context.figure, members):
            referee.fight_ends(context, figure)
        self.resolve_peril(context, [character for character in members if character not in fallen])
        context.pass_time(referee.round_seconds)
        for figure in map(context.figure, members):
            state = join(", ", figure.sheet.tags())
            context.tell(
                Card(figure.name, verdict=_summary(figure.sheet, state)), figure, state or figure.sheet.health()
            )
        context.close()
        tx.drop(encounter)
        for character in fallen:
            tx.drop(tx.table.all(Character)[character.id])


def _summary(sheet: Sheet, state: str) -> str:
    meters = join(
        ", ", (_("{meter} {value}/{maximum}", meter=m.label, value=m.value, maximum=m.maximum) for m in sheet.meters())
    )
    if not meters:
        return state
    return METERS_AND_STATE(meters=meters, state=state) if state else METERS(meters=meters)
