"""Rounds and turns, for any game: everyone who can act gets exactly one turn a round."""

from collections.abc import Sequence
from dataclasses import replace

from app.rules import Card, Combatant, Place
from app.table.action import Action
from app.table.entry import words
from app.table.records import Encounter
from app.table.state import Table


def ready(table: Table, encounter: Encounter) -> list[Combatant]:
    """The members who take turns. Hidden and absent ones stand outside the order."""
    members = (table.characters[member] for member in encounter.members)
    return [Combatant(c.id, c.name, c.npc, c.sheet) for c in members if c.shown and not c.away]


def pickable(table: Table, encounter: Encounter) -> list[str]:
    """Whom the one who is acting may hand the turn to."""
    turns = table.system.turns
    if not turns.picks_next:
        return []
    if encounter.waiting or not turns.picks_opener(table.campaign.house_rules):
        return encounter.waiting
    return [combatant.id for combatant in ready(table, encounter)]


def open_round(action: Action, encounter: Encounter, number: int, opener: str | None = None) -> None:
    combatants = ready(action.table, encounter)
    places, cards = _place(action, combatants)
    order = sorted(places, key=lambda place: place.rank)
    if opener is None and (first := action.table.system.turns.opener(combatants)):
        opener = first.id
    action.put(replace(encounter, round=number, order=_first(order, opener), turn=0))
    _announce(action, f"Round {number}", cards)


def end_turn(action: Action, encounter: Encounter, picked: str | None) -> None:
    turn = encounter.turn + 1
    if turn == len(encounter.order):
        open_round(action, encounter, encounter.round + 1, picked)
    else:
        order = encounter.order[:turn] + _first(encounter.order[turn:], picked)
        action.put(replace(encounter, order=order, turn=turn))


def leave(action: Action, character: str) -> None:
    if encounter := action.table.encounter:
        action.put(replace(encounter, members=tuple(m for m in encounter.members if m != character)))
        settle(action)


def settle(action: Action) -> None:
    """Bring the order up to date after someone has arrived, left, been hidden or come back."""
    encounter = action.table.encounter
    if encounter is None:
        return
    combatants = ready(action.table, encounter)
    present = {combatant.id for combatant in combatants}
    placed = {place.character for place in encounter.order}
    # Those who have acted keep their places even when gone, so that coming back is no second turn.
    acted = encounter.order[: encounter.turn]
    ahead = [place for place in encounter.order[encounter.turn :] if place.character in present]
    arrivals = [combatant for combatant in combatants if combatant.id not in placed]
    places, cards = _place(action, arrivals)
    for place in places:
        ahead.insert(_slot(ahead, place), place)
    if arrivals:
        _announce(action, f"Joining the fight: {', '.join(arrival.name for arrival in arrivals)}.", cards)
    if combatants and not ahead:
        open_round(action, encounter, encounter.round + 1)
    else:
        action.put(replace(encounter, order=(*acted, *ahead)))


def _slot(ahead: Sequence[Place], arrival: Place) -> int:
    """An arrival acts in its place, or last if that has passed."""
    if not ahead or arrival.rank < ahead[0].rank:
        return len(ahead)
    return next((index for index, place in enumerate(ahead) if place.rank > arrival.rank), len(ahead))


def _first(places: Sequence[Place], character: str | None) -> tuple[Place, ...]:
    return tuple(sorted(places, key=lambda place: place.character != character))


def _place(action: Action, combatants: Sequence[Combatant]) -> tuple[list[Place], list[Card]]:
    placed = [action.table.system.turns.place(combatant, action.world.dice) for combatant in combatants]
    return [place for place, _ in placed], [card for _, card in placed if card]


def _announce(action: Action, headline: str, cards: Sequence[Card]) -> None:
    text = "\n".join([headline, *(card.text for card in cards)])
    action.log("notice", "public", None, words(text, cards))
