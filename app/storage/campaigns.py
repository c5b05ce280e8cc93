"""Whole campaigns: their sizes, and importing and deleting them a little at a time, so that other tables play on.

A campaign that is not `whole` is seen by nobody. Unless a row in `imports` says that it is being imported, it is swept.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from app.storage import disk
from app.storage.database import Database
from app.storage.errors import Unavailable
from app.storage.files import remove_files
from app.storage.schema import (
    campaigns,
    derived_tables,
    entries,
    imports,
    pictures,
    receipts,
    seats,
    sound_chunks,
    tiles,
)

# An import writes many times a second, so one that has been silent for this long has lost its process.
ABANDONED_SECONDS = 600
_SMALL_ROWS, _LARGE_ROWS = 200, 10


def campaign_tables() -> list[sa.Table]:
    """The tables that hold a campaign's rows, each after those that it refers to."""
    return [table for table in campaigns.metadata.sorted_tables if "campaign_id" in table.c and table is not imports]


class Batch(NamedTuple):
    table: sa.Table
    rows: Sequence[dict[str, Any]]
    size: int
    """About how many bytes the rows take."""
    done: float
    """The share of the import that is then written."""


class Campaigns:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def begin_import(self, row: dict[str, Any], size: int, ticket: str | None, now: int) -> None:
        def begin(connection: sa.Connection) -> None:
            disk.require_room(connection, 0, size)
            connection.execute(campaigns.insert(), row | {"whole": False})
            connection.execute(imports.insert(), {"campaign_id": row["id"], "ticket": ticket, "done": 0, "at": now})

        await self._database.write(begin)

    async def add(self, campaign_id: str, batch: Batch, now: int) -> None:
        def add(connection: sa.Connection) -> None:
            _still_importing(connection, imports.update().values(done=batch.done, at=now), campaign_id)
            disk.require_room(connection, batch.size)
            connection.execute(batch.table.insert(), batch.rows)

        await self._database.write(add)

    async def finish_import(self, campaign_id: str, last_position: int) -> None:
        def finish(connection: sa.Connection) -> None:
            _still_importing(connection, imports.delete(), campaign_id)
            shown = {"whole": True, "revision": 1, "last_position": last_position}
            connection.execute(campaigns.update().filter_by(id=campaign_id).values(shown))

        await self._database.write(finish)

    async def take_over_import(self, token_hash: str) -> sa.RowMapping | None:
        """The campaign that has a seat with this token, if any. If it is still being imported, that is stopped."""
        holding = sa.select(seats.c.campaign_id).filter_by(token_hash=token_hash)

        def take_over(connection: sa.Connection) -> sa.RowMapping | None:
            connection.execute(imports.delete().where(imports.c.campaign_id.in_(holding)))
            return connection.execute(sa.select(campaigns).where(campaigns.c.id.in_(holding))).mappings().first()

        return await self._database.write(take_over)

    async def progress(self, ticket: str) -> float | None:
        found = await self._database.rows(sa.select(imports.c.done).filter_by(ticket=ticket).limit(1))
        return found[0]["done"] if found else None

    async def hide(self, campaign_id: str) -> None:
        """Hides a campaign. Its new revision refuses every command that is still on its way."""
        hidden = {"whole": False, "revision": campaigns.c.revision + 1}

        def hide(connection: sa.Connection) -> None:
            connection.execute(imports.delete().filter_by(campaign_id=campaign_id))
            connection.execute(campaigns.update().filter_by(id=campaign_id).values(hidden))

        await self._database.write(hide)

    async def purge(self, campaign_id: str) -> None:
        """Remove a hidden campaign, from SQLite's write-ahead log too."""
        files = await self._database.rows(sa.select(pictures.c.id).filter_by(campaign_id=campaign_id))
        await remove_files(self._database, [row["id"] for row in files])
        own_seats = sa.select(seats.c.id).filter_by(campaign_id=campaign_id)
        await self._empty(receipts, receipts.c.seat_id.in_(own_seats))
        for table in reversed(campaign_tables()):
            await self._empty(table, table.c.campaign_id == campaign_id)
        await self._database.change(campaigns.delete().filter_by(id=campaign_id))
        await self._database.reclaim_space(tiles)
        await self._database.reclaim_space(sound_chunks)

    async def sweep(self, now: int) -> None:
        """Remove what a crash left of an import or a deletion."""
        if not await self._database.rows(hidden := sa.select(campaigns.c.id).filter_by(whole=False)):
            return
        await self._database.change(imports.delete().where(imports.c.at < now - ABANDONED_SECONDS))
        for row in await self._database.rows(hidden.where(campaigns.c.id.not_in(sa.select(imports.c.campaign_id)))):
            await self.purge(row["id"])

    async def _empty(self, table: sa.Table, which: sa.ColumnElement[bool]) -> None:
        at_a_time = _SMALL_ROWS if table in (entries, receipts, *derived_tables()) else _LARGE_ROWS
        await self._database.delete_gradually(table, sa.select(*table.primary_key).where(which).limit(at_a_time))


def _still_importing(connection: sa.Connection, statement: sa.Update | sa.Delete, campaign_id: str) -> None:
    if not connection.execute(statement.filter_by(campaign_id=campaign_id)).rowcount:
        raise Unavailable("The import was swept away after a long silence, or taken over by a repeat of it.")


class CampaignSize(NamedTuple):
    """A campaign, as the host sees it."""

    id: str
    name: str
    system: str
    archived: bool
    seats: int
    last_played: int | None
    bytes: int
    picture_bytes: int


def games_in_use(engine: sa.Engine) -> Sequence[str]:
    """The id of each campaign's game. It blocks."""
    with engine.connect() as connection:
        return connection.scalars(sa.select(campaigns.c.system).filter_by(whole=True)).all()


async def campaign_sizes(database: Database) -> list[CampaignSize]:
    """Every campaign, largest first."""
    return sorted(await database.read(_read_sizes), key=lambda campaign: (-campaign.bytes, campaign.name, campaign.id))


def _read_sizes(connection: sa.Connection) -> list[CampaignSize]:
    def by_campaign(table: sa.Table, figure: sa.ColumnElement[Any], *which: sa.ColumnElement[bool]) -> Counter[str]:
        query = sa.select(table.c.campaign_id, figure).where(*which).group_by(table.c.campaign_id)
        return Counter({key: int(value or 0) for key, value in connection.execute(query)})

    picture_sizes = by_campaign(pictures, sa.func.sum(pictures.c.size))
    sizes = picture_sizes.copy()
    for table in campaign_tables():
        texts = (sa.cast(column, sa.Text) for column in table.c if isinstance(column.type, sa.Text | sa.JSON))
        length = sum((sa.func.coalesce(sa.func.length(text), 0) for text in texts), sa.literal(0))
        sizes += by_campaign(table, sa.func.sum(length))
    seated = by_campaign(seats, sa.func.count(), ~seats.c.display)
    public = sa.select(entries.c.at).where(entries.c.campaign_id == campaigns.c.id, entries.c.audience == "public")
    played = public.order_by(entries.c.position.desc()).limit(1).scalar_subquery()
    query = sa.select(campaigns.c.id, campaigns.c.name, campaigns.c.system, campaigns.c.archived, played)
    return [
        CampaignSize(key, name, system, archived, seated[key], at, _rounded(sizes[key]), _rounded(picture_sizes[key]))
        for key, name, system, archived, at in connection.execute(query.where(campaigns.c.whole))
    ]


def _rounded(size: int) -> int:
    """Rounds up to 100 kB. The host is often the GM, and must not see the size change with each whisper."""
    return -(-size // 100_000) * 100_000
