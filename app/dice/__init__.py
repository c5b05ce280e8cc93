"""Dice notation and rolling. Exact odds are in `app.dice.odds`, which is slower to import."""

from app.dice.command import is_roll, plain
from app.dice.limits import DiceError, DiceLimits
from app.dice.result import Face, Piece, Roll, Visibility, working
from app.dice.roller import Dice, roll
