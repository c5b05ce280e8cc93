"""What a rule system must provide, and what it may ask of the table."""

from app.rules.card import Card, Tone, sums
from app.rules.choice import Choice, chosen, combinations
from app.rules.moment import Figure, Gap, Moment, Ruling, Task
from app.rules.move import BaseCommand, Id, Move
from app.rules.referee import Attempt, Peril, Referee
from app.rules.refusal import Forbidden, Missing, Refusal, Stale, TooFast
from app.rules.sheet import Meter, Sheet, distinct
from app.rules.story_time import UNITS, duration, units_of
from app.rules.system import Example, OddsQuery, System
from app.rules.text import Line, Prose, StatName, read_name
from app.rules.turn_order import Place, TurnOrder
from app.rules.validation import explain, refusal_for, title_of

__all__ = [
    "UNITS",
    "Attempt",
    "BaseCommand",
    "Card",
    "Choice",
    "Example",
    "Figure",
    "Forbidden",
    "Gap",
    "Id",
    "Line",
    "Meter",
    "Missing",
    "Moment",
    "Move",
    "OddsQuery",
    "Peril",
    "Place",
    "Prose",
    "Referee",
    "Refusal",
    "Ruling",
    "Sheet",
    "Stale",
    "StatName",
    "System",
    "Task",
    "Tone",
    "TooFast",
    "TurnOrder",
    "chosen",
    "combinations",
    "distinct",
    "duration",
    "explain",
    "read_name",
    "refusal_for",
    "sums",
    "title_of",
    "units_of",
]
