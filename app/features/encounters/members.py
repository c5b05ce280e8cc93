"""Keeping a fight's members right when characters go."""

from dataclasses import replace

from app.engine import Seat, Table, Transaction, UndoStep
from app.features.characters.model import Character
from app.features.encounters.model import Encounter


def leave(tx: Transaction, character: Character) -> None:
    if encounter := tx.table.one(Encounter):
        members = tuple(member for member in encounter.members if member != character.id)
        conditions = {key: each for key, each in encounter.marks.items() if each.character != character.id}
        tx.put(replace(encounter, members=members, marks=conditions))


def may_undo(table: Table, step: UndoStep, seat: Seat) -> bool:
    """A player cannot undo the making of a character that has joined a fight since."""
    encounter = table.one(Encounter)
    if encounter is None or step.character not in encounter.members:
        return True
    return all(edit["path"] for edit in step.edits if edit["id"] == step.character)
