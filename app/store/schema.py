"""The tables of the database. A change here needs a migration."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, ForeignKey, Integer, MetaData, Table, Text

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


campaigns = Table(
    "campaigns",
    metadata,
    Column("id", Text, primary_key=True),
    Column("system", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("invite", Text, nullable=False, unique=True),
    Column("joining", Boolean, nullable=False),
    Column("house_rules", JSON, nullable=False),
    Column("pause", Text),
    Column("log_length", BigInteger, nullable=False, default=0),
    Column("revision", BigInteger, nullable=False, default=0),
)

seats = Table(
    "seats",
    metadata,
    Column("id", Text, primary_key=True),
    Column("campaign_id", Text, _campaign(), nullable=False, index=True),
    Column("position", Integer, nullable=False),
    Column("name", Text, nullable=False),
    Column("gm", Boolean, nullable=False),
    Column("token_hash", Text, nullable=False, unique=True),
)

characters = Table(
    "characters",
    metadata,
    Column("id", Text, primary_key=True),
    Column("campaign_id", Text, _campaign(), nullable=False, index=True),
    Column("position", Integer, nullable=False),
    Column("name", Text, nullable=False),
    Column("npc", Boolean, nullable=False),
    Column("exposure", Text, nullable=False),
    Column("owner_id", Text, ForeignKey("seats.id"), index=True),
    Column("borrower_id", Text, ForeignKey("seats.id"), index=True),
    Column("away", Boolean, nullable=False),
    Column("sheet", JSON, nullable=False),
    Column("sheet_version", Integer, nullable=False),
)

encounters = Table(
    "encounters",
    metadata,
    Column("id", Text, primary_key=True),
    Column("campaign_id", Text, _campaign(), nullable=False, unique=True),
    Column("members", JSON, nullable=False),
    Column("round", Integer, nullable=False),
    Column("order", JSON, nullable=False),
    Column("turn", Integer, nullable=False),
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
    Column("words", JSON, nullable=False),
    Column("cover", JSON(none_as_null=True)),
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
