"""The one service for stored files. They live in the database, so that one backup is everything.

A file is kept for as long as a record or an undo step refers to it. An unused one is marked when it is first found so,
and removed if it is still unused a day later. A scene's picture has no data of its own, only tiles, and a sound only
chunks.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection, Iterable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from functools import partial
from itertools import islice
from typing import IO, Any

import sqlalchemy as sa
from sqlalchemy import Connection, Select, func, select

from app.audio.recording import Format, Recording
from app.engine import Table, World
from app.engine.access import Deleted
from app.engine.references import files_in_use
from app.i18n import _
from app.imaging.tiles import Tile
from app.rules import Refusal
from app.storage import disk
from app.storage.database import Database
from app.storage.errors import DiskFull, Unavailable, Unplayable, refusing_when_full
from app.storage.schema import campaigns, pictures, sound_chunks, tiles
from app.storage.store import Store

# Long enough for a picture that is in an unsaved page, or was cut from one to be pasted back.
GRACE_SECONDS = 24 * 3600
# When the campaign or the disk is full, an unused file is spared only while its upload could still be under way.
GRACE_WHEN_FULL_SECONDS = 600
# Few, since every table waits for the writer meanwhile.
_TILES_AT_A_TIME, _CHUNKS_AT_A_TIME, _MARKS_AT_A_TIME = 4, 2, 20
# Stored sounds are cut by it, so it can never change.
CHUNK_BYTES = 262_144

Row = dict[str, Any]


class FileStore:
    def __init__(self, store: Store, world: World) -> None:
        self._store, self._database, self._world = store, store.database, world
        self.max_bytes = world.limits.max_stored_bytes
        self._abandoned: set[str] = set()

    async def add(self, campaign_id: str, data: bytes) -> str:
        """Stores a file, and returns the id for a record's `FileId` field."""
        with refusing_when_full():
            return await self._add(campaign_id, data, len(data))

    def adding_tiles(self, campaign_id: str, cut: Iterator[Tile], size: int) -> AbstractAsyncContextManager[str]:
        """Stores a tiled picture of `size` bytes. It is removed again if the block, which should use it, is refused."""
        return self._adding_parts(campaign_id, size, tiles, partial(_tile_rows, cut), _TILES_AT_A_TIME)

    def adding_sound(self, campaign_id: str, file: IO[bytes], sound: Recording) -> AbstractAsyncContextManager[str]:
        """Stores a sound, as `adding_tiles` does a picture."""
        rows = partial(chunk_rows, file)
        return self._adding_parts(campaign_id, sound.size, sound_chunks, rows, _CHUNKS_AT_A_TIME, sound.format)

    @asynccontextmanager
    async def _adding_parts(
        self,
        campaign_id: str,
        size: int,
        into: sa.Table,
        rows_for: Callable[[str], Iterator[Row]],
        at_a_time: int,
        sound_format: Format | None = None,
    ) -> AsyncIterator[str]:
        with refusing_when_full():
            file_id, all_stored = await self._add(campaign_id, b"", size, sound_format), False
            try:
                rows = rows_for(file_id)
                while some := await asyncio.to_thread(list, islice(rows, at_a_time)):
                    await self._database.write(partial(_insert_parts, campaign_id, into, some))
                all_stored = True
                yield file_id
            except Exception as error:
                # After any other failure the record may have been stored, so that case is left to the sweep.
                if not all_stored or isinstance(error, Refusal | DiskFull):
                    self._abandoned.add(file_id)
                    await self.remove_abandoned()
                raise

    async def get(self, campaign_id: str, file_id: str) -> bytes | None:
        found = await self._database.rows(select(pictures).filter_by(campaign_id=campaign_id, id=file_id))
        return found[0]["data"] if found else None

    async def tile(self, campaign_id: str, file_id: str, level: int, x: int, y: int) -> bytes | None:
        query = select(tiles.c.data).filter_by(picture_id=file_id, level=level, x=x, y=y)
        found = await self._database.rows(query.join(pictures).filter_by(campaign_id=campaign_id))
        return found[0]["data"] if found else None

    async def chunk(self, campaign_id: str, file_id: str, number: int) -> bytes | None:
        """`CHUNK_BYTES` of a sound, or what is left of it."""
        query = select(sound_chunks.c.data).filter_by(file_id=file_id, number=number)
        found = await self._database.rows(query.join(pictures).filter_by(campaign_id=campaign_id))
        return found[0]["data"] if found else None

    async def stored(self, campaign_id: str) -> dict[str, int | None]:
        """Each file's id, and when it was first found unused."""
        query = select(pictures.c.id, pictures.c.unused_since).filter_by(campaign_id=campaign_id)
        return {row["id"]: row["unused_since"] for row in await self._database.rows(query)}

    async def sweep(self, tables: Iterable[Table], now: int) -> None:
        """Removes unused files. `tables` are those in memory: only they can have changed since the last sweep."""
        for table in tables:
            await self._mark_unused(table, now)
        due = select(pictures.c.campaign_id).where(pictures.c.unused_since < now - GRACE_SECONDS).distinct()
        for row in await self._database.rows(due):
            # Without its game, nothing can tell which files a campaign uses.
            with suppress(Unplayable):
                await self._sweep_campaign(row["campaign_id"], now, GRACE_SECONDS)

    async def remove_abandoned(self) -> None:
        """Removes what failed uploads left. While the database does not answer, they wait for the next call."""
        with suppress(Unavailable):
            for file_id in list(self._abandoned):
                await remove_files(self._database, [file_id])
                await self._database.reclaim_space(tiles)
                await self._database.reclaim_space(sound_chunks)
                self._abandoned.discard(file_id)

    async def _add(self, campaign_id: str, data: bytes, size: int, sound_format: Format | None = None) -> str:
        file_id = self._world.new_id()
        row = {"id": file_id, "campaign_id": campaign_id, "size": size, "data": data, "sound_format": sound_format}

        def insert_if_it_fits(connection: Connection) -> bool:
            # On Postgres, the lock keeps two processes from each taking the last of the room.
            if not connection.scalar(_campaign(campaign_id).with_for_update(key_share=True)):
                raise Deleted
            used = connection.scalar(select(func.sum(pictures.c.size)).where(pictures.c.campaign_id == campaign_id))
            if fits := (used or 0) + size <= self.max_bytes:
                disk.require_room(connection, len(data), size - len(data))
                connection.execute(pictures.insert().values(row))
            return fits

        with suppress(DiskFull):
            if await self._database.write(insert_if_it_fits):
                return file_id
        await self._sweep_campaign(campaign_id, self._world.now(), GRACE_WHEN_FULL_SECONDS)
        if await self._database.write(insert_if_it_fits):
            return file_id
        raise Refusal(
            _(
                "A campaign can store at most {limit:,} bytes of files. "
                "A deleted picture or sound counts until a little after it can no longer be brought back by undo.",
                limit=self.max_bytes,
            )
        )

    async def _sweep_campaign(self, campaign_id: str, now: int, grace: int) -> None:
        # From the database, since another process may just have used a file again.
        if loaded := await self._store.load(campaign_id):
            unused = await self._mark_unused(loaded[0], now)
            await remove_files(self._database, [key for key, since in unused.items() if since < now - grace])

    async def _mark_unused(self, table: Table, now: int) -> dict[str, int]:
        """Returns since when each unused file has been so."""
        stored = await self.stored(table.campaign.id)
        used = await asyncio.to_thread(files_in_use, table, stored) if stored else set()
        await self._mark([key for key in used if stored[key] is not None], None)
        await self._mark([key for key in stored.keys() - used if stored[key] is None], now)
        return {key: now if since is None else since for key, since in stored.items() if key not in used}

    async def _mark(self, file_ids: Collection[str], unused_since: int | None) -> None:
        ids = sorted(file_ids)
        for start in range(0, len(ids), _MARKS_AT_A_TIME):
            some = pictures.c.id.in_(ids[start : start + _MARKS_AT_A_TIME])
            await self._database.change(pictures.update().where(some).values(unused_since=unused_since))


