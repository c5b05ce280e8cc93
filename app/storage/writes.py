"""Many tables' actions as one transaction, in as few statements as they allow."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import Connection, Text
from sqlalchemy.exc import IntegrityError

from app.engine import Campaign, Entry, Outcome
from app.storage.answers import dump_answer
from app.storage.bulk import Row, Shape, store
from app.storage.catch_up import changed_rows
from app.storage.errors import Conflict
from app.storage.rows import changed_columns, to_row
from app.storage.schema import campaigns, receipts, table_of, trail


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
    """The time, if other processes need a row in `trail` to find what changed."""


_RECEIPT = Shape("insert", receipts, (*Receipt._fields, "answer"))
_TRAIL = Shape("insert", trail, ("campaign_id", "revision", "at", "touched"))
# The trail of a ruling holds the roll as it was, which must not outlive its erasure.
_FORGET_CARDS = trail.delete().where(trail.c.touched.cast(Text).contains('"cards"'))


def write(connection: Connection, commits: Sequence[Commit]) -> None:
    """Takes at most one commit for each campaign. On Postgres it is one statement, unless one `needs_transaction`."""
    rows = _rows(commits)
    shapes = sorted(rows, key=_statement_order)
    try:
        if shapes[0][:2] == ("insert", campaigns):
            connection.execute(campaigns.insert(), rows[shapes.pop(0)])
        revisions = {commit.outcome.table.campaign.id: commit.revision for commit in commits}
        store(connection, revisions, {shape: rows[shape] for shape in shapes})
        for commit in commits if any(shape[:2] == ("update", table_of(Entry)) for shape in shapes) else ():
            campaign_id = commit.outcome.table.campaign.id
            if erases(commit):
                earlier = _FORGET_CARDS.where(trail.c.revision <= commit.revision)
                connection.execute(earlier.filter_by(campaign_id=campaign_id))
            for before, after in commit.outcome.changes:
                if isinstance(before, Entry) and isinstance(after, Entry):
                    for hook in commit.outcome.table.features.on_log_rewrite:
                        hook(connection, campaign_id, before, after)
    except IntegrityError as error:
        raise Conflict from error


def needs_transaction(commit: Commit) -> bool:
    """Whether the commit makes a campaign or rewrites the log, which one statement cannot do."""
    return not commit.revision or Entry in [type(before) for before, _ in commit.outcome.changes]


def erases(commit: Commit) -> bool:
    return any(
        before and before.spec.wipe_on_delete
        if after is None
        else before and isinstance(after, Entry) and after.is_erased
        for before, after in commit.outcome.changes
    )


def _rows(commits: Sequence[Commit]) -> dict[Shape, list[Row]]:
    rows: dict[tuple[Any, ...], list[Row]] = defaultdict(list)
    for revision, outcome, receipt, trail_at in commits:
        table = outcome.table
        own = {"id": table.campaign.id, "revision": revision + 1, "last_position": table.last_position}
        own |= {"pause": table.pause, "pause_notes": table.pause_notes}
        for before, after in outcome.changes:
            if isinstance(after, Campaign) and before:
                own |= changed_columns(before, after)
            elif before and after:
                row = changed_columns(before, after)
                rows["update", table_of(type(after)), tuple(row)].append(row)
            elif after:
                row = to_row(after, table)
                rows["insert", table_of(type(after)), tuple(row)].append(row)
            elif before:
                rows["delete", table_of(type(before)), ("id",)].append({"id": before.id})
        rows["update", campaigns, tuple(own)].append(own)
        if receipt:
            rows[_RECEIPT].append(dict(zip(_RECEIPT.columns, (*receipt, dump_answer(outcome.answer)), strict=True)))
        if trail_at is not None:
            values = table.campaign.id, revision + 1, trail_at, list(changed_rows(outcome.changes))
            rows[_TRAIL].append(dict(zip(_TRAIL.columns, values, strict=True)))
    return {Shape(*shape): some for shape, some in rows.items()}


@lru_cache(maxsize=512)
def _statement_order(shape: Shape) -> tuple[object, ...]:
    """Deletions come last and in reverse, so that no row goes while another still refers to it."""
    depth = shape.table.metadata.sorted_tables.index(shape.table)
    return ("insert", "update", "delete").index(shape.verb), -depth if shape.verb == "delete" else depth, shape.columns
