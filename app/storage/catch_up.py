"""Catching up with other processes' commits. The `trail` table says which rows each changed, so only those are read."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, RowMapping, bindparam, select, tuple_

from app.engine import Campaign, Change, Entry, Features, GameDefinition, Record, Table
from app.engine.fields import build, fields_of
from app.rules import System, _
from app.storage.errors import Unplayable
from app.storage.rows import completed, from_row, read_table, with_campaign_row
from app.storage.schema import campaigns, table_of, trail

# Past either of these, it is quicker to load the whole table.
MAX_REVISIONS, MAX_TOUCHED = 200, 1_000

ChangedRow = tuple[str, str, dict[str, Any] | None]
"""A row's table and id. For a rewritten entry, also its fields as they were, since no process holds the log."""
ChangedRows = dict[type, dict[str, dict[str, Any] | None]]
TableAtRevision = tuple[Table, int]

CAMPAIGN = select(campaigns).where(campaigns.c.id == bindparam("id"), campaigns.c.whole)
_TRAIL = (
    select(trail.c.campaign_id, trail.c.touched)
    .where(tuple_(trail.c.campaign_id, trail.c.revision).in_(bindparam("keys")))
    .order_by(trail.c.revision)
)


class CatchUp(NamedTuple):
    table: Table
    revision: int
    changes: Sequence[Change] | None
    """None if anything may have changed."""


def changed_rows(changes: Sequence[Change]) -> Iterator[ChangedRow]:
    for before, after in changes:
        if (record := after or before) and record.spec.loaded:
            rewritten = isinstance(before, Entry) and isinstance(after, Entry) and _old_fields(before, after)
            yield record.spec.table, record.id, rewritten or None


def _old_fields(before: Entry, after: Entry) -> dict[str, Any]:
    old, new = fields_of(before), fields_of(after)
    # An erased entry keeps only enough to tell whose screens held it.
    names = ("audience", "author_id", "recipient_id") if after.is_erased else old
    return {name: old[name] for name in names if old[name] != new[name]}


def read_changes(connection: Connection, known: Sequence[TableAtRevision]) -> list[CatchUp | None]:
    """Brings many tables up to date in as few queries as one takes. The connection must read from one snapshot.

    None for a table that is gone, or that the trail cannot bring up to date.
    """
    features = known[0][0].features
    stored = _by_id(connection, features, Campaign, [table.campaign.id for table, _revision in known])
    missed = {
        key: range(revision + 1, stored[key]["revision"] + 1)
        for table, revision in known
        if (key := table.campaign.id) in stored
        and stored[key]["whole"]
        and 0 <= stored[key]["revision"] - revision <= MAX_REVISIONS
    }
    # A new definition changes the class of every sheet.
    touched = {key: rows for key, rows in _touched(connection, missed, features).items() if GameDefinition not in rows}
    wanted: dict[type, list[str]] = defaultdict(list)
    for kind, olds in (each for kinds in touched.values() for each in kinds.items()):
        wanted[kind] += olds
    rows = {
        kind: stored if kind is Campaign else _by_id(connection, features, kind, ids) for kind, ids in wanted.items()
    }
    return [
        _caught_up(table, stored[key], touched[key], rows) if (key := table.campaign.id) in touched else None
        for table, _revision in known
    ]


def read_whole(
    connection: Connection, campaign_id: str, systems: Mapping[str, System], features: Features
) -> CatchUp | None:
    campaign = connection.execute(CAMPAIGN, {"id": campaign_id}).mappings().first()
    if campaign is None:
        return None
    if campaign["system"] not in systems:
        raise Unplayable(_("Its game, “{game}”, is missing from this server or broken.", game=campaign["system"]))
    return CatchUp(read_table(connection, campaign, systems[campaign["system"]], features), campaign["revision"], None)


def _by_id(connection: Connection, features: Features, kind: type, ids: list[str]) -> dict[str, RowMapping]:
    rows = table_of(kind)
    found = connection.execute(select(rows).where(rows.c.id.in_(ids))).mappings().all()
    return {row["id"]: row for row in completed(connection, features, kind, found)}


def _touched(connection: Connection, missed: Mapping[str, range], features: Features) -> dict[str, ChangedRows]:
    """The rows that changed, for each campaign whose trail has no gap."""
    kinds: dict[str, type] = {Entry.spec.table: Entry} | {kind.spec.table: kind for kind in features.records}
    commits: dict[str, list[list[ChangedRow]]] = {key: [] for key in missed}
    if keys := [(key, revision) for key, revisions in missed.items() for revision in revisions]:
        for key, commit in connection.execute(_TRAIL, {"keys": keys}).all():
            commits[key].append(commit)
    return {
        key: _merged((touch for commit in found for touch in commit), kinds)
        for key, found in commits.items()
        if len(found) == len(missed[key]) and sum(map(len, found)) <= MAX_TOUCHED
    }


def _merged(in_order: Iterable[ChangedRow], kinds: Mapping[str, type]) -> ChangedRows:
    touched: ChangedRows = defaultdict(dict)
    for name, key, old in in_order:
        # The earliest value of each field is the one that screens hold.
        earlier = touched[kinds[name]].setdefault(key, old)
        touched[kinds[name]][key] = earlier and (old or {}) | earlier
    return touched


def _caught_up(
    table: Table, campaign: RowMapping, touched: ChangedRows, rows: Mapping[type, Mapping[str, RowMapping]]
) -> CatchUp | None:
    changes: list[Change] = []
    for kind, olds in touched.items():
        found = [rows[kind][key] for key in olds if key in rows[kind]]
        try:
            changes += _entries(found, olds, table.system) if kind is Entry else _records(found, olds, kind, table)
        except Unplayable:
            # Other tables share this read. Reading this one whole will refuse it alone.
            return None
    changes = [change for change in changes if change.before != change.after]
    return CatchUp(with_campaign_row(_changed(table, changes), campaign), campaign["revision"], changes)


def _records(rows: Sequence[RowMapping], keys: Collection[str], kind: type[Record], table: Table) -> Iterator[Change]:
    stored = {row["id"]: from_row(kind, row, table.system) for row in rows}
    return (Change(table.find(kind, key), stored.get(key)) for key in keys)


def _entries(rows: Sequence[RowMapping], olds: Mapping[str, dict[str, Any] | None], system: System) -> Iterator[Change]:
    for row in sorted(rows, key=lambda row: row["position"]):
        old = olds[row["id"]]
        yield Change(build(Entry, {**row, **old}, system) if old else None, build(Entry, row, system))


def _changed(table: Table, changes: Sequence[Change]) -> Table:
    # Deleted and moved records go first, since a new one may be taking the place of one.
    for before, after in changes:
        gone = after is None or getattr(before, "position", 0) != getattr(after, "position", 0)
        if before and gone and not isinstance(before, Entry):
            table = table.with_record(before, keep=False)
    for _before, after in changes:
        if after and not isinstance(after, Entry):
            table = table.with_record(after)
    return table
