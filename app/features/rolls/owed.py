"""Rolls that the rules have called for, such as a save against shock, and that are not yet made."""

from app.engine import Limits, Seat, Table, Transaction
from app.features.characters.model import Character
from app.features.rolls.model import RollRequest
from app.i18n import _
from app.rules import BaseCommand, Move, chosen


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


def after_command(tx: Transaction, start: Table, command: BaseCommand, actor: Seat) -> None:
    # A move has dropped them already, so that an amendment can bring them back.
    if not isinstance(command, Move):
        drop_lapsed(tx)


def blocks_turn(table: Table, character_id: str) -> str | None:
    return next((must_roll_first(table, request) for request in by(table, character_id)), None)


def must_roll_first(table: Table, request: RollRequest) -> str:
    name = table.all(Character)[request.character].name
    return _("{name} must first make the {stat} roll.", name=name, stat=request.stat)


def drop_requests(tx: Transaction, character: Character) -> None:
    for request in tx.table.all(RollRequest).values():
        if request.character == character.id:
            tx.drop(request)


def check_import(table: Table, limits: Limits) -> None:
    for request in table.all(RollRequest).values():
        chosen(table.system.referee.ask_choices, request.picks)
