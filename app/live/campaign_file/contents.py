"""Where things are in an export. docs/backups.md describes the same."""

from app.store import schema
from app.store.rows import TABLES
from app.table import Entry
from app.table.campaign_file.relabelling import RELABEL

FILES = {kind: f"{TABLES[kind].name}.jsonl" for kind in (*RELABEL, Entry)}
PICTURES = "pictures.jsonl"

STAY_BEHIND = {
    schema.play.acts: "Undo holds old versions of secrets, and could put anything anywhere if it came from a file.",
    schema.play.memories: "The dice that undo keeps.",
    schema.play.receipts: "They answer repeats of commands that were sent to this server.",
    schema.play.imports: "This server's own bookkeeping.",
    **dict.fromkeys(schema.log.DERIVED, "Worked out again from the log."),
}
"""The tables that do not travel, and why."""


def picture_file(key: str, tile: str | None = None) -> str:
    return f"pictures/{key}/{tile}" if tile else f"pictures/{key}.webp"
