"""Pictures, which live in the database so that one backup is everything."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress

from sqlalchemy import Connection, Select, func, select

from app.storage import disk
from app.storage.database import Database
from app.storage.errors import CampaignGone, Unavailable
from app.storage.schema.core import campaigns
from app.storage.schema.pictures import pictures, tiles

Tile = tuple[int, int, int, bytes]
"""Its level, x, y and data."""

# Every table waits for the writer meanwhile.
TILES_AT_A_TIME = 4
_MARKS_AT_A_TIME = 20


class Pictures:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._abandoned: set[tuple[str, str]] = set()

    async def add(self, campaign_id: str, picture_id: str, data: bytes, size: int, allowance: int) -> bool:
        """False if the campaign's files would then take more than `allowance` bytes."""

        def add(connection: Connection) -> bool:
            # On Postgres, the lock keeps two processes from each taking the last of the room.
            if not connection.scalar(_campaign(campaign_id).with_for_update(key_share=True)):
                raise CampaignGone
            used = connection.scalar(select(func.sum(pictures.c.size)).where(pictures.c.campaign_id == campaign_id))
            if fits := (used or 0) + size <= allowance:
                disk.require_room(connection, len(data), size - len(data))
                row = {"id": picture_id, "campaign_id": campaign_id, "size": size, "data": data}
                connection.execute(pictures.insert(), row)
            return fits

        return await self._database.write(add)

    async def add_tiles(self, campaign_id: str, picture_id: str, some: Sequence[Tile]) -> None:
        rows = [{"picture_id": picture_id, "level": level, "x": x, "y": y, "data": data} for level, x, y, data in some]

        def add(connection: Connection) -> None:
            if not connection.scalar(_campaign(campaign_id)):
                raise CampaignGone
            disk.require_room(connection, sum(len(data) for *_, data in some))
            connection.execute(tiles.insert(), rows)

        await self._database.write(add)

    async def get(self, campaign_id: str, picture_id: str) -> bytes | None:
        found = await self._database.rows(select(pictures).filter_by(campaign_id=campaign_id, id=picture_id))
        return found[0]["data"] if found else None

    async def tile(self, campaign_id: str, picture_id: str, level: int, x: int, y: int) -> bytes | None:
        query = select(tiles.c.data).filter_by(picture_id=picture_id, level=level, x=x, y=y)
        found = await self._database.rows(query.join(pictures).filter_by(campaign_id=campaign_id))
        return found[0]["data"] if found else None

    async def stored(self, campaign_id: str) -> dict[str, int | None]:
        """Each picture's id, and when it was first found unused."""
        query = select(pictures.c.id, pictures.c.unused_since).filter_by(campaign_id=campaign_id)
        return {row["id"]: row["unused_since"] for row in await self._database.rows(query)}

    async def campaigns_with_unused(self, before: int) -> list[str]:
        query = select(pictures.c.campaign_id).where(pictures.c.unused_since < before).distinct()
        return [row["campaign_id"] for row in await self._database.rows(query)]

    async def mark(self, picture_ids: Collection[str], unused_since: int | None) -> None:
        ids = sorted(picture_ids)
        for start in range(0, len(ids), _MARKS_AT_A_TIME):
            some = pictures.c.id.in_(ids[start : start + _MARKS_AT_A_TIME])
            await self._database.change(pictures.update().where(some).values(unused_since=unused_since))

    async def remove(self, campaign_id: str, picture_ids: Iterable[str]) -> None:
        for picture_id in picture_ids:
            which = (pictures.c.id == picture_id) & (pictures.c.campaign_id == campaign_id)
            some = select(*tiles.primary_key).join(pictures).where(which).limit(TILES_AT_A_TIME)
            await self._database.delete_gradually(tiles, some)
            await self._database.change(pictures.delete().where(which))

    async def abandon(self, campaign_id: str, picture_id: str) -> None:
        """Remove the picture of an upload that failed: now, or by `remove_abandoned` once the database can."""
        self._abandoned.add((campaign_id, picture_id))
        await self.remove_abandoned()

    async def remove_abandoned(self) -> None:
        with suppress(Unavailable):
            for campaign_id, picture_id in list(self._abandoned):
                await self.remove(campaign_id, [picture_id])
                await self._database.give_back_room(tiles)
                self._abandoned.discard((campaign_id, picture_id))


def _campaign(campaign_id: str) -> Select[str]:
    return select(campaigns.c.id).filter_by(id=campaign_id, whole=True)
