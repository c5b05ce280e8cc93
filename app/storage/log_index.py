"""Bringing the log's index and its game nights up to date, and asking them."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from sqlalchemy import Connection, Select, select

from app.engine import Entry, Seat
from app.features.story.nights import Stretch, stretches
from app.features.story.readers import IndexLine, readers
from app.storage import entries, volumes
from app.storage.database import Database
from app.storage.schema.core import campaigns
from app.storage.schema.log import log_marks, nights

AT_A_TIME = 500
LinesOf = Callable[[Entry], Mapping[str, IndexLine]]


class Mark(NamedTuple):
    position: int
    revision: int


class _Instalment(NamedTuple):
    position: int
    volumes: list[dict[str, Any]]
    stretches: list[Stretch]


class LogIndex:
    def __init__(self, database: Database) -> None:
        self._database = database
        # Only to save work. The mark's revision is what keeps two indexers, in any processes, apart.
        self._turns = WeakValueDictionary[str, asyncio.Lock]()

    async def advance(self, campaign_id: str, up_to: int, lines_of: LinesOf) -> bool:
        """Index a few more entries. False once there are none left."""
        read, write = self._database.read, self._database.write
        async with self._turns.setdefault(campaign_id, asyncio.Lock()):
            mark = await read(lambda connection: mark_of(connection, campaign_id))
            if mark is None:
                return await write(lambda connection: _begin(connection, campaign_id))
            if mark.position >= up_to:
                return False
            instalment = await read(lambda connection: _prepare(connection, campaign_id, mark, up_to, lines_of))
            await write(lambda connection: _keep(connection, campaign_id, mark, instalment))
            return True

    async def matching(
        self, campaign_id: str, viewer: Seat, needles: Sequence[str], after: int, up_to: int, count: int
    ) -> list[Entry]:
        """The newest entries with every needle in a line that is kept for this viewer."""

        def find(connection: Connection) -> list[Entry]:
            positions = volumes.matches(connection, campaign_id, readers(viewer), needles, after, up_to)
            return entries.at(connection, campaign_id, islice(positions, count))

        return await self._database.read(find)

    async def dice(self, campaign_id: str, viewer: Seat, after: int, up_to: int) -> Counter[str]:
        theirs = readers(viewer)
        return await self._database.read(lambda connection: volumes.dice(connection, campaign_id, theirs, after, up_to))

    async def stretches(self, campaign_id: str) -> list[Stretch]:
        query = _stretches(campaign_id).order_by(nights.c.position)
        return await self._database.read(lambda connection: list(map(Stretch._make, connection.execute(query).all())))


def mark_of(connection: Connection, campaign_id: str) -> Mark | None:
    query = select(log_marks.c.position, log_marks.c.revision).filter_by(campaign_id=campaign_id)
    found = connection.execute(query).first()
    return Mark._make(found) if found else None


def _stretches(campaign_id: str) -> Select[Any]:
    return select(*(nights.c[name] for name in Stretch._fields)).filter_by(campaign_id=campaign_id)


def _begin(connection: Connection, campaign_id: str) -> bool:
    # Writing the row waits for any deletion in flight, which has found no mark to tell.
    held = campaigns.update().filter_by(id=campaign_id, whole=True).values(whole=True)
    if not connection.execute(held).rowcount:
        return False
    if mark_of(connection, campaign_id) is None:
        connection.execute(log_marks.insert().values(campaign_id=campaign_id, position=0, revision=0))
    return True


def _prepare(connection: Connection, campaign_id: str, mark: Mark, up_to: int, lines_of: LinesOf) -> _Instalment:
    query = entries.between(campaign_id, mark.position, up_to).order_by(entries.OLDEST_FIRST).limit(AT_A_TIME)
    fresh = entries.read(connection, query)
    lines: dict[str, list[str]] = defaultdict(list)
    for entry in fresh:
        for reader, line in lines_of(entry).items():
            lines[reader].append(volumes.written(entry.position, line))
    latest = connection.execute(_stretches(campaign_id).order_by(nights.c.position.desc()).limit(1)).first()
    return _Instalment(
        fresh[-1].position if len(fresh) == AT_A_TIME else up_to,
        [
            volumes.bound(campaign_id, reader, volumes.unfinished(connection, campaign_id, reader) + more)
            for reader, more in lines.items()
        ],
        stretches(Stretch._make(latest) if latest else None, fresh),
    )


def _keep(connection: Connection, campaign_id: str, mark: Mark, instalment: _Instalment) -> None:
    unchanged = log_marks.update().filter_by(campaign_id=campaign_id, revision=mark.revision)
    if not connection.execute(unchanged.values(position=instalment.position, revision=mark.revision + 1)).rowcount:
        return
    for volume in instalment.volumes:
        volumes.shelve(connection, volume)
    if found := instalment.stretches:
        connection.execute(nights.delete().filter_by(campaign_id=campaign_id, position=found[0].position))
        connection.execute(nights.insert(), [stretch._asdict() | {"campaign_id": campaign_id} for stretch in found])
