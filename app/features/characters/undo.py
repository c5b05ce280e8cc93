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
    if step.character:
        return step.character not in characters or characters[step.character].played_by(seat)
    edited = (characters[edit["id"]] for edit in step.edits if edit["id"] in characters)
    # A door can show someone to another player alone, and a missing Undo button must not tell of that.
    return all(c.played_by(seat) or (c.witnesses and seat.id not in c.witnesses) for c in edited)
