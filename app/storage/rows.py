"""Records to rows and back."""

from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, Executable, RowMapping, bindparam, select

from app.engine import Campaign, Features, Record, Table
from app.engine.fields import build, changed_fields, fields_of, per_type, sheet_fields
from app.rules import Refusal, System, _
from app.rules.upgrading import upgraded
from app.storage.errors import Unplayable
from app.storage.schema import table_of


def to_row(record: Record, table: Table) -> dict[str, Any]:
    row = fields_of(record.as_stored())
    for name in sheet_fields(type(record)):
        row[f"{name}_version"] = row[name].version
    return row | ({"system": table.system.id} if isinstance(record, Campaign) else {"campaign_id": table.campaign.id})


def changed_columns(before: Record, after: Record) -> dict[str, Any]:
    """The id and the changed columns alone, since setting a column rewrites its indexes and checks its foreign keys."""
    before, after = before.as_stored(), after.as_stored()
    row = {name: getattr(after, name) for name in (*changed_fields(before, after), "id")}
    for name in sheet_fields(type(after)):
        # The row may still have the version from before an upgrade.
        if name in row:
            row[f"{name}_version"] = row[name].version
    return row


def read_table(connection: Connection, campaign: RowMapping, system: System, features: Features) -> Table:
    def records() -> Iterator[Record]:
        yield build(Campaign, campaign, system)
        for kind in features.records:
            if kind is not Campaign:
                found = connection.execute(_of_a_campaign(kind), {"campaign_id": campaign["id"]}).mappings().all()
                found = completed(connection, features, kind, found)
                yield from (
                    from_row(kind, row, system) for row in sorted(found, key=lambda row: row.get("position", 0))
                )

    return with_campaign_row(Table.from_records(system, features, records()), campaign)


def completed(
    connection: Connection, features: Features, kind: type, rows: Sequence[RowMapping]
) -> Sequence[RowMapping]:
    """The rows with the values that their feature stores elsewhere."""
    complete = features.complete_rows.get(kind)
    return complete(connection, rows) if complete else rows


def with_campaign_row(table: Table, campaign: RowMapping) -> Table:
    """The table with what the campaign's row holds besides the `Campaign` record."""
    notes = tuple(campaign["pause_notes"])
    return table._replace(pause=campaign["pause"], pause_notes=notes, last_position=campaign["last_position"])


@per_type
def _of_a_campaign(kind: type[Record]) -> Executable:
    """Built once, since after a restart every table is loaded at the same time."""
    return select(table_of(kind)).filter_by(campaign_id=bindparam("campaign_id"))


def from_row(kind: type[Record], row: RowMapping, system: System) -> Record:
    """An older sheet is upgraded in memory. Its row stays as it is until the sheet next changes."""
    if not (names := sheet_fields(kind)):
        return build(kind, row, system)
    try:
        sheets = {name: upgraded(system, row[name], row[f"{name}_version"]) for name in names}
        return build(kind, {**row, **sheets}, system)
    except Refusal as refusal:
        raise Unplayable(refusal.detail) from refusal.__cause__
    except Exception as error:
        raise Unplayable(_("{game} cannot read one of its sheets.", game=system.name)) from error
