"""Declaring a view. The first page, the JSON API and every push all derive from the declaration.

    class TaskView(TypedDict):
        id: str
        name: str

    def task_view(table: Table, task: Task, role: ViewerRole) -> TaskView | None:
        return {"id": task.id, "name": task.name} if role.gm or not task.secret else None

    TASKS = ListView("task", Task, task_view)

List it in `Feature.views`. After each change, the views that read a changed kind of record are compared before and
after, and what differs is sent. tests/properties checks that this keeps every screen equal to a fresh one.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, ClassVar, Generic, Literal, NoReturn, TypeVar

from app.engine.model import Seat
from app.engine.panels import Panel
from app.engine.records import Record
from app.engine.table import Table
from app.engine.views.viewer import Owners, ViewerRole

R = TypeVar("R", bound=Record)

Source = type[Record] | Literal["pause", "here"]
"""A kind of record, the table's pause, or who is present. `Record` itself stands for every kind."""
Changes = Sequence[tuple[R | None, R | None]]
"""The changed records of one kind, each before and after. None means that it is new, or gone."""
Affected = Callable[[Table, Table, Changes[Any]], bool | Iterable[str]]
"""Takes the table before and after. Returns the ids of the records or seats that are affected, or True for all."""
Value = Mapping[str, object]
"""What a view function returns. Give each a `TypedDict`, so that mypy refuses a key that was not meant to be sent."""
Opened = Mapping[str, str]
"""By the name of a `DetailView`, the id of the record that a connection has open."""


@dataclass(frozen=True, eq=False)
class BaseView:
    """A view has one value for each of its keys and each role of viewer."""

    has_ids: ClassVar[bool] = False
    """Whether frames carry its keys."""

    name: str
    """Its `kind` in frames."""
    _: KW_ONLY
    reads: Sequence[Source] = ()
    """All that it takes from the table. On a page load, reading any other kind raises `UndeclaredRead`."""
    reads_part_of: Mapping[Source, Affected] = field(default_factory=dict)
    """Like `reads`, but each source has a function that says what a change to it affects. Use it only for speed."""
    panels: Sequence[Panel] = ()
    """Where the page shows it."""

    @property
    def json_key(self) -> str | None:
        """Its key in the table's view. With None, its own keys are merged into that view."""
        return None

    def sources(self) -> dict[Source, Affected]:
        return dict.fromkeys(self.reads, _everything) | dict(self.reads_part_of)

    def keys(self, table: Table) -> Iterable[str]:
        return ("",)

    def keys_for(self, seat: Seat, opened: Opened, keys: Collection[str]) -> Iterable[str]:
        """Which of these keys a connection is sent."""
        return keys

    def owners_of(self, table: Table, key: str) -> Owners:
        return {}

    def value(self, table: Table, key: str, role: ViewerRole, readable: Table | None = None) -> Value | None:
        """Call the view's function, with `readable` in place of the whole table if that is given."""
        return None


@dataclass(frozen=True, eq=False)
class View(BaseView):
    """One value for the whole table."""

    show: Callable[[Table, ViewerRole], Value | None]
    _: KW_ONLY
    owners: Callable[[Table], Owners] | None = None
    """Gives each seat its `role.owns`."""
    merged: bool = True
    """If not, the table's view has the value under the view's name."""

    @property
    def json_key(self) -> str | None:
        return None if self.merged else self.name

    def owners_of(self, table: Table, key: str) -> Owners:
        return self.owners(table) if self.owners else {}

    def value(self, table: Table, key: str, role: ViewerRole, readable: Table | None = None) -> Value | None:
        return self.show(readable or table, role)


@dataclass(frozen=True, eq=False)
class SeatView(BaseView):
    """A value for each seat, which only that seat is sent. It is merged into the table's view."""

    show: Callable[[Table, Seat], Value]

    def keys(self, table: Table) -> Iterable[str]:
        return table.seats

    def keys_for(self, seat: Seat, opened: Opened, keys: Collection[str]) -> Iterable[str]:
        return (seat.id,) if seat.id in keys else ()

    def value(self, table: Table, key: str, role: ViewerRole, readable: Table | None = None) -> Value | None:
        seat = table.seats.get(key)
        return self.show(readable or table, seat) if seat else None


@dataclass(frozen=True, eq=False)
class _RecordView(BaseView, Generic[R]):
    has_ids = True

    kind: type[R]
    show: Callable[[Table, R, ViewerRole], Value | None]
    """Returns None to hide the record from this viewer."""
    _: KW_ONLY
    owners: Callable[[R], Iterable[str | None]] | None = None
    """The ids of the seats that own a record, or know more of it than others. Each has its own id in `role.owns`."""

    def sources(self) -> dict[Source, Affected]:
        own: dict[Source, Affected] = {self.kind: changed_ids}
        return own | super().sources()

    def keys(self, table: Table) -> Iterable[str]:
        return table.all(self.kind)

    def owners_of(self, table: Table, key: str) -> Owners:
        record = table.find(self.kind, key)
        return {seat: (seat,) for seat in self.owners(record) if seat} if record and self.owners else {}

    def value(self, table: Table, key: str, role: ViewerRole, readable: Table | None = None) -> Value | None:
        record = table.find(self.kind, key)
        return self.show(readable or table, record, role) if record else None


@dataclass(frozen=True, eq=False)
class ListView(_RecordView[R]):
    """A value for each record of a kind, with its `id`. The table's view lists them under the name plus "s"."""

    _: KW_ONLY
    sort_key: Callable[[R], int] = lambda record: 0
    """Records with the same key are in order of position."""
    shortlist: Callable[[list[Any]], list[Any]] | None = None
    """For a list that may be long: picks the values that a new page starts with."""

    @property
    def json_key(self) -> str:
        return self.name + "s"

    def ordered(self, table: Table) -> list[str]:
        return [record.id for record in sorted(table.all(self.kind).values(), key=self.sort_key)]

    def has_moved(self, before: Table, after: Table, key: str) -> bool:
        return self.sort_key(before.all(self.kind)[key]) != self.sort_key(after.all(self.kind)[key])


@dataclass(frozen=True, eq=False)
class DetailView(_RecordView[R]):
    """One record in full, sent only to the connections that have opened it."""

    _: KW_ONLY
    default: Callable[[Table, Seat], str | None] = lambda table, seat: None
    """The id of the record that a new page opens."""

    def keys_for(self, seat: Seat, opened: Opened, keys: Collection[str]) -> Iterable[str]:
        return (opened[self.name],) if opened.get(self.name) in keys else ()


def changed_ids(before: Table, after: Table, changes: Changes[Record]) -> list[str]:
    return [record.id for old, new in changes if (record := new or old)]


def _everything(before: Table, after: Table, changes: Changes[Record]) -> bool:
    return True


class UndeclaredRead(Exception):
    """A view read a kind of record that it does not declare, so it would not be sent again when one changes."""


class _DeclaredRecords(dict[type, Mapping[str, Any]]):
    def __missing__(self, kind: type) -> NoReturn:
        raise UndeclaredRead(f"This view reads {kind.__name__}. Add that to its `reads`.")


def restricted(table: Table, sources: Collection[Source]) -> Table:
    """A table that has nothing but these sources."""
    if Record in sources:
        return table
    records = _DeclaredRecords({kind: table.records[kind] for kind in sources if isinstance(kind, type)})
    bare = Table(table.system, table.features, records, here=table.here if "here" in sources else frozenset())
    return table._replace(records=records, here=bare.here) if "pause" in sources else bare
