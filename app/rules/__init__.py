"""What a rule system must provide."""

from app.rules.card import Card, Tone
from app.rules.choice import Choice, chances, chosen
from app.rules.refusal import Forbidden, Missing, Refusal, Stale, TooFast, explain
from app.rules.sheet import Meter, Sheet, distinct
from app.rules.system import Example, OddsQuery, System
from app.rules.text import Line, Prose, StatName, read_name
from app.rules.turns import Combatant, Place, TurnOrder

__all__ = [
    "Card",
    "Choice",
    "Combatant",
    "Example",
    "Forbidden",
    "Line",
    "Meter",
    "Missing",
    "OddsQuery",
    "Place",
    "Prose",
    "Refusal",
    "Sheet",
    "Stale",
    "StatName",
    "System",
    "Tone",
    "TooFast",
    "TurnOrder",
    "chances",
    "chosen",
    "distinct",
    "explain",
    "read_name",
]
