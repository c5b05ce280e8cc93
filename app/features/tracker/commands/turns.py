"""Moving through a fight's order, and conditions that last a while in it."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.engine import Command, Seat, Table, Transaction, UndoStep
from app.engine.model import TurnSeconds
from app.engine.undo.edits import edits_between, restore
from app.engine.undo.versions import at_present_version
from app.features.characters.model import Character, playable
from app.features.characters.naming import some_names
from app.features.encounters import model
from app.features.encounters.model import (
    MAX_CONDITIONS,
    Condition,
    Encounter,
    Initiative,
    Spent,
    last_turn_step,
    running,
)
from app.features.tracker import order, reordering, rounds
from app.features.tracker.commands.fights import fight_with
from app.features.undo.commands import expected_step
from app.rules import Event, Forbidden, Id, Missing, Refusal, Stale, StatName, _

INITIATIVE = Event("fight.initiative", "Initiative")
INITIATIVE_CHANGED = Event("fight.initiative_changed", "{seat} changed {name}’s initiative, which was {before}.")
WENT_BACK = Event("fight.previous_turn", "{gm} went back a turn.")

_ROUND = Field(None, description="If given, the command is refused in any other round.")


class NextTurn(Command):
    """End a turn. For the GM, or for whoever plays the character who is acting."""

    held_by_pause = True
    ends_turn = True
    label = _("End of turn")
    type: Literal["next_turn"]
    ending: Id
    next: Id | None = Field(None, description="Where the game lets you pick. Left out, the next in the list.")
    round: int | None = _ROUND

    @property
    def about(self) -> str:
        return self.ending

    def apply(self, tx: Transaction, actor: Seat) -> None:
        encounter = running(tx.table)
        characters = tx.table.all(Character)
        is_active = self.ending == encounter.active and characters[self.ending].known_to(actor)
        if not is_active or self.round not in (None, encounter.round):
            raise Stale(_("That turn is not the one being played now."))
        active = characters[self.ending]
        if not active.playable_by(actor):
            raise Forbidden(_("Only the GM, or whoever plays {name}, can end this turn.", name=active.name))
        pickable = [key for key in order.pickable(tx.table, encounter) if characters[key].known_to(actor)]
        # When a round ends and the rules name the next opener, there is no pick to get wrong.
        allowed = pickable or [key for key in encounter.waiting if characters[key].known_to(actor)][:1]
        if self.next and allowed and self.next not in allowed:
            names = some_names(characters[key].name for key in allowed)
            raise Refusal(_("The next turn can go only to: {names}.", names=names))
        rounds.end_turn(tx, self.next if pickable else None)


class RollInitiative(Command):
    """Where each player rolls for themselves: roll for one character, or for all that are left and yours."""

    held_by_pause = True
    label = _("Initiative")
    type: Literal["roll_initiative"]
    character: Id | None = None
    round: int | None = _ROUND

    def apply(self, tx: Transaction, actor: Seat) -> None:
        encounter = running(tx.table)
        left = (tx.table.all(Character)[key] for key in encounter.unrolled)
        rolling = [character for character in left if character.playable_by(actor)]
        if self.character:
            rolling = [playable(tx.table, actor, self.character)]
        if not rolling or rolling[0].id not in encounter.unrolled or self.round not in (None, encounter.round):
            raise Stale(_("That initiative has already been rolled."))
        rounds.roll_places(tx, rolling, INITIATIVE())


class SetInitiative(Command):
    """Where initiative lasts for the fight: type or clear a combatant's. Nobody gains or loses a turn by it."""

    held_by_pause = True
    label = _("Initiative")
    type: Literal["set_initiative"]
    character: Id
    initiative: Initiative | None = Field(title=_("Initiative"), description="Null clears it.")

    @property
    def about(self) -> str:
        return self.character

    def apply(self, tx: Transaction, actor: Seat) -> None:
        character = playable(tx.table, actor, self.character)
        encounter, turns = fight_with(tx, self.character), tx.table.system.turns
        if not turns.keeps_initiative:
            raise Refusal(_("In this game’s turn order, initiative cannot be typed."))
        if (before := encounter.initiatives.get(character.id)) == self.initiative:
            return
        others = {key: number for key, number in encounter.initiatives.items() if key != character.id}
        kept = others if self.initiative is None else others | {character.id: self.initiative}
        tx.put(reordering.by_initiatives(tx.table, replace(encounter, initiatives=kept), may_interrupt=True))
        tx.undo_subject = character.name
        if before is not None and not actor.gm:
            public = character.shown and not (character.npc and turns.secret_for_npcs)
            change = INITIATIVE_CHANGED(seat=actor.name, name=character.name, before=before)
            tx.notice(change, "public" if public else "gm")


