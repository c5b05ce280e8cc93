"""A table's immutable state and the way that commands change it. It is pure, and knows no feature by name."""

from app.engine.access import require_unarchived, require_unpaused, seated
from app.engine.commands import AnonymousCommand, Command, CommandInLanguage, LanguageTag, XCard
from app.engine.feature import Feature, Features
from app.engine.limits import Limits
from app.engine.log import Entry
from app.engine.model import Campaign, Device, GameDefinition, Seat
from app.engine.panels import Panel
from app.engine.records import FileId, Int64, Key, Listed, Name, Record, Ref, record
from app.engine.table import Table
from app.engine.transaction import Change, Outcome, Transaction, World
from app.engine.undo.steps import UndoStep
from app.engine.views.declarations import DetailView, ListView, SeatView, View
from app.engine.views.viewer import ViewerRole
from app.slow import slow_work
