"""Reading entries of the log. A table in memory does not hold them."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, or_, select

from app.engine import Entry, Seat, Transaction
from app.storage.database import Database
from app.storage.schema import entries

NEWEST_FIRST, OLDEST_FIRST = entries.c.position.desc(), entries.c.position.asc()
_COLUMNS = [column for column in entries.c if column.name != "campaign_id"]
_NAMES = [column.name for column in _COLUMNS]


class Log:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def entry(self, campaign_id: str, entry_id: str) -> Entry | None:
        return next(iter(await self._read(_of(campaign_id).filter_by(id=entry_id))), None)

    async def apply_flags(self, tx: Transaction) -> None:
        """Load the earlier entries that a transaction marks as undone or amended, and have it rewrite them."""
        if tx.flags:
            query = _of(tx.table.campaign.id).where(entries.c.id.in_(list(tx.flags))).order_by(OLDEST_FIRST)
            tx.apply_flags(await self._read(query))

    async def latest(self, campaign_id: str, up_to: int, count: int) -> list[Entry]:
        """The newest entries, whoever may see them."""
        return await self._read(between(campaign_id, 0, up_to).order_by(NEWEST_FIRST).limit(count))

    async def entries(self, campaign_id: str, viewer: Seat, up_to: int, count: int) -> list[Entry]:
        """The newest entries that a viewer may see, newest first."""
        query = between(campaign_id, 0, up_to).where(_visible_to(viewer))
        return await self._read(query.order_by(NEWEST_FIRST).limit(count))

    async def oldest(self, campaign_id: str, viewer: Seat, after: int, up_to: int, count: int) -> list[Entry]:
        """The oldest entries past a position that a viewer may see, oldest first."""
        query = between(campaign_id, after, up_to).where(_visible_to(viewer))
        return await self._read(query.order_by(OLDEST_FIRST).limit(count))

    async def _read(self, query: Select[Any]) -> list[Entry]:
        return await self._database.query(lambda connection: read(connection, query))


def between(campaign_id: str, after: int, up_to: int) -> Select[Any]:
    return _of(campaign_id).where(entries.c.position > after, entries.c.position <= up_to)


def at(connection: Connection, campaign_id: str, positions: Collection[int]) -> list[Entry]:
    """The entries at these positions, newest first."""
    query = _of(campaign_id).where(entries.c.position.in_(positions)).order_by(NEWEST_FIRST)
    return read(connection, query) if positions else []


def read(connection: Connection, query: Select[Any]) -> list[Entry]:
    return [_entry(dict(zip(_NAMES, row, strict=True))) for row in connection.execute(query).all()]


def _entry(fields: dict[str, Any]) -> Entry:
    fields["cards"] = tuple(fields["cards"])
    return Entry(**fields)


def _of(campaign_id: str) -> Select[Any]:
    return select(*_COLUMNS).where(entries.c.campaign_id == campaign_id)


def _visible_to(viewer: Seat) -> ColumnElement[bool]:
    """This only keeps pages full. The entry's view decides what is shown."""
    return or_(
        entries.c.audience != "private" if viewer.gm else entries.c.audience == "public",
        entries.c.author_id == viewer.id,
        (" " + entries.c.recipient_id + " ").contains(f" {viewer.id} ", autoescape=True),
    )
