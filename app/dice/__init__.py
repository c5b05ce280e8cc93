"""Dice notation and rolling. Exact odds are in `app.dice.odds`, which is slower to import."""

from app.dice.arithmetic import written
from app.dice.command import is_roll, plain
from app.dice.conditions import Among, Condition, roll_outcome, sum_of
from app.dice.formula import Formula, typed_name
from app.dice.limits import MAX_STEPS_FOR_A_ROLL, DiceError, DiceLimits, NegativePool, TooMuchForOdds
from app.dice.names import Names, NoValues, Translations
from app.dice.parser import check, parse_notation
from app.dice.result import Face, Piece, Roll, Test, Visibility, working
from app.dice.roller import Dice, roll, roll_each, roll_notation, worked_out
from app.dice.spelling import (
    DICE_IN_PROSE,
    FACTOR_IN_PROSE,
    NAMED_SUM_IN_PROSE,
    STARTS_A_ROLL,
    SUM_IN_PROSE,
    as_notation,
    one_die,
)
