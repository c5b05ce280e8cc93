"""Records to rows and back."""

from typing import Any

import sqlalchemy
from sqlalchemy import Connection, bindparam, select

from app.rules import System
from app.store import schema
from app.store.errors import Unavailable
from app.table import (
    Act,
    Ask,
    Campaign,
    Character,
    Encounter,
    Entry,
    Lineup,
    Memory,
    Note,
    Record,
    Safety,
    Seat,
    Table,
    Task,
)
from app.table.fields import build, fields_of, unlike_fields
from app.table.journal.records import Beat, Handout, Page
from app.table.maps.records import Drawing, Fittings, Paint, Scene, Showing, Sight, Token, Walls
from app.table.state import HOMES

# In the order in which foreign keys let them be inserted.
TABLES: dict[type, sqlalchemy.Table] = {
    Campaign: schema.play.campaigns,
    Seat: schema.play.seats,
    Character: schema.play.characters,
    Encounter: schema.play.encounters,
    Memory: schema.play.memories,
    Safety: schema.play.safety,
    Ask: schema.play.asks,
    Task: schema.play.tasks,
    Lineup: schema.play.lineups,
    Note: schema.play.notes,
    Page: schema.journal.pages,
    Beat: schema.journal.beats,
    Handout: schema.journal.handouts,
    Scene: schema.maps.scenes,
    Showing: schema.maps.showings,
    Token: schema.maps.tokens,
    Drawing: schema.maps.drawings,
    Walls: schema.maps.walls,
    Fittings: schema.maps.fittings,
    Paint: schema.maps.paints,
    Sight: schema.maps.sights,
    Act: schema.play.acts,
    Entry: schema.log.entries,
}
# Built once, since after a restart every table is loaded at the same time.
_OF_A_CAMPAIGN = {
    kind: select(rows).filter_by(campaign_id=bindparam("campaign_id"))
    for kind, rows in TABLES.items()
    if kind is not Campaign
}


def to_row(record: Record | Entry, table: Table) -> dict[str, Any]:
    row = fields_of(record)
    if isinstance(record, Campaign):
        return row | {"system": table.system.id}
    if isinstance(record, Character):
        row["sheet_version"] = record.sheet.version
    row["campaign_id"] = table.campaign.id
    return row


def changed_columns(before: Record | Entry, after: Record | Entry) -> dict[str, Any]:
    """With the id. Only what is new, since to set a column is to rewrite its indexes and check its foreign keys."""
    return {name: getattr(after, name) for name in (*unlike_fields(before, after), "id")}


def read_table(connection: Connection, campaign: sqlalchemy.RowMapping, system: System) -> Table:
    homes: dict[str, Any] = {"campaign": build(Campaign, campaign, system)}
    for kind, home in HOMES.items():
        if home in homes:
            continue
        rows = TABLES[kind]
        found = connection.execute(_OF_A_CAMPAIGN[kind], {"campaign_id": campaign["id"]}).mappings().all()
        records = [_record(kind, row, system) for row in sorted(found, key=lambda row: row.get("position", 0))]
        homes[home] = {record.id: record for record in records} if "position" in rows.c else next(iter(records), None)
    return Table(
        system,
        pause=campaign["pause"],
        pause_notes=tuple(campaign["pause_notes"]),
        last_position=campaign["last_position"],
        **homes,
    )


def _record(kind: type[Record], row: sqlalchemy.RowMapping, system: System) -> Record:
    if kind is Character and row["sheet_version"] != system.sheet.version:
        raise Unavailable(f"A sheet has version {row['sheet_version']}, which this Storytable cannot read.")
    return build(kind, row, system)
