"""What a feature declares. The engine, storage and the web know features only through these."""

from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel

from app.audio.recording import Recording
from app.engine.commands import XCard, command_key
from app.engine.limits import Limits
from app.engine.log import Entry
from app.engine.messages import Signal, Subscription
from app.engine.model import Campaign, Device, GameDefinition, Seat
from app.engine.records import Record
from app.engine.table import Table
from app.engine.transaction import Change, Transaction
from app.engine.undo.steps import UndoStep
from app.engine.views.declarations import Affected, BaseView, DetailView, Source
from app.rules import BaseCommand, Move, System

T = TypeVar("T")


class TimedTask(NamedTuple):
    """Work that falls due with time. Each table in memory is asked every few seconds, with the time now."""

    is_due: Callable[[Table, int], bool]
    run: Callable[[Transaction], None]


@dataclass(frozen=True, kw_only=True)
class Feature:
    records: Sequence[type[Record]] = ()
    """Each comes after those that it refers to."""

    commands: Sequence[ModuleType] = ()
    """Every model with a `type` in these modules is a command."""

    views: Sequence[BaseView] = ()
    """What each viewer is sent, and where the page shows it."""

    signals: Sequence[type[Signal]] = ()

    subscriptions: Sequence[type[Subscription]] = ()
    """The socket messages that ask for more than the table's view, such as a sheet or a map."""

    routes: Sequence[Any] = ()
    """FastAPI routers. The engine does not import FastAPI."""

    filters: Sequence[Callable[..., object]] = ()
    """Jinja filters for its templates, each under the function's name."""

    check_import: Callable[[Table, Limits], None] | None = None
    """Refuses an imported table that breaks a rule which spans several fields or records."""

    import_sounds: Callable[[Table, Mapping[str, Recording]], Table] | None = None
    """Returns an imported table whose records agree with what was found in its sound files, given by file id."""

    after_command: Callable[[Transaction, Table, BaseCommand, Seat], None] | None = None
    """Runs after each command that changed the table, and before its undo step. It gets the table as it was."""

    on_delete: Mapping[type[Record], Callable[[Transaction, Any], None]] = field(default_factory=dict)
    """By kind, what to do just before a record of another feature is deleted, such as a seat or a character."""

    on_join: Callable[[Transaction], None] | None = None
    """Runs when a new player has taken a seat. That is no command, so `after_command` does not."""

    finish_undo_step: Callable[[UndoStep, Transaction, Table], UndoStep] | None = None
    """Returns a new undo step with the feature's additions. It gets the table as it was before the command."""

    may_undo: Callable[[Table, UndoStep, Seat], bool] | None = None
    """Whether a player is still offered their own step to undo or redo."""

    undo_depends_on: Mapping[type, Sequence[str]] = field(default_factory=dict)
    """By kind of record, the fields that `may_undo` reads. The Undo buttons are worked out again when one changes."""

    check_undo: Callable[[Table, UndoStep, Seat, Iterable[Change]], None] | None = None
    """Refuses a player's undo or redo by the changes that it has made. It gets the table as it was."""

    blocks_turn: Callable[[Table, str], str | None] | None = None
    """Why the character with this id cannot use its turn yet, if there is a reason."""

    on_log_rewrite: Callable[[Any, str, Entry, Entry], None] | None = None
    """Runs in the commit that changes an old entry, with its SQLAlchemy connection, the campaign's id, and the entry
    before and after. It is for a feature that keeps a copy of the log's text."""

    complete_rows: Mapping[type[Record], Callable[[Any, Sequence[Any]], Sequence[Any]]] = field(default_factory=dict)
    """By kind, fills in what `Record.as_stored` left out. It gets an SQLAlchemy connection and the rows just read."""

    upkeep: Callable[[Any, Sequence[Table]], Awaitable[None]] | None = None
    """Tidies the feature's own database tables every half minute. It gets the `Database` and the tables in memory."""

    play_move: Callable[[Move, Transaction, Seat], None] | None = None
    """Runs a `Move`. Exactly one feature provides it."""

    timed_tasks: Sequence[TimedTask] = ()

    on_resume: Callable[[Transaction], None] | None = None
    """Runs when the X-Card's pause is lifted."""

    x_card_note: Callable[[BaseCommand], str | None] | None = None
    """If a command is really a tap of the X-Card, the tap's note. The command then does not run, and has no author."""

    extensions: Sequence[object] = ()
    """What it adds to a feature that it imports, such as a kind of item for the map. That feature defines the class."""

    page_values: Mapping[str, object] = field(default_factory=dict)
    """Constants for the template of the table's page."""


