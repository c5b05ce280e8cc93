"""What each campaign takes up, for the host's list."""

from collections import Counter
from typing import Any, NamedTuple

import sqlalchemy as sa

from app.storage.campaigns import campaign_tables
from app.storage.database import Database
from app.storage.schema.core import campaigns, entries, seats
from app.storage.schema.pictures import pictures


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
