"""The table of the log's entries."""

from sqlalchemy import BigInteger, Column, Table, Text

from app.engine import Entry
from app.storage.schema.base import columns_of, metadata, of_campaign

# Authors and recipients are not foreign keys, since entries stay when a seat is removed.
entries = Table(
    Entry.spec.table,
    metadata,
    Column("campaign_id", Text, of_campaign(), primary_key=True),
    Column("position", BigInteger, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    *columns_of(Entry, but=("id", "position")),
)
