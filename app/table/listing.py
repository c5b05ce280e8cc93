"""Records by id, in order of position. A listing is never changed, so tables can share it."""

from typing import TypeVar

from app.table.records import Listed

L = TypeVar("L", bound=Listed)


def listing(records: dict[str, L], record: L, keep: bool) -> dict[str, L]:
    """The listing with this record, or without it."""
    if not keep and record.id not in records:
        return records
    copy = records.copy()
    if not keep:
        del copy[record.id]
        return copy
    restored = bool(copy) and record.id not in copy and next(reversed(copy.values())).position > record.position
    copy[record.id] = record
    return dict(sorted(copy.items(), key=lambda item: item[1].position)) if restored else copy
