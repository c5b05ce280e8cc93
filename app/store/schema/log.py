"""The log."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Integer, Table, Text, false

from app.store.schema.base import metadata, of_campaign

# Authors and recipients are no foreign keys: what was said outlives the seat.
entries = Table(
    "entries",
    metadata,
    Column("campaign_id", Text, of_campaign(), primary_key=True),
    Column("position", BigInteger, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("at", BigInteger, nullable=False),
    Column("kind", Text, nullable=False),
    Column("audience", Text, nullable=False),
    Column("author_id", Text),
    Column("author", Text),
    Column("recipient_id", Text),
    Column("recipient", Text),
    Column("character", Text),
    Column("text", Text, nullable=False),
    Column("cards", JSON, nullable=False),
    Column("deed", JSON(none_as_null=True)),
    Column("sequel", JSON(none_as_null=True)),
    Column("in_pause", Boolean, nullable=False),
    Column("amended", Boolean, nullable=False),
    Column("revealed", Boolean, nullable=False),
    Column("undone", Boolean, nullable=False, server_default=false()),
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
