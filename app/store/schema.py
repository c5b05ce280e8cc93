"""The tables of the database. A change here needs a migration."""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)


def _campaign() -> ForeignKey:
    return ForeignKey("campaigns.id", ondelete="CASCADE")


def _listed(name: str, *columns: Column[Any]) -> Table:
    """Records that a campaign has any number of, in order."""
    return Table(
        name,
        metadata,
        Column("id", Text, primary_key=True),
        Column("campaign_id", Text, _campaign(), nullable=False, index=True),
        Column("position", BigInteger, nullable=False),
        *columns,
    )


def _single(name: str, *columns: Column[Any]) -> Table:
    """A record that a campaign has at most one of."""
    key, campaign = (
        Column("id", Text, primary_key=True),
        Column("campaign_id", Text, _campaign(), nullable=False, unique=True),
    )
    return Table(name, metadata, key, campaign, *columns)


campaigns = Table(
    "campaigns",
    metadata,
    Column("id", Text, primary_key=True),
    Column("system", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("invite", Text, nullable=False, unique=True),
    Column("joining", Boolean, nullable=False),
    Column("house_rules", JSON, nullable=False),
    Column("stats", JSON, nullable=False),
    Column("clock", BigInteger, nullable=False),
    Column("turn_seconds", Integer, nullable=False),
    Column("pause", Text),
    Column("pause_notes", JSON, nullable=False, default=()),
    Column("last_position", BigInteger, nullable=False, default=0),
    Column("revision", BigInteger, nullable=False, default=0),
)

seats = _listed(
    "seats",
    Column("name", Text, nullable=False),
    Column("gm", Boolean, nullable=False),
    Column("display", Boolean, nullable=False),
    Column("token_hash", Text, nullable=False, unique=True),
)

characters = _listed(
    "characters",
    Column("name", Text, nullable=False),
    Column("npc", Boolean, nullable=False),
    Column("exposure", Text, nullable=False),
    Column("owner_id", Text, ForeignKey("seats.id"), index=True),
    Column("borrower_id", Text, ForeignKey("seats.id"), index=True),
    Column("away", Boolean, nullable=False),
    Column("ally", Boolean, nullable=False),
    Column("numbers_shown", Boolean, nullable=False),
    Column("numbered", Boolean, nullable=False),
    Column("portrait", Text),
    Column("sheet", JSON, nullable=False),
    Column("sheet_version", Integer, nullable=False),
)

encounters = _single(
    "encounters",
    Column("round", Integer, nullable=False),
    Column("turn", Integer, nullable=False),
    *(Column(name, JSON, nullable=False) for name in ("members", "order", "unrolled", "surprised", "spent", "marks")),
)

memories = _single(
    "memories",
    Column("encounter", Text, nullable=False),
    Column("rolls", JSON, nullable=False),
    Column("started", BigInteger, nullable=False),
)

safety = _single(
    "safety",
    Column("boundaries", JSON, nullable=False),
    Column("held", JSON, nullable=False),
    Column("batch_due", BigInteger),
    Column("check_in", JSON(none_as_null=True)),
    Column("stars", JSON(none_as_null=True)),
)

asks = _listed(
    "asks",
    Column("character", Text, ForeignKey("characters.id"), nullable=False, index=True),
    Column("picks", JSON, nullable=False),
    *(Column(name, Text, nullable=False) for name in ("stat", "reason", "purpose", "visibility")),
)

tasks = _listed(
    "tasks",
    Column("name", Text, nullable=False),
    *(Column(name, Integer, nullable=False) for name in ("target", "seconds", "progress")),
)

lineups = _listed("lineups", Column("name", Text, nullable=False), Column("members", JSON, nullable=False))

notes = _listed("notes", Column("text", Text, nullable=False))

acts = _listed(
    "acts",
    Column("seat_id", Text, nullable=False),
    Column("label", Text, nullable=False),
    Column("edits", JSON, nullable=False),
    Column("character", Text),
    *(Column(name, Boolean, nullable=False) for name in ("by_gm", "public", "rolled", "ended_turn")),
    Column("undone_by", Text),
    Column("undone_at", BigInteger, nullable=False),
)

pictures = Table(
    "pictures",
    metadata,
    Column("id", Text, primary_key=True),
    Column("campaign_id", Text, _campaign(), nullable=False, index=True),
    Column("size", BigInteger, nullable=False),
    Column("data", LargeBinary, nullable=False),
)

# Authors and recipients are no foreign keys: what was said outlives the seat.
entries = Table(
    "entries",
    metadata,
    Column("campaign_id", Text, _campaign(), primary_key=True),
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

receipts = Table(
    "receipts",
    metadata,
    Column("seat_id", Text, primary_key=True),
    Column("command_id", Text, primary_key=True),
    Column("at", BigInteger, nullable=False, index=True),
    Column("answer", JSON, nullable=False),
    sqlite_with_rowid=False,
)
