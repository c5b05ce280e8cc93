"""Many tables' actions as one transaction, in as few statements as they allow."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, Text
from sqlalchemy.exc import IntegrityError

from app.store import volumes
from app.store.bulk import Row, Shape, execute
from app.store.errors import Conflict
from app.store.news import touches
from app.store.rows import TABLES, to_row
from app.store.schema import cluster, play
from app.table import Entry, Outcome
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


_ADVANCE = Shape("update", play.campaigns, ("id", "revision", "pause", "pause_notes", "last_position"), "revision")
_RECEIPT = Shape("insert", play.receipts, (*Receipt._fields, "answer"))
_TRAIL = Shape("insert", cluster.trail, ("campaign_id", "revision", "at", "touched"))
# The trail of a ruling holds the roll as it was, which must not outlive its erasure.
_FORGET_CARDS = cluster.trail.delete().where(cluster.trail.c.touched.cast(Text).contains('"cards"'))
# Deletions come last and in reverse, so that nothing goes while something still refers to it.
_STEPS = [(verb, rows) for verb in ("insert", "update") for rows in TABLES.values()]
_STEPS += [("delete", rows) for rows in reversed(TABLES.values())]
_ORDER = {step: place for place, step in enumerate(_STEPS)}


def write(connection: Connection, commits: Sequence[Commit]) -> None:
    """At most one commit for each campaign."""
    rows = _rows(commits)
    shapes = sorted(rows, key=lambda shape: _ORDER[shape.verb, shape.table])
    rewriting = commits if any(shape[:2] == ("update", TABLES[Entry]) for shape in shapes) else ()
    receipts = [c.receipt._asdict() | {"answer": c.outcome.answer} for c in commits if c.receipt]
    try:
        if shapes and shapes[0][:2] == ("insert", play.campaigns):
            connection.execute(play.campaigns.insert(), rows[shapes.pop(0)])
        _advance(connection, commits)
        if receipts:
            execute(connection, _RECEIPT, receipts)
        for erasing in filter(erases, rewriting):
            connection.execute(_FORGET_CARDS.filter_by(campaign_id=erasing.outcome.table.campaign.id))
        if trail := [_trail(commit) for commit in commits if commit.trail_at is not None]:
            execute(connection, _TRAIL, trail)
        for shape in shapes:
            execute(connection, shape, rows[shape])
        for commit in rewriting:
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
            "id": outcome.table.campaign.id,
            "revision": revision + 1,
            "pause": outcome.table.pause,
            "pause_notes": outcome.table.pause_notes,
            "last_position": outcome.table.last_position,
        }
        for revision, outcome, *_ in sorted(commits, key=lambda commit: commit.outcome.table.campaign.id)
    ]
    if execute(connection, _ADVANCE, advances) != len(advances):
        raise Conflict


def _trail(commit: Commit) -> Row:
    key = {"campaign_id": commit.outcome.table.campaign.id, "revision": commit.revision + 1}
    return key | {"at": commit.trail_at, "touched": list(touches(commit.outcome.changes))}


def _rows(commits: Sequence[Commit]) -> dict[Shape, list[Row]]:
    rows: dict[Shape, list[Row]] = defaultdict(list)
    for commit in commits:
        table = commit.outcome.table
        for before, after in commit.outcome.changes:
            if before and after:
                # Only what is new, since to set a column is to rewrite its indexes and check its foreign keys.
                old = to_row(before, table)
                row = {name: new for name, new in to_row(after, table).items() if new is not old[name]}
                row["id"] = after.id
                rows[Shape("update", TABLES[type(after)], tuple(row))].append(row)
            elif after:
                row = to_row(after, table)
                rows[Shape("insert", TABLES[type(after)], tuple(row))].append(row)
            elif before:
                rows[Shape("delete", TABLES[type(before)], ("id",))].append({"id": before.id})
    return rows
