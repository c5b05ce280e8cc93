"""Reading the log, which is never all in memory."""

from sqlalchemy import RowMapping, or_, select

from app.store.database import Database
from app.store.schema.log import entries
from app.table import Entry, Seat


class Log:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def entry(self, campaign_id: str, entry_id: str) -> Entry | None:
        found = await self._database.rows(select(entries).filter_by(campaign_id=campaign_id, id=entry_id))
        return _entry(found[0]) if found else None

    async def entries(self, campaign_id: str, viewer: Seat, up_to: int, count: int) -> list[Entry]:
        """The newest entries that concern a viewer. Views decide what is shown; this keeps pages full."""
        concerns = or_(
            entries.c.audience != "private" if viewer.gm else entries.c.audience == "public",
            entries.c.author_id == viewer.id,
            entries.c.recipient_id == viewer.id,
        )
        query = select(entries).where(entries.c.campaign_id == campaign_id, entries.c.position <= up_to, concerns)
        found = await self._database.rows(query.order_by(entries.c.position.desc()).limit(count))
        return [_entry(row) for row in found]


def _entry(row: RowMapping) -> Entry:
    fields = {name: value for name, value in row.items() if name != "campaign_id"}
    fields["cards"] = tuple(row["cards"])
    return Entry(**fields)
