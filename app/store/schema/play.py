"""Campaigns, seats, characters, fights and what undoes them."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, ForeignKey, Integer, Table, Text, false, true

from app.store.schema.base import listed, metadata, of_campaign, single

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
    Column("call_link", Text, nullable=False, server_default=""),
    Column("archived", Boolean, nullable=False, server_default=false()),
    # False while an import is still writing it, or a deletion removing it.
    Column("whole", Boolean, nullable=False, server_default=true()),
    Column("pause", Text),
    Column("pause_notes", JSON, nullable=False, default=()),
    Column("last_position", BigInteger, nullable=False, default=0),
    Column("revision", BigInteger, nullable=False, default=0),
)

# One for each import that is still writing. `at` is when it last did.
imports = Table(
    "imports",
    metadata,
    Column("campaign_id", Text, of_campaign(), primary_key=True),
    Column("ticket", Text),
    Column("done", Double, nullable=False),
    Column("at", BigInteger, nullable=False),
)

seats = listed(
    "seats",
    Column("name", Text, nullable=False),
    Column("gm", Boolean, nullable=False),
    Column("display", Boolean, nullable=False),
    Column("token_hash", Text, nullable=False, unique=True),
)

characters = listed(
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

encounters = single(
    "encounters",
    Column("round", Integer, nullable=False),
    Column("turn", Integer, nullable=False),
    *(Column(name, JSON, nullable=False) for name in ("members", "order", "unrolled", "surprised", "spent", "marks")),
    Column("spent_ahead", JSON, nullable=False, server_default="{}"),
)

memories = single(
    "memories",
    Column("encounter", Text, nullable=False),
    Column("rolls", JSON, nullable=False),
    Column("started", BigInteger, nullable=False),
)

safety = single(
    "safety",
    Column("boundaries", JSON, nullable=False),
    Column("held", JSON, nullable=False),
    Column("batch_due", BigInteger),
    Column("check_in", JSON(none_as_null=True)),
    Column("stars", JSON(none_as_null=True)),
    Column("announcements", JSON, nullable=False, server_default="[]"),
    Column("resumed_at", BigInteger),
)

asks = listed(
    "asks",
    Column("character", Text, ForeignKey("characters.id"), nullable=False, index=True),
    Column("picks", JSON, nullable=False),
    *(Column(name, Text, nullable=False) for name in ("stat", "reason", "purpose", "visibility")),
)

tasks = listed(
    "tasks",
    Column("name", Text, nullable=False),
    *(Column(name, Integer, nullable=False) for name in ("target", "seconds", "progress")),
)

lineups = listed(
    "lineups",
    Column("name", Text, nullable=False),
    Column("members", JSON, nullable=False),
    Column("opponents", JSON, nullable=False, server_default="{}"),
    Column("fought", Boolean, nullable=False, server_default=false()),
)

notes = listed("notes", Column("text", Text, nullable=False))

acts = listed(
    "acts",
    Column("seat_id", Text, nullable=False),
    Column("label", Text, nullable=False),
    Column("edits", JSON, nullable=False),
    Column("character", Text),
    *(Column(name, Boolean, nullable=False) for name in ("by_gm", "public", "rolled", "ended_turn")),
    Column("undone_by", Text),
    Column("undone_at", BigInteger, nullable=False),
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
