"""Rolls that are made round after round, until one of them ends the matter."""

from dataclasses import replace
from typing import Any

from app.dice import Dice, Face, Piece
from app.rules.card import Card
from app.rules.moment import Figure, Moment


def roll_until(dice: Dice, sides: int, at_most: int, rounds: int) -> tuple[tuple[Face, ...], bool]:
    """One die a round. The faces, and whether a face of `at_most` or less came up in time."""
    faces = [Face(dice(sides), sides)]
    while faces[-1].value > at_most and len(faces) < rounds:
        faces.append(Face(dice(sides), sides))
    return tuple(faces), faces[-1].value <= at_most


def death_roll(moment: Moment, figure: Figure[Any], sides: int, rounds: int) -> bool:
    """Roll and log. True if a 1 came up."""
    faces, dies = roll_until(moment.dice, sides, 1, rounds)
    pieces = (Piece(f"1d{sides}", faces),)
    card = Card(f"{figure.name}’s death roll", pieces, target="dies on a 1", verdict="Holds on")
    moment.tell(replace(card, verdict="Dies", tone="fumble") if dies else card, figure)
    return dies
