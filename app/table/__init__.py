"""A table's immutable state, and the pure commands that change it."""

from app.rules import Forbidden, Intent, Line, Missing, Play, Refusal, Stale, System, TooFast, explain, refusal_for
from app.table.action import Action, Change, Outcome, World
from app.table.entry import Entry
from app.table.limits import Limits
from app.table.records import (
    Act,
    Ask,
    Campaign,
    Character,
    Encounter,
    Lineup,
    Memory,
    Note,
    Record,
    Safety,
    Seat,
    Task,
)
from app.table.state import Table

__all__ = [
    "Act",
    "Action",
    "Ask",
    "Campaign",
    "Change",
    "Character",
    "Encounter",
    "Entry",
    "Forbidden",
    "Intent",
    "Limits",
    "Line",
    "Lineup",
    "Memory",
    "Missing",
    "Note",
    "Outcome",
    "Play",
    "Record",
    "Refusal",
    "Safety",
    "Seat",
    "Stale",
    "System",
    "Table",
    "Task",
    "TooFast",
    "World",
    "explain",
    "refusal_for",
]
