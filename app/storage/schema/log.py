"""The log."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Integer, Table, Text

from app.engine import Entry
from app.storage.schema.base import columns_of, metadata, of_campaign

# Authors and recipients are no foreign keys: what was said outlives the seat.
entries = Table(
    Entry.spec.table,
    metadata,
    Column("campaign_id", Text, of_campaign(), primary_key=True),
    Column("position", BigInteger, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    *columns_of(Entry, but=("id", "position")),
)

# The rest is worked out from the entries, away from any command's commit. With no rows it is simply worked out again.

log_marks = Table(
    "log_marks",
    metadata,
    Column("campaign_id", Text, of_campaign(), primary_key=True),
    # How far the log has been indexed.
    Column("position", BigInteger, nullable=False),
    # Counts every change to the index and to an old entry, so that a deleted text cannot be indexed late.
    Column("revision", BigInteger, nullable=False),
)

log_volumes = Table(
    "log_volumes",
    metadata,
    Column("campaign_id", Text, of_campaign(), primary_key=True),
    Column("reader", Text, primary_key=True),
    Column("first", BigInteger, primary_key=True),
    Column("last", BigInteger, nullable=False),
    # Before `lines`, so that SQLite need not step over those to read them.
    Column("dice", JSON, nullable=False),
    Column("vocabulary", Text, nullable=False),
    Column("lines", Text, nullable=False),
)

nights = Table(
    "nights",
    metadata,
    Column("campaign_id", Text, of_campaign(), primary_key=True),
    Column("position", BigInteger, primary_key=True),
    Column("ordinal", Integer, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("until", BigInteger, nullable=False),
    Column("title", Text, nullable=False),
    Column("played", Boolean, nullable=False),
)

DERIVED = (log_marks, log_volumes, nights)
