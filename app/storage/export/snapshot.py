"""All of one campaign as it was at one moment, though play goes on. It blocks, and holds little in memory."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, Engine, select
from sqlalchemy.exc import DBAPIError

from app.engine import Entry, Features, Table
from app.imaging.tiles import Tile
from app.rules import System
from app.storage.catch_up import read_whole
from app.storage.engine import snapshot
from app.storage.errors import Unavailable
from app.storage.schema.core import entries
from app.storage.schema.pictures import pictures, tiles


class CampaignSnapshot:
    def __init__(self, connection: Connection, campaign_id: str) -> None:
        self._connection, self._campaign_id = connection, campaign_id

    def table(self, system: System, features: Features) -> Table | None:
        whole = read_whole(self._connection, self._campaign_id, {system.id: system}, features)
        return whole.table if whole else None

    def entries(self) -> Iterator[Entry]:
        """The log, oldest first, without what is kept for amending rolls."""
        columns = [column for column in entries.c if column.name not in ("campaign_id", "replay")]
        names = [column.name for column in columns]
        query = select(*columns).where(entries.c.campaign_id == self._campaign_id).order_by(entries.c.position)
        for row in self._connection.execute(query.execution_options(yield_per=100)):
            yield Entry(**dict(zip(names, row, strict=True)))

    def picture_ids(self) -> set[str]:
        return set(self._connection.scalars(select(pictures.c.id).filter_by(campaign_id=self._campaign_id)))

    def picture(self, picture_id: str) -> bytes:
        data: bytes = self._connection.execute(select(pictures.c.data).filter_by(id=picture_id)).scalar_one()
        return data

    def tiles(self, picture_id: str) -> Iterator[Tile]:
        place = (tiles.c.level, tiles.c.x, tiles.c.y)
        query = select(*place, tiles.c.data).filter_by(picture_id=picture_id).order_by(*place)
        yield from self._connection.execute(query.execution_options(yield_per=10))


@contextmanager
def campaign_snapshot(engine: Engine, campaign_id: str) -> Iterator[CampaignSnapshot]:
    try:
        with snapshot(engine) as connection:
            yield CampaignSnapshot(connection, campaign_id)
    except DBAPIError as error:
        raise Unavailable(error.orig) from error
