"""Catching up with what other processes have stored, at the cost of what they changed."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from sqlalchemy import Connection, RowMapping, bindparam, select

from app.rules import System
from app.store.rows import TABLES, read_table
from app.store.schema.cluster import trail
from app.store.schema.play import campaigns
from app.table import Campaign, Change, Entry, Record, Table
from app.table.fields import build, fields_of

# Past either, it is quicker to load the table whole.
MAX_REVISIONS, MAX_TOUCHED = 500, 1_000

Touch = tuple[str, str, dict[str, Any] | None]
"""A row's table and id. For a rewritten entry, also its fields as they were, since no process holds the log."""

CAMPAIGN = select(campaigns).where(campaigns.c.id == bindparam("id"), campaigns.c.whole)
_TRAIL = (
    select(trail.c.touched)
    .where(trail.c.campaign_id == bindparam("id"), trail.c.revision > bindparam("since"))
    .order_by(trail.c.revision)
    .limit(MAX_REVISIONS)
)
_KINDS = {rows.name: kind for kind, rows in TABLES.items()}
_BY_ID = {kind: select(rows).where(rows.c.id.in_(bindparam("ids"))) for kind, rows in TABLES.items()}


class News(NamedTuple):
    table: Table
    revision: int
    changes: Sequence[Change] | None
    """None if anything may have changed."""


def touches(changes: Sequence[Change]) -> Iterator[Touch]:
    for before, after in changes:
        if record := after or before:
            rewritten = isinstance(before, Entry) and isinstance(after, Entry) and _old_fields(before, after)
            yield TABLES[type(record)].name, record.id, rewritten or None


def _old_fields(before: Entry, after: Entry) -> dict[str, Any]:
    old, new = fields_of(before), fields_of(after)
    # Of an erased entry, only enough to tell whose screens held it.
    names = ("audience", "author_id", "recipient_id") if after.is_erased else old
    return {name: old[name] for name in names if old[name] != new[name]}


def read_news(connection: Connection, campaign: RowMapping, table: Table, revision: int) -> News:
    """The connection must see one state of the campaign throughout."""
    missed = campaign["revision"] - revision
    if not missed:
        return News(table, revision, ())
    commits = connection.scalars(_TRAIL, {"id": campaign["id"], "since": revision}).all()
    touched: dict[type, dict[str, dict[str, Any] | None]] = defaultdict(dict)
    for name, key, old in (touch for commit in commits for touch in commit):
        # The earliest value of each field is the one that screens hold.
        earlier = touched[_KINDS[name]].setdefault(key, old)
        touched[_KINDS[name]][key] = earlier and (old or {}) | earlier
    if len(commits) != missed or sum(map(len, touched.values())) > MAX_TOUCHED:
        return News(read_table(connection, campaign, table.system), campaign["revision"], None)

    changes: list[Change] = []
    for kind, olds in touched.items():
        rows = (
            [campaign] if kind is Campaign else connection.execute(_BY_ID[kind], {"ids": list(olds)}).mappings().all()
        )
        changes += _entries(rows, olds, table.system) if kind is Entry else _records(rows, olds, kind, table)
    changes = [change for change in changes if change.before != change.after]
    pause, notes, position = campaign["pause"], tuple(campaign["pause_notes"]), campaign["last_position"]
    table = replace(_changed(table, changes), pause=pause, pause_notes=notes, last_position=position)
    return News(table, campaign["revision"], changes)


def _records(rows: Sequence[RowMapping], keys: Collection[str], kind: type[Record], table: Table) -> Iterator[Change]:
    stored = {row["id"]: build(kind, row, table.system) for row in rows}
    return (Change(table.find(kind, key), stored.get(key)) for key in keys)


def _entries(rows: Sequence[RowMapping], olds: Mapping[str, dict[str, Any] | None], system: System) -> Iterator[Change]:
    for row in sorted(rows, key=lambda row: row["position"]):
        old = olds[row["id"]]
        yield Change(build(Entry, {**row, **old}, system) if old else None, build(Entry, row, system))


def _changed(table: Table, changes: Sequence[Change]) -> Table:
    # First out with what has gone or moved in its list, since something new may be taking its place.
    for before, after in changes:
        gone = after is None or getattr(before, "position", 0) != getattr(after, "position", 0)
        if before and gone and not isinstance(before, Entry):
            table = table.holding(before, keep=False)
    for _, after in changes:
        if after and not isinstance(after, Entry):
            table = table.holding(after)
    return table
