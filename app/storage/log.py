"""Reading the log, which is never all in memory."""

from itertools import islice

from sqlalchemy import Connection

from app.engine import Entry, Seat, Transaction
from app.features.story.readers import readers
from app.storage import entries, volumes
from app.storage.database import Database
from app.storage.log_index import LogIndex, mark_of

# So many positions for each entry wanted are read directly. Past them, the viewer sees little, and the index is asked.
_NEAR = 20


class Log:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.index = LogIndex(database)

    async def entry(self, campaign_id: str, entry_id: str) -> Entry | None:
        query = entries.of(campaign_id).filter_by(id=entry_id)
        return next(iter(await self._database.read(lambda connection: entries.read(connection, query))), None)

    async def apply_flags(self, tx: Transaction) -> None:
        """Give an action the earlier entries that it marks as undone or amended."""
        if tx.flags:
            query = entries.named(tx.table.campaign.id, tx.flags)
            tx.apply_flags(await self._database.read(lambda connection: entries.read(connection, query)))

    async def entries(self, campaign_id: str, viewer: Seat, up_to: int, count: int) -> list[Entry]:
        """The newest entries that concern a viewer."""
        return await self._database.read(lambda connection: _newest(connection, campaign_id, viewer, up_to, count))

    async def latest(self, campaign_id: str, up_to: int, count: int) -> list[Entry]:
        """The newest entries, whoever may see them."""
        return await self._database.query(lambda connection: entries.latest(connection, campaign_id, up_to, count))

    async def onward(self, campaign_id: str, viewer: Seat, after: int, up_to: int, count: int) -> list[Entry]:
        """The oldest entries past a position that concern a viewer."""
        query = entries.between(campaign_id, after, up_to).where(entries.concerning(viewer))
        query = query.order_by(entries.OLDEST_FIRST).limit(count)
        return await self._database.read(lambda connection: entries.read(connection, query))


def _newest(connection: Connection, campaign_id: str, viewer: Seat, up_to: int, count: int) -> list[Entry]:
    def scan(after: int, up_to: int, count: int) -> list[Entry]:
        query = entries.between(campaign_id, after, up_to).where(entries.concerning(viewer))
        return entries.read(connection, query.order_by(entries.NEWEST_FIRST).limit(count))

    far = up_to - _NEAR * count
    near = scan(far, up_to, count)
    if len(near) == count or far <= 0:
        return near
    mark = mark_of(connection, campaign_id)
    indexed = min(far, mark.position) if mark else 0
    found = near + scan(indexed, far, count - len(near))
    positions = volumes.matches(connection, campaign_id, readers(viewer), (), 0, indexed)
    found += entries.at(connection, campaign_id, islice(positions, count - len(found)))
    # On Postgres the index can change between these reads.
    return found if mark == mark_of(connection, campaign_id) else near + scan(0, far, count - len(near))
