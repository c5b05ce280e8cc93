"""Rolls that the rules have called for, such as a save against shock, and that are not yet made."""

from app.table.action import Action
from app.table.records import Ask
from app.table.state import Table


def by(table: Table, character_id: str) -> list[Ask]:
    return [ask for ask in table.asks.values() if ask.purpose and ask.character == character_id]


def debtors(table: Table) -> set[str]:
    """The ids of the characters who owe a roll."""
    return {ask.character for ask in table.asks.values() if ask.purpose}


def drop_lapsed(action: Action) -> None:
    """Drop the rolls that could no longer change anything, such as a save against a condition that has ended."""
    table = action.table
    for ask in table.asks.values():
        if ask.purpose and not table.system.referee.still_owes(table.characters[ask.character].figure(), ask.purpose):
            action.drop(ask)
