"""What processes tell each other. None of it belongs in a backup."""

from sqlalchemy import JSON, BigInteger, Column, Integer, Table, Text

from app.storage.schema.base import metadata, of_campaign

# Which rows each recent commit touched. Written only while there is another process to read it.
trail = Table(
    "trail",
    metadata,
    Column("campaign_id", Text, of_campaign(), primary_key=True),
    Column("revision", BigInteger, primary_key=True),
    Column("at", BigInteger, nullable=False),
    Column("touched", JSON, nullable=False),
)

# One row, on Postgres only.
host_keys = Table(
    "host_keys",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("key", Text, nullable=False),
)
