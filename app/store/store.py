"""What the rest of the program asks of the database. The work is done in threads, off the event loop."""

import asyncio
from collections.abc import Callable, Collection, Mapping, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import ColumnElement, Connection, Engine, Executable, RowMapping, func, or_, select, tuple_
from sqlalchemy.exc import DBAPIError

from app.rules import System
from app.store import rows
from app.store.engine import READERS
from app.store.errors import Unavailable
from app.store.schema import campaigns, entries, pictures, receipts, seats
from app.store.writer import Writer
from app.table import Entry, Seat, Table

T = TypeVar("T")
_RECEIPTS_AT_A_TIME = 2_000


class Listing(NamedTuple):
    """A seat, as the home page lists it."""

    campaign_id: str
    campaign: str
    system: str
    seat_id: str
    name: str
    gm: bool


class Store:
    def __init__(self, engine: Engine, systems: Mapping[str, System]) -> None:
        self._engine = engine
        self._systems = systems
        self._readers = ThreadPoolExecutor(READERS, "reader")
        self._writer = Writer(engine)
        self.commit = self._writer.commit

    def close(self) -> None:
        self._writer.thread.shutdown()
        self._readers.shutdown()
        self._engine.dispose()

    async def load(self, campaign_id: str) -> tuple[Table, int] | None:
        """A table and its revision."""
        return await self._run(self._readers, lambda connection: self._load(connection, campaign_id))

    async def revisions(self, campaign_ids: Collection[str]) -> dict[str, int]:
        query = select(campaigns.c.id, campaigns.c.revision).where(campaigns.c.id.in_(campaign_ids))
        return {row["id"]: row["revision"] for row in await self._read(query)}

    async def invited_to(self, invite: str) -> str | None:
        found = await self._read(select(campaigns.c.id).where(campaigns.c.invite == invite))
        return found[0]["id"] if found else None

    async def answer(self, seat_id: str, command_id: str) -> dict[str, Any] | None:
        found = await self._read(select(receipts).filter_by(seat_id=seat_id, command_id=command_id))
        return found[0]["answer"] if found else None

    async def entry(self, campaign_id: str, entry_id: str) -> Entry | None:
        found = await self._read(select(entries).filter_by(campaign_id=campaign_id, id=entry_id))
        return _entry(found[0]) if found else None

    async def entries(self, campaign_id: str, viewer: Seat, up_to: int, count: int) -> list[Entry]:
        """The newest entries that concern a viewer. Views decide what is shown; this keeps pages full."""
        concerns = or_(
            entries.c.audience != "private" if viewer.gm else entries.c.audience == "public",
            entries.c.author_id == viewer.id,
            entries.c.recipient_id == viewer.id,
        )
        query = select(entries).where(entries.c.campaign_id == campaign_id, entries.c.position <= up_to, concerns)
        found = await self._read(query.order_by(entries.c.position.desc()).limit(count))
        return [_entry(row) for row in found]

    async def seats_held(self, token_hashes: Collection[str]) -> list[Listing]:
        return await self._listings(seats.c.token_hash.in_(token_hashes))

    async def gm_seats(self) -> list[Listing]:
        return await self._listings(seats.c.gm)

    async def forget_receipts(self, before: int) -> None:
        """A few at a time, so that no table waits long for the writer."""
        key = (receipts.c.seat_id, receipts.c.command_id)
        old = select(*key).where(receipts.c.at < before).limit(_RECEIPTS_AT_A_TIME)
        statement = receipts.delete().where(tuple_(*key).in_(old))
        while await self._run(self._writer.thread, lambda connection: connection.execute(statement).rowcount):
            pass

    async def add_picture(self, campaign_id: str, picture_id: str, data: bytes, allowance: int) -> bool:
        """False if the campaign's files would then take more than `allowance` bytes."""

        def add(connection: Connection) -> bool:
            used = connection.scalar(select(func.sum(pictures.c.size)).where(pictures.c.campaign_id == campaign_id))
            if fits := (used or 0) + len(data) <= allowance:
                connection.execute(
                    pictures.insert().values(id=picture_id, campaign_id=campaign_id, size=len(data), data=data)
                )
            return fits

        return await self._run(self._writer.thread, add)

    async def picture(self, campaign_id: str, picture_id: str) -> bytes | None:
        found = await self._read(select(pictures).filter_by(campaign_id=campaign_id, id=picture_id))
        return found[0]["data"] if found else None

    async def ping(self) -> None:
        await self._read(select(campaigns.c.id).limit(1))

    async def _listings(self, which: ColumnElement[bool]) -> list[Listing]:
        columns = (campaigns.c.id, campaigns.c.name, campaigns.c.system, seats.c.id, seats.c.name, seats.c.gm)
        query = select(*columns).join_from(campaigns, seats).where(which)
        found = await self._read(query.order_by(campaigns.c.name, campaigns.c.id, seats.c.position))
        return [Listing(*row.values()) for row in found]

    def _load(self, connection: Connection, campaign_id: str) -> tuple[Table, int] | None:
        # Every commit updates this row first, so on Postgres the lock keeps the reads below consistent.
        query = select(campaigns).filter_by(id=campaign_id).with_for_update(read=True)
        campaign = connection.execute(query).mappings().first()
        if campaign is None:
            return None
        return rows.read_table(connection, campaign, self._systems[campaign["system"]]), campaign["revision"]

    async def _read(self, query: Executable) -> Sequence[RowMapping]:
        return await self._run(self._readers, lambda connection: connection.execute(query).mappings().all())

    async def _run(self, threads: Executor, work: Callable[[Connection], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(threads, self._transact, work)

    def _transact(self, work: Callable[[Connection], T], again: bool = True) -> T:
        try:
            with self._engine.begin() as connection:
                return work(connection)
        except DBAPIError as error:
            # After a restart of the database, the pool finds out by handing over one dead connection.
            if again and error.connection_invalidated:
                return self._transact(work, again=False)
            raise Unavailable(error.orig) from error


def _entry(row: RowMapping) -> Entry:
    fields = {name: value for name, value in row.items() if name != "campaign_id"}
    fields["cards"] = tuple(row["cards"])
    return Entry(**fields)
