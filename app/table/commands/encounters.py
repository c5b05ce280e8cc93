"""Running a fight."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.rules import Forbidden, Missing, Refusal, Stale
from app.table import rounds
from app.table.action import Action
from app.table.commands.base import Command, Id, playable
from app.table.records import Encounter, Seat


def _running(action: Action) -> Encounter:
    if action.table.encounter is None:
        raise Stale("There is no fight going on.")
    return action.table.encounter


def _meet(action: Action, actor: Seat, character_id: str) -> None:
    character = playable(action, actor, character_id)
    if character.exposure == "unmet":
        action.put(replace(character, exposure="shown"))


class StartEncounter(Command):
    """Start a fight. Initiative is rolled at once; the order given is the GM's order."""

    gm_only = "start a fight"
    held_by_pause = True

    type: Literal["start_encounter"]
    characters: list[Id]

    def apply(self, action: Action, actor: Seat) -> None:
        if action.table.encounter:
            raise Stale("A fight is already going on. End it first.")
        if not self.characters:
            raise Refusal("Pick at least one character for the fight.")
        members = tuple(dict.fromkeys(self.characters))
        for member in members:
            _meet(action, actor, member)
        rounds.open_round(action, Encounter(action.world.new_id(), members), 1)


class NextTurn(Command):
    """End a turn. For the GM, or for whoever plays the character who is acting."""

    held_by_pause = True

    type: Literal["next_turn"]
    ending: Id
    next: Id | None = Field(None, description="Where the game lets you pick. Left out, the next in the list.")
    round: int | None = Field(None, description="If given, the command is refused in any other round.")

    def apply(self, action: Action, actor: Seat) -> None:
        encounter = _running(action)
        if self.ending != encounter.active or self.round not in (None, encounter.round):
            raise Stale("That turn is not the one being played now.")
        active = action.table.characters[self.ending]
        if not actor.gm and not active.played_by(actor):
            raise Forbidden(f"Only the GM, or whoever plays {active.name}, can end this turn.")
        pickable = rounds.pickable(action.table, encounter)
        # When a round ends and the rules name the next opener, there is no pick to get wrong.
        allowed = pickable or encounter.waiting[:1]
        if self.next and allowed and self.next not in allowed:
            names = ", ".join(action.table.characters[member].name for member in allowed[:20])
            raise Refusal(f"The next turn can go only to: {names}.")
        rounds.end_turn(action, encounter, self.next if pickable else None)


class AddCombatant(Command):
    """Bring someone into the fight. They act once this round: in their place, or last if it has passed."""

    gm_only = "add someone to a fight"
    held_by_pause = True

    type: Literal["add_combatant"]
    character: Id

    def apply(self, action: Action, actor: Seat) -> None:
        encounter = _running(action)
        if self.character in encounter.members:
            raise Stale("That character is already in the fight.")
        _meet(action, actor, self.character)
        action.put(replace(encounter, members=(*encounter.members, self.character)))
        rounds.settle(action)


class RemoveCombatant(Command):
    """Take someone out of the fight. If it was their turn, the next one begins."""

    gm_only = "take someone out of a fight"

    type: Literal["remove_combatant"]
    character: Id

    def apply(self, action: Action, actor: Seat) -> None:
        if self.character not in _running(action).members:
            raise Missing("That character is not in the fight.")
        rounds.leave(action, self.character)


class MoveCombatant(Command):
    """Put someone who is yet to act before another. Before the one who is acting, they take the turn."""

    gm_only = "change the order"
    held_by_pause = True

    type: Literal["move_combatant"]
    character: Id
    before: Id

    def apply(self, action: Action, actor: Seat) -> None:
        encounter = _running(action)
        ahead = {place.character: place for place in encounter.order[encounter.turn :]}
        if self.character == self.before or not {self.character, self.before} <= ahead.keys():
            raise Stale("Only two who have not yet finished their turns can change places.")
        order = (*encounter.order[: encounter.turn], *(ahead[member] for member in self._moved(list(ahead))))
        # The GM's order follows, so that it holds in later rounds wherever the rules leave it open.
        action.put(replace(encounter, order=order, members=self._moved(list(encounter.members))))

    def _moved(self, members: list[str]) -> tuple[str, ...]:
        members.remove(self.character)
        members.insert(members.index(self.before), self.character)
        return tuple(members)


class EndEncounter(Command):
    """End the fight."""

    gm_only = "end a fight"

    type: Literal["end_encounter"]
    encounter: Id | None = Field(None, description="If given, the command is refused in any other fight.")

    def apply(self, action: Action, actor: Seat) -> None:
        encounter = _running(action)
        if self.encounter not in (None, encounter.id):
            raise Stale("That fight is already over.")
        action.drop(encounter)
        action.notice(f"The fight ended in round {encounter.round}.")
