"""Stored pictures. A scene's has no `data` of its own, and its `size` is that of its tiles."""

from sqlalchemy import BigInteger, Column, ForeignKey, Integer, LargeBinary, Table, Text

from app.storage.schema.base import metadata, of_campaign

pictures = Table(
    "pictures",
    metadata,
    Column("id", Text, primary_key=True),
    Column("campaign_id", Text, of_campaign(), nullable=False, index=True),
    Column("size", BigInteger, nullable=False),
    Column("data", LargeBinary, nullable=False),
    Column("unused_since", BigInteger, index=True),
)

tiles = Table(
    "tiles",
    metadata,
    Column("picture_id", Text, ForeignKey("pictures.id", ondelete="CASCADE"), primary_key=True),
    Column("level", Integer, primary_key=True),
    Column("x", Integer, primary_key=True),
    Column("y", Integer, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)
