"""The interface between a game and the table: what a game provides, and what it may call."""

from app.i18n import Event, Text, _, join, listed, ngettext, number, pgettext
from app.rules.area import Aim, AreaShape, Extent
from app.rules.armoury import Armoury, Equipment, Stats
from app.rules.card import Card, Tone, labelled, sums
from app.rules.chances import percent
from app.rules.choice import Choice, ChoiceView, chosen, combinations, still_valid
from app.rules.ids import Id
from app.rules.moment import Blast, Figure, Gap, Moment, Ruling, Task
from app.rules.move import BaseCommand, Move
from app.rules.referee import Attempt, Peril, Referee
from app.rules.reference import DAY, HOUR, ROAD_UNIT, UNITS, Pace, Topic, Units, duration, in_units, units_of
from app.rules.refusal import Forbidden, Missing, Refusal, Stale, TooFast
from app.rules.roll_card import card_of, cover_of
from app.rules.roster import CellKind, RosterColumn, Rows
from app.rules.sheet import Meter, Sheet, distinct
from app.rules.system import Example, OddsQuery, Place, System, TurnOrder
from app.rules.tactics import Tactics
from app.rules.terms import NO_TERMS, Terms
from app.rules.text import Line, Prose, StatName, read_name
from app.rules.validation import explain, refusal_for, title_of
from app.slow import slow_work
