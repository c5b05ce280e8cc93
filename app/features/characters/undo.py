"""What characters add to undo."""

from dataclasses import replace

from app.engine import Seat, Table, Transaction, UndoStep
from app.features.characters.model import Character


def name_character(step: UndoStep, tx: Transaction, start: Table) -> UndoStep:
    """A step about a character names it, and is secret if the character is."""
    character = step.character and (tx.table.find(Character, step.character) or start.find(Character, step.character))
    return replace(step, subject_name=character.name, public=step.public and character.shown) if character else step


def may_undo(table: Table, step: UndoStep, seat: Seat) -> bool:
    """A player must still play the characters that a step is about."""
    characters = table.all(Character)
    keys = [step.character] if step.character else [edit["id"] for edit in step.edits]
    return all(characters[key].played_by(seat) for key in keys if key in characters)