class Features:
    """The features of a server. Each comes after those that it imports."""

    def __init__(self, features: Iterable[Feature]) -> None:
        self._features = tuple(features)
        own_records = (kind for each in self for kind in each.records)
        self.records: list[type[Record]] = [Campaign, Seat, Device, GameDefinition, *own_records, UndoStep]
        self.undoable_kinds = {kind.spec.undo_name: kind for kind in self.records if kind.spec.undoable}
        self.exported = [kind for kind in self.records if kind.spec.exported]
        declared = [kind for each in self for module in each.commands for kind in _commands_in(module)]
        self.own_commands = [kind for kind in declared if kind.type_name()]
        self.labels = {command_key(kind): kind.label for kind in declared}
        self.after_command = [each.after_command for each in self if each.after_command]
        self.on_delete = {
            kind: [each.on_delete[kind] for each in self if kind in each.on_delete] for kind in self.records
        }
        self.on_join = [each.on_join for each in self if each.on_join]
        self.finish_undo_step = [each.finish_undo_step for each in self if each.finish_undo_step]
        self.may_undo = [each.may_undo for each in self if each.may_undo]
        self.check_undo = [each.check_undo for each in self if each.check_undo]
        self.blocks_turn = [each.blocks_turn for each in self if each.blocks_turn]
        self.on_log_rewrite = [each.on_log_rewrite for each in self if each.on_log_rewrite]
        self.complete_rows = {kind: complete for each in self for kind, complete in each.complete_rows.items()}
        self.upkeep = [each.upkeep for each in self if each.upkeep]
        self.undo_depends_on: dict[type, list[str]] = {}
        for kind, names in (item for each in self for item in each.undo_depends_on.items()):
            self.undo_depends_on.setdefault(kind, []).extend(names)
        self.signals = [signal for each in self for signal in each.signals]
        self.subscriptions = [message for each in self for message in each.subscriptions]
        self.views: dict[str, BaseView] = {}
        self.readers: dict[Source, list[tuple[BaseView, Affected]]] = {}
        for view in (view for each in self for view in each.views):
            if self.views.setdefault(view.name, view) is not view:
                raise ValueError(f"Two views are called {view.name}.")
            for source, affected in view.sources().items():
                self.readers.setdefault(source, []).append((view, affected))
        self.details = {name: view for name, view in self.views.items() if isinstance(view, DetailView)}
        (self.play_move,) = (each.play_move for each in self if each.play_move)
        self.timed_tasks = [task for each in self for task in each.timed_tasks]
        self.on_resume = [each.on_resume for each in self if each.on_resume]
        self.x_card_note = [each.x_card_note for each in self if each.x_card_note]
        self.page_values = {name: value for each in self for name, value in each.page_values.items()}

    def __iter__(self) -> Iterator[Feature]:
        return iter(self._features)

    def extensions(self, kind: type[T]) -> list[T]:
        return [extension for each in self for extension in each.extensions if isinstance(extension, kind)]

    def commands(self, systems: Iterable[System]) -> list[type[BaseModel]]:
        """Every command that a seat can send: the features' own, and the games' moves."""
        return [XCard, *self.own_commands, *(move for system in systems for move in system.moves)]


def _commands_in(module: ModuleType) -> list[type[BaseCommand]]:
    classes = (item for item in vars(module).values() if isinstance(item, type) and item.__module__ == module.__name__)
    return [kind for kind in classes if issubclass(kind, BaseCommand)]
