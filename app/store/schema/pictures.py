"""Stored pictures."""

from sqlalchemy import BigInteger, Column, LargeBinary, Table, Text

from app.store.schema.base import metadata, of_campaign

pictures = Table(
    "pictures",
    metadata,
    Column("id", Text, primary_key=True),
    Column("campaign_id", Text, of_campaign(), nullable=False, index=True),
    Column("size", BigInteger, nullable=False),
    Column("data", LargeBinary, nullable=False),
)