class GoFirst(Command):
    """In an order by sides: open for your side, if nobody on it has acted, rolled or moved yet this round."""

    held_by_pause = True
    label = _("Going first")
    type: Literal["go_first"]
    character: Id
    round: int | None = _ROUND

    @property
    def about(self) -> str:
        return self.character

    def apply(self, tx: Transaction, actor: Seat) -> None:
        character, encounter = playable(tx.table, actor, self.character), running(tx.table)
        if character.id not in order.may_go_first(tx.table, encounter) or self.round not in (None, encounter.round):
            raise Stale(_("{name} can go first only as their side’s turn begins.", name=character.name))
        tx.put(reordering.with_ahead(encounter, order.with_first(encounter.order[encounter.turn :], character.id)))
        tx.undo_subject = character.name


class NextRound(Command):
    """In a fight with no turns: count a round, so that conditions run out."""

    gm_only = _("Only the GM can begin the next round.")
    held_by_pause = True
    label = _("Next round")
    type: Literal["next_round"]
    round: int | None = _ROUND

    def apply(self, tx: Transaction, actor: Seat) -> None:
        encounter = running(tx.table)
        if tx.table.system.turns.has_turns:
            raise Refusal(_("This fight has turns. The next round begins when the last of them ends."))
        if self.round not in (None, encounter.round):
            raise Stale(_("That round is already over."))
        rounds.open_round(tx, encounter.round + 1)


