"""Moving through a fight's order, and conditions that last a while in it."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.rules import Forbidden, Missing, Refusal, Stale, StatName
from app.table import order, rounds
from app.table.access import playable, running
from app.table.action import Action
from app.table.commands.base import Command, Id
from app.table.commands.encounters import member
from app.table.records import Encounter, Mark, Seat

MAX_MARKS = 500
_ROUND = Field(None, description="If given, the command is refused in any other round.")


class NextTurn(Command):
    """End a turn. For the GM, or for whoever plays the character who is acting."""

    held_by_pause = True
    ends_turn = True
    label = "End of turn"

    type: Literal["next_turn"]
    ending: Id
    next: Id | None = Field(None, description="Where the game lets you pick. Left out, the next in the list.")
    round: int | None = _ROUND

    @property
    def about(self) -> str:
        return self.ending

    def apply(self, action: Action, actor: Seat) -> None:
        encounter = running(action.table)
        if self.ending != encounter.active or self.round not in (None, encounter.round):
            raise Stale("That turn is not the one being played now.")
        active = action.table.characters[self.ending]
        if not active.playable_by(actor):
            raise Forbidden(f"Only the GM, or whoever plays {active.name}, can end this turn.")
        pickable = order.pickable(action.table, encounter)
        # When a round ends and the rules name the next opener, there is no pick to get wrong.
        allowed = pickable or encounter.waiting[:1]
        if self.next and allowed and self.next not in allowed:
            names = ", ".join(action.table.characters[key].name for key in allowed[:20])
            raise Refusal(f"The next turn can go only to: {names}.")
        rounds.end_turn(action, self.next if pickable else None)


class RollInitiative(Command):
    """Where each player rolls for themselves: roll for one character, or for all that are left and yours."""

    held_by_pause = True
    label = "Initiative"

    type: Literal["roll_initiative"]
    character: Id | None = None
    round: int | None = _ROUND

    def apply(self, action: Action, actor: Seat) -> None:
        encounter = running(action.table)
        left = (action.table.characters[key] for key in encounter.unrolled)
        rolling = [character for character in left if character.playable_by(actor)]
        if self.character:
            rolling = [playable(action.table, actor, self.character)]
        if not rolling or rolling[0].id not in encounter.unrolled or self.round not in (None, encounter.round):
            raise Stale("That initiative has already been rolled.")
        rounds.roll_places(action, rolling, "Initiative")


class MoveCombatant(Command):
    """Put someone who is yet to act before another, or last. This is also how a turn is delayed or handed over."""

    gm_only = "change the order"
    held_by_pause = True
    label = "Change of order"

    type: Literal["move_combatant"]
    character: Id
    before: Id | None
    keep: bool = Field(True, description="Hold to it in later rounds, wherever the rules leave the order open.")

    def apply(self, action: Action, actor: Seat) -> None:
        encounter = running(action.table)
        ahead = {place.character: place for place in encounter.order[encounter.turn :]}
        if self.character == self.before or not {self.character, self.before} - {None} <= ahead.keys():
            raise Stale("Only those who have not yet finished their turns can change places.")
        places = (*encounter.order[: encounter.turn], *(ahead[key] for key in self._moved(list(ahead))))
        members = self._moved(list(encounter.members)) if self.keep else encounter.members
        action.put(replace(encounter, order=places, members=members))

    def _moved(self, keys: list[str]) -> tuple[str, ...]:
        keys.remove(self.character)
        keys.insert(keys.index(self.before) if self.before else len(keys), self.character)
        return tuple(keys)


class AddCondition(Command):
    """Mark combatants with a condition in your own words. It changes no roll."""

    gm_only = "add a condition"
    held_by_pause = True
    label = "Condition"

    type: Literal["add_condition"]
    characters: list[Id]
    name: StatName
    rounds: int | None = Field(None, ge=1, le=10_000, description="It ends as the present turn comes round that often.")
    until: Id | None = Field(None, description="Or it ends with this combatant's next turn.")
    edge: Literal["start", "end"] = Field("start", description="Of that turn.")

    def apply(self, action: Action, actor: Seat) -> None:
        encounter = running(action.table)
        if not self.characters:
            raise Refusal("Pick who has the condition.")
        if len(encounter.marks) + len(self.characters) > MAX_MARKS:
            raise Refusal(f"A fight can hold at most {MAX_MARKS} conditions.")
        number, anchor = self._end(action, encounter)
        marks = dict(encounter.marks)
        for character in dict.fromkeys(self.characters):
            member(action, character)
            key, position = action.stamp()
            marks[key] = Mark(position, character, self.name, number, anchor, self.edge)
        action.put(replace(encounter, marks=marks))

    def _end(self, action: Action, encounter: Encounter) -> tuple[int | None, str | None]:
        if self.rounds and self.until:
            raise Refusal("A condition lasts for some rounds or until someone’s turn, not both.")
        if self.rounds:
            # Before anyone's turn, the whole of this round is still to come, and counts as one.
            return encounter.round + self.rounds - (encounter.active is None), encounter.active
        if self.until is None:
            return None, None
        if self.until not in {character.id for character in order.able(action.table, encounter)}:
            raise Missing("That character takes no turns in this fight.")
        to_come = self.until in (
            *encounter.unrolled,
            *(place.character for place in encounter.order[encounter.turn :]),
        )
        return encounter.round + (not to_come or self.until in encounter.spent), self.until


class RemoveCondition(Command):
    """Take a free-form condition off."""

    gm_only = "remove a condition"
    label = "End of a condition"

    type: Literal["remove_condition"]
    condition: Id

    def apply(self, action: Action, actor: Seat) -> None:
        encounter = running(action.table)
        if self.condition not in encounter.marks:
            raise Stale("That condition has already ended.")
        action.put(replace(encounter, marks={key: m for key, m in encounter.marks.items() if key != self.condition}))


class SetTurnTimer(Command):
    """Show a countdown in each turn. It only reminds: it never ends a turn. 0 turns it off."""

    gm_only = "set the turn timer"

    type: Literal["set_turn_timer"]
    seconds: int = Field(ge=0, le=3600)

    def apply(self, action: Action, actor: Seat) -> None:
        action.put(replace(action.table.campaign, turn_seconds=self.seconds))
        rounds.restart_timer(action)
