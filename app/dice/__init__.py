"""Dice notation and rolling. Exact odds are in `app.dice.odds`, which is slower to import."""

from app.dice.characters import plain
from app.dice.command import is_roll
from app.dice.errors import DiceError
from app.dice.limits import DiceLimits
from app.dice.result import Face, Piece, Roll, Visibility, working
from app.dice.roller import roll
from app.dice.throw import Dice

__all__ = [
    "Dice",
    "DiceError",
    "DiceLimits",
    "Face",
    "Piece",
    "Roll",
    "Visibility",
    "is_roll",
    "plain",
    "roll",
    "working",
]
