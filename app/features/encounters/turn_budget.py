"""Counting what a combatant spends of a turn: one move and one action, or two moves. Moves are counted in halves."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from app.engine import Table, Transaction
from app.features.characters.model import Character
from app.features.encounters.model import Encounter, Spent, running
from app.rules import Figure, _

Require = Callable[[object, str], None]
"""`Moment.require`."""
_RULE = _("A turn has one move and one action, or a double move.")


def spend_action(tx: Transaction, figure: Figure[Any], require: Require) -> None:
    if spent := _spent(tx, figure, require):
        require(not spent.action, _("{name} has used this turn’s action. {rule}", name=figure.name, rule=_RULE))
        _store(tx, figure.id, replace(spent, action=True))


def spend_move(tx: Transaction, figure: Figure[Any], halves: int, pace: float, require: Require) -> int:
    """Returns the halves that were spent. `pace` is the share of them that the token can then be dragged."""
    spent = _spent(tx, figure, require)
    if spent is None:
        return halves
    second = spent.half_moves >= 2 or halves > 2
    left = (4 if second else 2) - spent.half_moves
    allowed = left > 0 and not (second and spent.action and spent.half_moves <= 2)
    require(allowed, _("{name} cannot move that far this turn. {rule}", name=figure.name, rule=_RULE))
    taken = min(halves, left) if allowed else halves
    moves, walked = spent.half_moves + taken, spent.walked + taken * (1 - pace)
    _store(tx, figure.id, Spent(spent.action or second, moves, walked, spent.rolled))
    return taken


def halves_left(spent: Spent) -> tuple[float, float]:
    """The halves that can still be walked: without using the action, and at most."""
    single = max(0, 2 - spent.walked)
    return single, single if spent.action and spent.half_moves <= 2 else max(0, 4 - spent.walked)


def walk(tx: Transaction, character_id: str, halves: float) -> None:
    """Count a drag on the map. Several short ones add up to one move."""
    spent = running(tx.table).spent[character_id]
    walked = round(spent.walked + halves, 6)
    half_moves = max(spent.half_moves, math.ceil(walked - 0.001))
    _store(tx, character_id, Spent(spent.action or half_moves > 2, half_moves, walked, spent.rolled))


def note_roll(tx: Transaction, character_id: str) -> None:
    """If it is the character's turn, that turn has now begun."""
    encounter = tx.table.one(Encounter)
    if encounter and encounter.active == character_id and (spent := encounter.spent.get(character_id)):
        _store(tx, character_id, replace(spent, rolled=True))


def is_counted(table: Table, encounter: Encounter, character: Character) -> bool:
    in_order = character.id in encounter.members and table.system.turns.has_turns
    return in_order and character.is_met and character.sheet.takes_turns


def _spent(tx: Transaction, figure: Figure[Any], require: Require) -> Spent | None:
    """What the figure has spent of its turn. None if its turns are not counted, as outside a fight."""
    encounter, character = tx.table.one(Encounter), tx.table.all(Character)[figure.id]
    if encounter is None or not is_counted(tx.table, encounter, character):
        return None
    if figure.id == encounter.active:
        return encounter.spent.get(figure.id)
    require(False, _("It is not {name}’s turn. In a fight, each acts on their own turn.", name=figure.name))
    return None


def _store(tx: Transaction, character_id: str, spent: Spent) -> None:
    encounter = running(tx.table)
    tx.put(replace(encounter, spent={**encounter.spent, character_id: spent}))