class MoveCombatant(Command):
    """Put someone who is yet to act before another, or last. This is also how a turn is delayed or handed over."""

    gm_only = _("Only the GM can change the order.")
    held_by_pause = True
    label = _("Change of order")
    type: Literal["move_combatant"]
    character: Id
    before: Id | None
    keep: bool = Field(True, description="Hold to it in later rounds, wherever the rules leave the order open.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        encounter = running(tx.table)
        ahead = {place.character: place for place in encounter.order[encounter.turn :]}
        if self.character == self.before or not {self.character, self.before} - {None} <= ahead.keys():
            raise Stale(_("Only those who have not yet finished their turns can change places."))
        places = (*encounter.order[: encounter.turn], *(ahead[key] for key in self._moved(list(ahead))))
        members = self._moved(list(encounter.members)) if self.keep else encounter.members
        tx.put(replace(encounter, order=places, members=members))

    def _moved(self, keys: list[str]) -> tuple[str, ...]:
        keys.remove(self.character)
        keys.insert(keys.index(self.before) if self.before else len(keys), self.character)
        return tuple(keys)


class AddCondition(Command):
    """Mark combatants with a condition in your own words. It changes no roll."""

    gm_only = _("Only the GM can add a condition.")
    held_by_pause = True
    label = _("Condition")
    type: Literal["add_condition"]
    characters: list[Id]
    name: StatName
    rounds: int | None = Field(None, ge=1, le=10_000, description="It ends as the present turn comes round that often.")
    until: Id | None = Field(None, description="Or it ends with this combatant's next turn.")
    edge: Literal["start", "end"] = Field("start", description="Of that turn.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        encounter = running(tx.table)
        if not self.characters:
            raise Refusal(_("Pick who has the condition."))
        if len(encounter.marks) + len(self.characters) > MAX_CONDITIONS:
            raise Refusal(_("A fight can hold at most {limit} conditions.", limit=MAX_CONDITIONS))
        number, anchor = self._end(tx, encounter)
        conditions = dict(encounter.marks)
        for character in dict.fromkeys(self.characters):
            fight_with(tx, character)
            key, position = tx.id_and_position()
            conditions[key] = Condition(position, character, self.name, number, anchor, self.edge)
        tx.put(replace(encounter, marks=conditions))

    def _end(self, tx: Transaction, encounter: Encounter) -> tuple[int | None, str | None]:
        """The round in which the condition ends, and the combatant on whose turn it does."""
        if self.rounds and self.until:
            raise Refusal(_("A condition lasts for some rounds or until someone’s turn, not both."))
        if self.rounds:
            # Before anyone's turn, the whole of this round is still to come, and counts as one.
            return encounter.round + self.rounds - (encounter.active is None), encounter.active
        if self.until is None:
            return None, None
        if self.until not in {character.id for character in order.taking_turns(tx.table, encounter)}:
            raise Missing(_("That character takes no turns in this fight."))
        ahead = (place.character for place in encounter.order[encounter.turn :])
        to_come = self.until in (*encounter.unrolled, *ahead)
        return encounter.round + (not to_come or self.until in encounter.spent), self.until


class RemoveCondition(Command):
    """Take a free-form condition off."""

    gm_only = _("Only the GM can remove a condition.")
    label = _("End of a condition")
    type: Literal["remove_condition"]
    condition: Id

    def apply(self, tx: Transaction, actor: Seat) -> None:
        encounter = running(tx.table)
        if self.condition not in encounter.marks:
            raise Stale(_("That condition has already ended."))
        conditions = {key: condition for key, condition in encounter.marks.items() if key != self.condition}
        tx.put(replace(encounter, marks=conditions))


class SetTurnTimer(Command):
    """Show a countdown in each turn. It only reminds: it never ends a turn. 0 turns it off."""

    gm_only = _("Only the GM can set the turn timer.")
    type: Literal["set_turn_timer"]
    seconds: TurnSeconds

    def apply(self, tx: Transaction, actor: Seat) -> None:
        tx.put(replace(tx.table.campaign, turn_seconds=self.seconds))
        rounds.restart_timer(tx)


class PreviousTurn(Command):
    """Go back to the turn before, keeping what has been done and spent since. Its dice are kept for the way forward."""

    gm_only = _("Only the GM can go back a turn.")
    held_by_pause = True
    label = _("Previous turn")
    type: Literal["previous_turn"]
    action: Id | None = Field(None, description="The `previous` of the encounter. If given, any other is refused.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        running(tx.table)
        if not tx.table.system.turns.has_turns:
            raise Refusal(_("This fight has no turns to go back to. Undo takes back a round."))
        encounter = _reopen(tx, self.action)
        # Go on past the turns of combatants who have left since.
        while encounter.active not in {character.id for character in order.ready(tx.table, encounter)}:
            encounter = _reopen(tx, None)
        tx.notice(WENT_BACK(gm=actor.name))


def mark_turn_start(step: UndoStep, tx: Transaction, start: Table) -> UndoStep:
    """In a step that ends a turn, mark the edits that the next turn's start made. `PreviousTurn` may keep those."""
    if tx.turn_end is None or all(edit["kind"] == "Encounter" for edit in step.edits):
        return step
    (between, logged), encounter = tx.turn_end, tx.table.one(Encounter)
    later_entries = {entry.id for entry in tx.entries[logged:]}
    fight = [edit for edit in step.edits if edit["kind"] == "Encounter"]
    flags = [edit for edit in step.edits if edit["kind"] == "Entry"]
    others = {(edit["kind"], edit["id"]): None for edit in step.edits if edit["kind"] not in ("Encounter", "Entry")}
    ending = edits_between(start, between, others) + [edit for edit in flags if edit["id"] not in later_entries]
    starting = edits_between(between, tx.table, others) + [edit for edit in flags if edit["id"] in later_entries]
    active = encounter and encounter.active
    return replace(step, edits=(*fight, *ending, *(edit | {"begins": active} for edit in starting)))


def _reopen(tx: Transaction, expected_id: str | None) -> Encounter:
    """Take back the end of the last turn, and note what has been spent in the turns after it."""
    step = expected_step(last_turn_step(tx.table), expected_id, _("There is no earlier turn to go back to."))
    later = running(tx.table)
    resumable = _resumable(later, step)
    # An initiative that was rolled for the whole fight stays, and may have been corrected since.
    edits = [edit for edit in step.edits if edit.get("begins") not in resumable and edit["path"][:1] != ["initiatives"]]
    overwritten = (*model.TURN_FIELDS, "marks", "ordered_by")
    try:
        edits = at_present_version(tx.table, edits)
        restore(tx, edits, "before", overwrite=[(Encounter, field) for field in overwritten])
    except Stale as error:
        raise Stale(
            _("The last turn cannot be reopened. {reason} Undo step by step instead.", reason=error.detail)
        ) from error
    encounter = running(tx.table)
    still_begun = encounter.spent if encounter.round == later.round else {}
    ahead = {number: turns for number, turns in later.spent_ahead.items() if number >= encounter.round}
    if turns := {key: spent for key, spent in resumable.items() if key not in still_begun}:
        ahead[later.round] = {**ahead.get(later.round, {}), **turns}
    tx.put(replace(encounter, spent_ahead=ahead))
    # The step stays in the history, so that Undo can still walk back through everything in order.
    tx.put(replace(step, ended_turn=False, by_gm=True))
    return running(tx.table)


def _resumable(encounter: Encounter, step: UndoStep) -> dict[str, Spent]:
    """The turns of this round that will resume where they stopped: all but an unplayed one that `step` began."""
    begun = {key for edit in step.edits if edit["path"][:1] == ["spent"] for key in edit["path"][1:2] or edit["after"]}
    fresh = begun - encounter.spent_ahead.get(encounter.round, {}).keys()
    return {key: spent for key, spent in encounter.spent.items() if key not in fresh or spent != Spent()}
