"""All the tables that this process has in memory."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Collection, Mapping
from contextlib import asynccontextmanager

from app.live.ledger import SignedOut
from app.live.pace import Pace
from app.live.room import Room
from app.store import Commit, Conflict, Listing, Store, Unavailable
from app.table import Missing, Refusal, Seat, System, World, seating

ROUND_SECONDS = 2
IDLE_SECONDS = 600
RECEIPT_SECONDS = 7 * 24 * 3600
SWEEP_SECONDS = 3600

logger = logging.getLogger("storytable")


class Hub:
    def __init__(self, store: Store, systems: Mapping[str, System], world: World, commands_per_second: int) -> None:
        self.systems = systems
        self.store, self.world = store, world
        self._commands_per_second = commands_per_second
        self.rooms: dict[str, Room] = {}
        self._loading: dict[str, asyncio.Task[Room | None]] = {}
        self._swept = -float("inf")

    async def found(self, name: str, system: str, gm_name: str) -> tuple[str, str, str]:
        """The new campaign's id, its GM's token and its invite."""
        if system not in self.systems:
            raise Refusal(f"system: The games are {' and '.join(self.systems)}.")
        outcome = seating.found(name, self.systems[system], gm_name, self.world)
        try:
            await self.store.commit(Commit(0, outcome))
        except Conflict:
            # The id is new, so this should be the commit itself, stored with its reply lost.
            if await self.room(outcome.table.campaign.id) is None:
                raise
        assert outcome.token
        return outcome.table.campaign.id, outcome.token, outcome.table.campaign.invite

    async def room(self, campaign_id: str) -> Room | None:
        room = self.rooms.get(campaign_id)
        if room is None:
            if campaign_id not in self._loading:
                self._loading[campaign_id] = asyncio.create_task(self._load(campaign_id))
            return await asyncio.shield(self._loading[campaign_id])
        room.last_used = time.monotonic()
        return room

    async def seat(self, campaign_id: str, token: str | None) -> tuple[Room, Seat]:
        room = await self.room(campaign_id) if token else None
        seat = seating.seat_of(room.table, token) if room and token else None
        if room is None or seat is None:
            raise SignedOut
        return room, seat

    async def invited(self, invite: str) -> Room:
        campaign_id = await self.store.invited_to(invite)
        room = await self.room(campaign_id) if campaign_id else None
        if room is None:
            raise Missing(seating.UNKNOWN_INVITE)
        return room

    async def seats_held(self, tokens: Collection[str]) -> list[Listing]:
        return await self.store.seats_held([seating.hashed(token) for token in tokens])

    async def gm_seats(self) -> list[Listing]:
        return await self.store.gm_seats()

    async def ping(self) -> None:
        await self.store.ping()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        rounds = asyncio.create_task(self._make_rounds())
        try:
            yield
        finally:
            rounds.cancel()
            for room in self.rooms.values():
                room.close()
            self.store.close()

    async def tend(self) -> None:
        """Let idle tables go, catch the others up, and forget old receipts."""
        now = time.monotonic()
        for campaign_id, room in list(self.rooms.items()):
            room.tick()
            if not room.in_use and now - room.last_used > IDLE_SECONDS:
                self.rooms.pop(campaign_id).close()
        for campaign_id, revision in (await self.store.revisions(list(self.rooms))).items():
            if campaign_id in self.rooms:
                await self.rooms[campaign_id].tend(revision)
        if now - self._swept > SWEEP_SECONDS:
            await self.store.forget_receipts(self.world.now() - RECEIPT_SECONDS)
            self._swept = now

    async def _make_rounds(self) -> None:
        answering = True
        while True:
            await asyncio.sleep(ROUND_SECONDS)
            try:
                await self.tend()
            except Unavailable as error:
                if answering:
                    logger.warning("The database is not answering: %s", str(error).partition("\n")[0])
                answering = False
            except Exception:
                logger.exception("Tending the tables failed.")
            else:
                if not answering:
                    logger.warning("The database is answering again.")
                answering = True

    async def _load(self, campaign_id: str) -> Room | None:
        try:
            if loaded := await self.store.load(campaign_id):
                pace = Pace(self._commands_per_second)
                self.rooms[campaign_id] = Room(*loaded, self.store, self.world, pace)
            return self.rooms.get(campaign_id)
        finally:
            del self._loading[campaign_id]
