"""Pictures, which live in the database so that one backup is everything."""

from sqlalchemy import Connection, func, select

from app.store.database import Database
from app.store.schema.pictures import pictures


class Pictures:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, campaign_id: str, picture_id: str, data: bytes, allowance: int) -> bool:
        """False if the campaign's files would then take more than `allowance` bytes."""

        def add(connection: Connection) -> bool:
            used = connection.scalar(select(func.sum(pictures.c.size)).where(pictures.c.campaign_id == campaign_id))
            if fits := (used or 0) + len(data) <= allowance:
                connection.execute(
                    pictures.insert().values(id=picture_id, campaign_id=campaign_id, size=len(data), data=data)
                )
            return fits

        return await self._database.write(add)

    async def get(self, campaign_id: str, picture_id: str) -> bytes | None:
        found = await self._database.rows(select(pictures).filter_by(campaign_id=campaign_id, id=picture_id))
        return found[0]["data"] if found else None
