"""The state of one table: every record but the log's entries."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from app.engine.fields import sheet_fields
from app.engine.model import Campaign, GameDefinition, Seat
from app.engine.records import Listed, Record, listing
from app.engine.undo.steps import UndoHistory, UndoStep
from app.rules import Missing, Sheet, System, slow_work

if TYPE_CHECKING:
    from app.engine.feature import Features

R = TypeVar("R", bound=Record)


class Table(NamedTuple):
    """A named tuple, since one action makes many tables and a frozen dataclass is five times slower to copy."""

    system: System
    """The game as this campaign plays it. Every sheet at the table is an instance of its `sheet`."""
    features: "Features"
    records: Mapping[type, Mapping[str, Any]]
    """Use `all`, `one`, `find` and `get`. A new table shares every mapping that did not change."""
    pause: str | None = None
    """The id of the pause, while there is one."""
    pause_notes: tuple[str, ...] = ()
    last_position: int = 0
    """The counter that orders the log and every list."""
    here: frozenset[str] = frozenset()
    """The ids of the seats that are shown as present. Never stored."""
    unattended: bool = False
    """Whether the pause has gone long with no sign of a GM. Never stored."""

    @classmethod
    def from_records(cls, system: System, features: "Features", records: Iterable[Record]) -> "Table":
        """A table of these records, which come in order of position."""
        by_kind: dict[type, Any] = {kind: {} for kind in features.records}
        for record in records:
            by_kind[type(record)][record.id] = record
        table = cls(system, features, by_kind | {UndoStep: UndoHistory.of(by_kind[UndoStep].values())})
        return table._as_defined()

    def all(self, kind: type[R]) -> Mapping[str, R]:
        """The records of a kind by id, in order of position. A `KeyError` means that no feature lists the kind."""
        return self.records[kind]

    def one(self, kind: type[R]) -> R | None:
        """The record of a kind that a campaign has at most one of."""
        return next(iter(self.records[kind].values()), None)

    def find(self, kind: type[R], record_id: str) -> R | None:
        return self.records[kind].get(record_id)

    def get(self, kind: type[R], record_id: str) -> R:
        """Like `find`, but refuses the command if there is no such record. It does not ask who may see the record."""
        if (record := self.find(kind, record_id)) is None:
            raise Missing(kind.spec.missing)
        return record

    @property
    def campaign(self) -> Campaign:
        campaign: Campaign = next(iter(self.records[Campaign].values()))
        return campaign

    @property
    def seats(self) -> Mapping[str, Seat]:
        return self.records[Seat]

    @property
    def players(self) -> list[Seat]:
        """The seats that are neither GMs nor displays."""
        return [seat for seat in self.seats.values() if seat.is_player]

    @property
    def history(self) -> UndoHistory:
        return cast(UndoHistory, self.records[UndoStep])

    def with_record(self, record: Record, keep: bool = True) -> "Table":
        """A table with this record in it, or with `keep=False` without it."""
        kind = type(record)
        if isinstance(record, UndoStep):
            return self.with_all(kind, self.history.with_step(record, keep))
        if isinstance(record, Listed):
            return self.with_all(kind, listing(cast("dict[str, Listed]", self.records[kind]), record, keep))
        table = self.with_all(kind, {record.id: record} if keep else {})
        return table._as_defined() if kind is GameDefinition else table

    def with_all(self, kind: type[R], records: Mapping[str, Any]) -> "Table":
        """A table with just these records of a kind."""
        return self._replace(records={**self.records, kind: records})

    def _as_defined(self) -> "Table":
        """The table under the game that its `GameDefinition` defines. What the sheets hold stays as it is."""
        if self.system.from_definition is None:
            return self
        slow_work()
        definition = self.one(GameDefinition)
        table = self._replace(system=self.system.from_definition(definition.text if definition else ""))
        for kind, records in self.records.items():
            if sheet_fields(kind):
                table = table.with_all(kind, {key: _recast(each, table.system.sheet) for key, each in records.items()})
        return table


def _recast(record: R, sheet: type[Sheet]) -> R:
    sheets: dict[str, Any] = {
        name: sheet.model_construct(**vars(getattr(record, name))) for name in sheet_fields(type(record))
    }
    return replace(record, **sheets)
