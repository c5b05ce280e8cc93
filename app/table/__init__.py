"""A table's immutable state, and the pure commands that change it."""

from app.rules import Forbidden, Line, Missing, Refusal, Stale, System, TooFast, explain
from app.table.action import Action, Change, Outcome, World
from app.table.entry import Entry
from app.table.limits import Limits
from app.table.records import Campaign, Character, Encounter, Record, Seat
from app.table.state import Table

__all__ = [
    "Action",
    "Campaign",
    "Change",
    "Character",
    "Encounter",
    "Entry",
    "Forbidden",
    "Limits",
    "Line",
    "Missing",
    "Outcome",
    "Record",
    "Refusal",
    "Seat",
    "Stale",
    "System",
    "Table",
    "TooFast",
    "World",
    "explain",
]
