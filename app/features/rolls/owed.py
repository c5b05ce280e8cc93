"""Owed rolls: requests that the rules have made, such as a save against shock, and that are not yet answered."""

from typing import Any

from app.engine import Seat, Table, Transaction
from app.features.characters.model import Character
from app.features.rolls.model import RollRequest
from app.rules import BaseCommand, Figure, Move, Referee, Sheet, _, still_valid


def by(table: Table, character_id: str) -> list[RollRequest]:
    return [each for each in table.all(RollRequest).values() if each.purpose and each.character == character_id]


def characters_owing(table: Table) -> set[str]:
    return {request.character for request in table.all(RollRequest).values() if request.purpose}


def allowed_picks(referee: Referee[Any], request: RollRequest, figure: Figure[Any]) -> dict[str, str]:
    """Those that the game allows now. A request that could not be rolled might hold up a fight for good."""
    return still_valid((*figure.sheet.choices(), *referee.ask_choices), request.picks)


def roll_due(referee: Referee[Any], request: RollRequest, figure: Figure[Any]) -> tuple[str, dict[str, str]] | None:
    """The stat and the picks to roll an unanswered request with, or None if it has lapsed."""
    if not referee.still_owes(figure, request.purpose):
        return None
    return figure.sheet.rollable(request.stat), allowed_picks(referee, request, figure)


def drop_lapsed(tx: Transaction) -> None:
    """Drop the rolls that could no longer change anything, such as a save against a condition that has ended."""
    characters, referee = tx.table.all(Character), tx.table.system.referee
    for request in tx.table.all(RollRequest).values():
        if request.purpose and not referee.still_owes(characters[request.character].figure(), request.purpose):
            tx.drop(request)


def after_command(tx: Transaction, start: Table, command: BaseCommand, actor: Seat) -> None:
    # A move has dropped them already, so that an amendment can bring them back.
    if not isinstance(command, Move):
        drop_lapsed(tx)


def blocks_turn(table: Table, character_id: str) -> str | None:
    if requests := by(table, character_id):
        character = table.all(Character)[character_id]
        return must_roll_first(character.name, character.sheet, requests[0])
    return None


def must_roll_first(name: str, sheet: Sheet, request: RollRequest) -> str:
    return _("{name} must first make the {stat} roll.", name=name, stat=sheet.game_terms.label(request.stat))


def drop_requests(tx: Transaction, character: Character) -> None:
    for request in tx.table.all(RollRequest).values():
        if request.character == character.id:
            tx.drop(request)
