"""Records to rows and back."""

from dataclasses import fields
from functools import cache
from typing import Any, TypeVar

import sqlalchemy

from app.rules import Place, System
from app.store import schema
from app.store.errors import Unavailable
from app.table import Campaign, Character, Encounter, Entry, Record, Seat, Table

R = TypeVar("R", bound=Record | Entry)

# In the order in which foreign keys let them be inserted.
TABLES: dict[type, sqlalchemy.Table] = {
    Campaign: schema.campaigns,
    Seat: schema.seats,
    Character: schema.characters,
    Encounter: schema.encounters,
    Entry: schema.entries,
}


@cache
def _names(kind: type) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind))


def to_row(record: Record | Entry, table: Table) -> dict[str, Any]:
    kind: type = type(record)
    row = {name: getattr(record, name) for name in _names(kind)}
    if isinstance(record, Campaign):
        return row | {"system": table.system.id}
    if isinstance(record, Character):
        row |= {"sheet": record.sheet.model_dump(), "sheet_version": record.sheet.version}
    return row | {"campaign_id": table.campaign.id}


def from_row(kind: type[R], row: sqlalchemy.RowMapping, **converted: Any) -> R:
    names: type = kind
    return kind(**{name: row[name] for name in _names(names)} | converted)


def character(row: sqlalchemy.RowMapping, system: System) -> Character:
    if row["sheet_version"] != system.sheet.version:
        raise Unavailable(f"A sheet has version {row['sheet_version']}, which this Storytable cannot read.")
    return from_row(Character, row, sheet=system.sheet.model_validate(row["sheet"]))


def encounter(row: sqlalchemy.RowMapping) -> Encounter:
    order = tuple(Place(**place | {"rank": tuple(place["rank"])}) for place in row["order"])
    return from_row(Encounter, row, members=tuple(row["members"]), order=order)
