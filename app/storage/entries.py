"""Queries of the log's own rows."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, bindparam, or_, select

from app.engine import Entry, Seat
from app.storage.schema.log import entries

NEWEST_FIRST, OLDEST_FIRST = entries.c.position.desc(), entries.c.position.asc()
_FIELDS = [column for column in entries.c if column.name != "campaign_id"]
_NAMES = [column.name for column in _FIELDS]
# Built once, since every screen that connects asks.
_LATEST = (
    select(*_FIELDS)
    .where(entries.c.campaign_id == bindparam("campaign_id"), entries.c.position <= bindparam("up_to"))
    .order_by(NEWEST_FIRST)
    .limit(bindparam("count"))
)


def of(campaign_id: str) -> Select[Any]:
    return select(*_FIELDS).where(entries.c.campaign_id == campaign_id)


def named(campaign_id: str, ids: Iterable[str]) -> Select[Any]:
    return of(campaign_id).where(entries.c.id.in_(list(ids))).order_by(OLDEST_FIRST)


def between(campaign_id: str, after: int, up_to: int) -> Select[Any]:
    return of(campaign_id).where(entries.c.position > after, entries.c.position <= up_to)


def concerning(viewer: Seat) -> ColumnElement[bool]:
    """Views decide what is shown; this keeps pages full."""
    return or_(
        entries.c.audience != "private" if viewer.gm else entries.c.audience == "public",
        entries.c.author_id == viewer.id,
        (" " + entries.c.recipient_id + " ").contains(f" {viewer.id} ", autoescape=True),
    )


def read(connection: Connection, query: Select[Any], **values: object) -> list[Entry]:
    return [_entry(dict(zip(_NAMES, row, strict=True))) for row in connection.execute(query, values).all()]


def latest(connection: Connection, campaign_id: str, up_to: int, count: int) -> list[Entry]:
    return read(connection, _LATEST, campaign_id=campaign_id, up_to=up_to, count=count)


def _entry(fields: dict[str, Any]) -> Entry:
    fields["cards"] = tuple(fields["cards"])
    return Entry(**fields)


def at(connection: Connection, campaign_id: str, positions: Iterable[int]) -> list[Entry]:
    wanted = list(positions)
    query = of(campaign_id).where(entries.c.position.in_(wanted)).order_by(NEWEST_FIRST)
    return read(connection, query) if wanted else []
