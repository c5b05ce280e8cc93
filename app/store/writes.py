"""Many tables' actions as one transaction, in as few statements as they allow."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Text, bindparam
from sqlalchemy.exc import IntegrityError

from app.store import volumes
from app.store.errors import Conflict
from app.store.news import touches
from app.store.rows import TABLES, to_row
from app.store.schema import cluster, play
from app.table import Campaign, Entry, Outcome
from app.table.journal.records import Page


class Receipt(NamedTuple):
    seat_id: str
    command_id: str
    at: int


class Commit(NamedTuple):
    revision: int
    """The revision that the outcome was worked out from: 0 for a new campaign."""
    outcome: Outcome
    receipt: Receipt | None = None
    trail_at: int | None = None
    """The time, if other processes are to find what it touched."""


_ADVANCE = play.campaigns.update().where(
    play.campaigns.c.id == bindparam("key"), play.campaigns.c.revision == bindparam("expected")
)
_RECEIPT, _TRAIL = play.receipts.insert(), cluster.trail.insert()
# The trail of a ruling holds the roll as it was, which must not outlive its erasure.
_FORGET_CARDS = cluster.trail.delete().where(cluster.trail.c.touched.cast(Text).contains('"cards"'))
# Deletions come last and in reverse, so that nothing goes while something still refers to it.
_STATEMENTS = {
    **{("insert", kind): rows.insert() for kind, rows in TABLES.items()},
    **{("update", kind): rows.update().where(rows.c.id == bindparam("key")) for kind, rows in TABLES.items()},
    **{("delete", kind): rows.delete().where(rows.c.id == bindparam("key")) for kind, rows in reversed(TABLES.items())},
}


def write(connection: Connection, commits: Sequence[Commit]) -> None:
    """At most one commit for each campaign."""
    rows = _rows(commits)
    receipts = [c.receipt._asdict() | {"answer": c.outcome.answer} for c in commits if c.receipt]
    try:
        if founded := rows.pop(("insert", Campaign), None):
            connection.execute(_STATEMENTS["insert", Campaign], founded)
        _advance(connection, commits)
        if receipts:
            connection.execute(_RECEIPT, receipts)
        for erasing in filter(erases, commits) if ("update", Entry) in rows else ():
            connection.execute(_FORGET_CARDS.filter_by(campaign_id=erasing.outcome.table.campaign.id))
        if trail := [_trail(commit) for commit in commits if commit.trail_at is not None]:
            connection.execute(_TRAIL, trail)
        for name, statement in _STATEMENTS.items():
            if name in rows:
                connection.execute(statement, rows[name])
        for commit in commits if ("update", Entry) in rows else ():
            volumes.follow(connection, commit.outcome.table.campaign.id, commit.outcome.changes)
    except IntegrityError as error:
        raise Conflict from error


def erases(commit: Commit) -> bool:
    return any(
        isinstance(before, Page) if after is None else before and isinstance(after, Entry) and after.is_erased
        for before, after in commit.outcome.changes
    )


def _advance(connection: Connection, commits: Sequence[Commit]) -> None:
    # In id order, so that two processes cannot each hold a lock that the other waits for.
    advances = [
        {
            "key": outcome.table.campaign.id,
            "expected": revision,
            "revision": revision + 1,
            "pause": outcome.table.pause,
            "pause_notes": outcome.table.pause_notes,
            "last_position": outcome.table.last_position,
        }
        for revision, outcome, *_ in sorted(commits, key=lambda commit: commit.outcome.table.campaign.id)
    ]
    if connection.execute(_ADVANCE, advances).rowcount != len(advances):
        raise Conflict


def _trail(commit: Commit) -> dict[str, Any]:
    key = {"campaign_id": commit.outcome.table.campaign.id, "revision": commit.revision + 1}
    return key | {"at": commit.trail_at, "touched": list(touches(commit.outcome.changes))}


def _rows(commits: Sequence[Commit]) -> dict[tuple[str, type], list[dict[str, Any]]]:
    rows: dict[tuple[str, type], list[dict[str, Any]]] = defaultdict(list)
    for _, outcome, *_ in commits:
        for before, after in outcome.changes:
            if before and after:
                rows["update", type(after)].append(to_row(after, outcome.table) | {"key": after.id})
            elif after:
                rows["insert", type(after)].append(to_row(after, outcome.table))
            elif before:
                rows["delete", type(before)].append({"key": before.id})
    return rows
