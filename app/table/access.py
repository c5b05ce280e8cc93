"""Finding what a command names, as far as its actor may know of it."""

from typing import Any

from app.rules import Forbidden, Missing, Stale
from app.table.records import Character, Encounter, Seat
from app.table.state import Table


class Paused(Stale):
    """The command is held by the pause, and may well be right once play goes on."""

    def as_json(self) -> dict[str, Any]:
        return super().as_json() | {"paused": True}


def known(table: Table, actor: Seat, character_id: str) -> Character:
    character = table.characters.get(character_id)
    if character and character.known_to(actor):
        return character
    raise Missing("There is no such character at this table.")


def playable(table: Table, actor: Seat, character_id: str) -> Character:
    """A character that the actor may act for."""
    character = known(table, actor, character_id)
    if not character.playable_by(actor):
        raise Forbidden(f"{character.name} is not your character.")
    return character


def seated(table: Table, seat_id: str) -> Seat:
    seat = table.seats.get(seat_id)
    if seat is None or seat.display:
        raise Missing("There is no such seat at this table.")
    return seat


def running(table: Table) -> Encounter:
    if table.encounter is None:
        raise Stale("There is no fight going on.")
    return table.encounter


def require_play(table: Table) -> None:
    if table.pause:
        raise Paused("The table is paused. Play goes on when the GM resumes.")


def require_player(seat: Seat) -> None:
    if seat.display:
        raise Forbidden("A display link can only watch.")
