"""Declaring a kind of record. Its database table, bounds, undo, export and import all derive from the declaration.

    @record(table="clocks", limit=50)
    class Clock(Listed):
        name: Name
        segments: Annotated[int, Field(ge=2, le=24)]
        scene: Annotated[str, Ref(Scene, if_deleted="drop")] | None = None

Bounds are pydantic's. A command that breaks one is refused, and so is an imported file. Unless a field says otherwise,
a string has at most 100 characters and an integer fits a 32-bit column. A field that is added later needs a default.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, Self, TypeVar, dataclass_transform

from pydantic import AfterValidator, Field, ValidationInfo

from app.engine.limits import Limits
from app.i18n import _

if TYPE_CHECKING:
    from app.engine.model import Seat
    from app.engine.references import NewIds
    from app.engine.table import Table

R = TypeVar("R", bound="Record")
L = TypeVar("L", bound="Listed")


class Option(Enum):
    """Put these in a field's `Annotated`."""

    NOT_EXPORTED = auto()
    """An imported record gets the field's default."""
    UNIQUE = auto()
    BIG_INTEGER = auto()


@dataclass(frozen=True)
class Ref:
    """Marks a string as the id of another record, so that an import gives both the same new id."""

    to: type
    if_deleted: Literal["forbid", "drop", "keep"] = "forbid"
    """With `forbid`, undo and import insist that the other record exists. Otherwise it may be gone: an export then
    either keeps the id, or drops it. What it drops is the list item, the optional value, or else the whole record."""
    foreign_key: bool = False
    attribute: str | None = None
    """For a value that is not itself the id: the attribute that is."""


class File:
    """What a `Ref` to a stored file points at. A file is kept for as long as a record or an undo step refers to it."""


def limited(check: Callable[[Limits, str], str]) -> AfterValidator:
    """Bounds a string by a method of `Limits`, whose figures are the server's settings."""

    def validate(text: str, info: ValidationInfo) -> str:
        # A command is parsed without the limits. The record that it changes is checked with them.
        return check(info.context, text) if isinstance(info.context, Limits) else text

    return AfterValidator(validate)


LongText = Annotated[str, Field(max_length=2**30)]
Name = Annotated[LongText, limited(Limits.name)]
Key = Annotated[str, Field(pattern=r"^[0-9A-Za-z_-]{1,100}$")]
"""An id that is not a record's."""
Int64 = Annotated[int, Field(ge=0, le=2**52), Option.BIG_INTEGER]
FileId = Annotated[str, Ref(File, if_deleted="drop")]


@dataclass(frozen=True)
class RecordSpec:
    table: str
    limit: Callable[[Limits], int]
    too_many: Callable[[int], str]
    missing: str
    undoable: bool
    exported: bool
    undo_name: str
    wipe_on_delete: bool
    loaded: bool


@dataclass(frozen=True, slots=True)
class Record:
    """One row in the database. A campaign has at most one record of a kind, unless the kind is `Listed`."""

    spec: ClassVar[RecordSpec]
    merged_by_undo: ClassVar[tuple[str, ...]] = ()
    """Fields that are lists of ids, in which undo takes back only its own additions and removals."""
    retired_fields: ClassVar[tuple[str, ...]] = ()
    """Fields that only older exports have, and that an import passes over."""

    id: str

    def undone_whole(self, after: Self) -> tuple[str, ...]:
        """Fields that the undo step for a change to `after` stores whole, even if they are unchanged."""
        return ()

    def with_unique_values(self, table: "Table") -> Self:
        """What a table stores when it is given this record. Override it for a value that no two records may share."""
        return self

    def exported_for(self, gm: "Seat") -> Self | None:
        """What goes in the export that this GM makes. Override it to leave out what a GM may not see."""
        return self

    def as_stored(self) -> Self:
        """What its row holds. Override it to blank a field that is stored elsewhere, for `Feature.complete_rows`."""
        return self

    def new_id(self, ids: "NewIds") -> str:
        """Its id in an export or an import. Override it where the id is made of other ids."""
        return ids.add(type(self), self.id)

    def unused_files(self) -> Iterable[str]:
        """Files that it still refers to, but that need not be kept."""
        return ()


@dataclass(frozen=True, slots=True)
class Listed(Record):
    """A kind of record that a campaign has many of, in order of `position`."""

    position: Annotated[Int64, Option.NOT_EXPORTED]
    """An export keeps only the order, since the gaps would count the actions that its GM was not shown."""


def _too_many(limit: int) -> str:
    return _("A campaign can have at most {limit:,} of these.", limit=limit)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(
    *,
    table: str,
    limit: int | Callable[[Limits], int] = 1,
    too_many: Callable[[int], str] = _too_many,
    missing: str = _("That is not at this table. It may have been deleted."),
    undoable: bool = True,
    exported: bool = True,
    undo_name: str | None = None,
    wipe_on_delete: bool = False,
    loaded: bool = True,
) -> Callable[[type[R]], type[R]]:
    """Makes a frozen dataclass, and gives it its `spec`.

    Args:
        table: Its table in the database, and its file in an export.
        limit: How many a campaign can have.
        too_many: The refusal at that limit.
        missing: The refusal of `Table.get`.
        undoable: Whether undo takes back changes to it.
        exported: Whether exports have it. Backups have every record.
        undo_name: What stored undo steps call the kind, if not by the name of its class.
        wipe_on_delete: Whether a deleted one must leave SQLite's write-ahead log at once, as private text must.
        loaded: Whether a `Table` holds them. If not, commands can only add and drop them, and they are neither undone
            nor exported. Their feature leaves them out of its `records`, and defines and reads their table itself.
    """

    def declare(plain: type[R]) -> type[R]:
        if issubclass(plain, Listed) and limit == 1:
            raise TypeError(f"{plain.__name__} is Listed, so it needs a `limit`.")
        kind = dataclass(frozen=True, slots=True)(plain)
        most = limit if callable(limit) else lambda limits: limit
        name = undo_name or kind.__name__
        kind.spec = RecordSpec(
            table, most, too_many, missing, undoable and loaded, exported, name, wipe_on_delete, loaded
        )
        return kind

    return declare


def listing(records: dict[str, L], record: L, keep: bool) -> dict[str, L]:
    """A copy of `records`, in order of position, with this record in it or with `keep=False` without it."""
    if not keep and record.id not in records:
        return records
    copy = records.copy()
    if not keep:
        del copy[record.id]
        return copy
    out_of_order = bool(copy) and record.id not in copy and next(reversed(copy.values())).position > record.position
    copy[record.id] = record
    return dict(sorted(copy.items(), key=lambda item: item[1].position)) if out_of_order else copy
