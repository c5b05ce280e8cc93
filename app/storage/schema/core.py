"""Campaigns and seats, and the server's bookkeeping about them."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, Table, Text, true

from app.engine import Campaign, Entry, Seat
from app.storage.schema.base import columns_of, metadata, of_campaign, table_of

campaigns = Table(
    Campaign.spec.table,
    metadata,
    Column("id", Text, primary_key=True),
    *columns_of(Campaign, but=("id",)),
    Column("system", Text, nullable=False),
    # False while an import is still writing it, or a deletion removing it.
    Column("whole", Boolean, nullable=False, server_default=true()),
    Column("pause", Text),
    Column("pause_notes", JSON, nullable=False, default=()),
    Column("last_position", BigInteger, nullable=False, default=0),
    Column("revision", BigInteger, nullable=False, default=0),
)

seats = table_of(Seat)

# A row for each import that is still writing. `at` is when it last did.
imports = Table(
    "imports",
    metadata,
    Column("campaign_id", Text, of_campaign(), primary_key=True),
    Column("ticket", Text),
    Column("done", Double, nullable=False),
    Column("at", BigInteger, nullable=False),
)

receipts = Table(
    "receipts",
    metadata,
    Column("seat_id", Text, primary_key=True),
    Column("command_id", Text, primary_key=True),
    Column("at", BigInteger, nullable=False, index=True),
    Column("answer", JSON, nullable=False),
    sqlite_with_rowid=False,
)

# Authors and recipients are not foreign keys, since entries stay when a seat is removed.
entries = Table(
    Entry.spec.table,
    metadata,
    Column("campaign_id", Text, of_campaign(), primary_key=True),
    Column("position", BigInteger, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    *columns_of(Entry, but=("id", "position")),
)
