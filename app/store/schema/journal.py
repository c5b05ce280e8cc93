"""The journal and the adventure outline."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Text

from app.store.schema.base import listed, single

pages = listed(
    "pages",
    Column("title", Text, nullable=False),
    Column("owner_id", Text, nullable=False),
    Column("version", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("public", Boolean, nullable=False),
    Column("gms", Boolean, nullable=False),
    Column("readers", JSON, nullable=False),
    Column("joint", Boolean, nullable=False),
    Column("binned", Boolean, nullable=False),
    Column("pictures", JSON, nullable=False),
)
beats = listed(
    "beats",
    Column("title", Text, nullable=False),
    Column("rank", BigInteger, nullable=False),
    Column("done", Boolean, nullable=False),
    Column("scene", Text),
    Column("saved", Text),
    Column("pages", JSON, nullable=False),
)
handouts = single("handouts", Column("page", Text, nullable=False), Column("showing", Text, nullable=False))
