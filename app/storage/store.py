"""What the rest of the program asks of the database. The work is done in threads, off the event loop."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

import sqlalchemy
from sqlalchemy import ColumnElement, Engine, select

from app.engine import Features, Table
from app.rules import System
from app.storage import disk
from app.storage.answers import load_answer
from app.storage.catch_up import CatchUp, read_whole
from app.storage.database import Database
from app.storage.errors import DiskFull
from app.storage.log import Log
from app.storage.schema import campaigns, devices, entries, metadata_for, receipts, seats, trail
from app.storage.shared_reads import CatchUpQueue, Revisions

_FORGOTTEN_AT_A_TIME = 2_000


class SeatListing(NamedTuple):
    """A seat, as the home page lists it."""

    campaign_id: str
    campaign: str
    system: str
    seat_id: str
    name: str
    gm: bool
    archived: bool
    language: str | None


class Store:
    def __init__(self, engine: Engine, systems: Mapping[str, System], features: Features) -> None:
        self.features, self.metadata = features, metadata_for(features)
        self.database = Database(engine)
        self.log = Log(self.database)
        self.commit, self.close = self.database.writer.commit, self.database.close
        revisions = Revisions(self.database)
        self.revision, self.revisions = revisions.of, revisions.of_all
        self.shared = self.database.channel is not None
        """Whether other processes may be writing too."""
        self._systems, self._catch_ups = systems, CatchUpQueue(self.database)

    async def load(self, campaign_id: str) -> tuple[Table, int] | None:
        """Returns the table and its revision."""
        whole = await self._read_whole(campaign_id)
        return whole and (whole.table, whole.revision)

    async def catch_up(self, table: Table, revision: int) -> CatchUp | None:
        """What has been stored since that revision. None if the campaign is gone."""
        return await self._catch_ups.catch_up((table, revision)) or await self._read_whole(table.campaign.id)

    async def pause(self, campaign_id: str) -> str | None:
        found = await self.database.rows(select(campaigns.c.pause).filter_by(id=campaign_id))
        return found[0]["pause"] if found else None

    async def campaign_name(self, campaign_id: str) -> str | None:
        found = await self.database.rows(select(campaigns.c.name).filter_by(id=campaign_id, whole=True))
        return found[0]["name"] if found else None

    async def invited_to(self, invite: str) -> str | None:
        found = await self.database.rows(select(campaigns.c.id).where(campaigns.c.invite == invite))
        return found[0]["id"] if found else None

    async def latest_invite(self) -> tuple[str, str] | None:
        """The name and the invite of the campaign whose log was last added to, of those that are not archived."""
        newest = select(entries.c.at).where(entries.c.campaign_id == campaigns.c.id).order_by(entries.c.position.desc())
        query = select(campaigns.c.name, campaigns.c.invite).where(campaigns.c.whole, ~campaigns.c.archived)
        found = await self.database.rows(query.order_by(newest.limit(1).scalar_subquery().desc().nulls_last()).limit(1))
        return (found[0]["name"], found[0]["invite"]) if found else None

    async def answer(self, seat_id: str, command_id: str) -> dict[str, Any] | None:
        found = await self.database.rows(select(receipts).filter_by(seat_id=seat_id, command_id=command_id))
        return load_answer(found[0]["answer"]) if found else None

    async def seats_held(self, token_hashes: Collection[str]) -> list[SeatListing]:
        own = select(seats.c.id).where(seats.c.token_hash.in_(token_hashes)).correlate(None)
        further = select(devices.c.seat_id).where(devices.c.token_hash.in_(token_hashes))
        return await self._listings(seats.c.id.in_(own.union(further)))

    async def gm_seats(self) -> list[SeatListing]:
        return await self._listings(seats.c.gm)

    async def forget_receipts(self, before: int) -> None:
        await self._forget(receipts, before)

    async def forget_trail(self, before: int) -> None:
        await self._forget(trail, before)

    async def ping(self) -> None:
        await self.database.rows(select(campaigns.c.id).limit(1))
        try:
            await self.database.query(disk.require_room_to_play)
        except DiskFull:
            # This empties SQLite's log first, which may make the room.
            await self.database.try_writing()

    async def _forget(self, table: sqlalchemy.Table, before: int) -> None:
        key = table.primary_key.columns
        old = select(*key).where(table.c.at < before).limit(_FORGOTTEN_AT_A_TIME).with_for_update(skip_locked=True)
        await self.database.delete_gradually(table, old)

    async def _listings(self, which: ColumnElement[bool]) -> list[SeatListing]:
        columns = (campaigns.c.id, campaigns.c.name, campaigns.c.system, seats.c.id, seats.c.name, seats.c.gm)
        query = select(*columns, campaigns.c.archived, seats.c.language).join_from(campaigns, seats)
        query = query.where(which, campaigns.c.whole)
        found = await self.database.rows(query.order_by(campaigns.c.name, campaigns.c.id, seats.c.position))
        return [SeatListing(*row.values()) for row in found]

    async def _read_whole(self, campaign_id: str) -> CatchUp | None:
        return await self.database.snapshot(
            lambda connection: read_whole(connection, campaign_id, self._systems, self.features)
        )
