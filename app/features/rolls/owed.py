"""Rolls that the rules have called for, such as a save against shock, and that are not yet made."""

from app.engine import Limits, Table, Transaction
from app.features.characters.model import Character
from app.features.rolls.model import RollRequest
from app.rules import chosen


def by(table: Table, character_id: str) -> list[RollRequest]:
    return [ask for ask in table.all(RollRequest).values() if ask.purpose and ask.character == character_id]


def debtors(table: Table) -> set[str]:
    """The ids of the characters who owe a roll."""
    return {ask.character for ask in table.all(RollRequest).values() if ask.purpose}


def drop_lapsed(tx: Transaction) -> None:
    """Drop the rolls that could no longer change anything, such as a save against a condition that has ended."""
    table = tx.table
    for ask in table.all(RollRequest).values():
        if ask.purpose and not table.system.referee.still_owes(
            table.all(Character)[ask.character].figure(), ask.purpose
        ):
            tx.drop(ask)


def check_import(table: Table, limits: Limits) -> None:
    for request in table.all(RollRequest).values():
        chosen(table.system.referee.ask_choices, request.picks)
