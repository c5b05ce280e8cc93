"""The log."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Table, Text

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
)