async def remove_files(database: Database, file_ids: Iterable[str]) -> None:
    for file_id in file_ids:
        some = select(*tiles.primary_key).filter_by(picture_id=file_id).limit(_TILES_AT_A_TIME)
        await database.delete_gradually(tiles, some)
        some = select(*sound_chunks.primary_key).filter_by(file_id=file_id).limit(_CHUNKS_AT_A_TIME)
        await database.delete_gradually(sound_chunks, some)
        await database.change(pictures.delete().filter_by(id=file_id))


def chunk_rows(file: IO[bytes], file_id: str) -> Iterator[Row]:
    chunks = iter(partial(file.read, CHUNK_BYTES), b"")
    return ({"file_id": file_id, "number": number, "data": data} for number, data in enumerate(chunks))


def _tile_rows(cut: Iterator[Tile], file_id: str) -> Iterator[Row]:
    return ({"picture_id": file_id, "level": level, "x": x, "y": y, "data": data} for level, x, y, data in cut)


def _insert_parts(campaign_id: str, into: sa.Table, rows: Sequence[Row], connection: Connection) -> None:
    if not connection.scalar(_campaign(campaign_id)):
        raise Deleted
    disk.require_room(connection, sum(len(row["data"]) for row in rows))
    connection.execute(into.insert(), rows)


def _campaign(campaign_id: str) -> Select[str]:
    return select(campaigns.c.id).filter_by(id=campaign_id, whole=True)
