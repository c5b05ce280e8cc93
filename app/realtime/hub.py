"""All the tables that this process has in memory."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Mapping
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from pydantic import TypeAdapter

from app.engine import Seat, World, seating
from app.engine.access import Deleted, SignedOut
from app.engine.commands import one_of
from app.features.maps.signals import SIGNALS, Signal
from app.realtime.indexer import Indexer
from app.realtime.peers import Bulletin, Peers
from app.realtime.rate_limits import RateLimits
from app.realtime.room import Room
from app.realtime.snapshots import SnapshotLoader
from app.rules import Missing, Refusal, System
from app.storage import Commit, Conflict, SeatListing, Store, Unavailable
from app.storage.files import FileStore

ROUND_SECONDS = 2
SILENCE_SECONDS = 5
IDLE_SECONDS = 600
SWEEP_SECONDS = 300
RECEIPT_SECONDS, TRAIL_SECONDS = 7 * 24 * 3600, 60
# Later than any real revision, so that whoever hears of it looks.
GONE = 2**62
DATABASE_FRAMES = {True: b'{"database":"up"}', False: b'{"database":"down"}'}

T = TypeVar("T")
logger = logging.getLogger("storytable")
_SIGNAL: TypeAdapter[Signal] = TypeAdapter(one_of(SIGNALS))


class Hub:
    def __init__(self, store: Store, systems: Mapping[str, System], world: World, rate_limits: RateLimits) -> None:
        self.systems, self.features = systems, store.features
        self.store, self.world, self.files = store, world, FileStore(store, world)
        self.peers = Peers(store.database.channel)
        self.indexer = Indexer(store)
        self.rooms: dict[str, Room] = {}
        self.answering = True
        """Whether the database was reading and writing at the last round."""
        self._rate_limits, self._snapshots = rate_limits, SnapshotLoader(store)
        self._loading: dict[str, asyncio.Task[Room | None]] = {}
        self._round_is_due = asyncio.Event()

    async def found(self, name: str, system: str, gm_name: str) -> tuple[str, str, str]:
        """The new campaign's id, its GM's token and its invite."""
        if system not in self.systems:
            raise Refusal(f"system: The games are {' and '.join(self.systems)}.")
        outcome = seating.found(name, self.systems[system], self.features, gm_name, self.world)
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
        if room is None or room.committer.gone:
            if campaign_id not in self._loading:
                self._loading[campaign_id] = asyncio.create_task(self._load(campaign_id))
            return await asyncio.shield(self._loading[campaign_id])
        room.last_used = time.monotonic()
        return room

    async def seat(self, campaign_id: str, token: str | None, fresh: bool = True) -> tuple[Room, Seat]:
        """A command needs no `fresh` table, since its commit checks the revision, and a tap must not wait for one."""
        if not token:
            raise SignedOut
        if (room := await self.room(campaign_id)) is None:
            raise Deleted
        seat = seating.seat_of(room.table, token)
        if seat is None:
            # It may have been made through another process, so without the database there is no telling.
            await self._freshen(room)
        elif fresh:
            # A pause must reach screens even so.
            with suppress(Unavailable):
                await self._freshen(room)
        else:
            return room, seat
        if (seat := seating.seat_of(room.table, token)) is None:
            raise SignedOut
        return room, seat

    async def invited(self, invite: str) -> Room:
        campaign_id = await self.store.invited_to(invite)
        room = await self.room(campaign_id) if campaign_id else None
        if room is None:
            raise Missing(seating.UNKNOWN_INVITE)
        await self._freshen(room)
        return room

    async def gone(self, campaign_id: str) -> None:
        """The campaign has been deleted: sign everyone out of it, in every process."""
        self.peers.tell_revision(campaign_id, GONE)
        if room := self.rooms.pop(campaign_id, None):
            room.committer.vanish()
            room.close()

    async def seats_held(self, tokens: Collection[str]) -> list[SeatListing]:
        return await self.store.seats_held([seating.hashed(token) for token in tokens])

    async def gm_seats(self) -> list[SeatListing]:
        return await self.store.gm_seats()

    async def ping(self) -> None:
        """Raises `Unavailable` unless tables can be read and saved."""
        await self.store.ping()
        if self.store.database.writer.trouble or not self.answering:
            await self._try_writing()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        chores = [self._make_rounds(), self._keep_sweeping(), self.peers.keep_in_touch(self._hear, self._look_again)]
        tasks = [asyncio.create_task(chore) for chore in chores]
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(SILENCE_SECONDS):
                    await self.peers.listening()
            yield
        finally:
            for task in tasks:
                task.cancel()
            for room in self.rooms.values():
                room.close()
            self.indexer.close()
            self.store.close()

    async def tend(self) -> None:
        """Let idle tables go, and catch the others up in case a wake-up was lost."""
        now = time.monotonic()
        for campaign_id, room in list(self.rooms.items()):
            room.tick()
            if room.committer.gone or (not room.in_use and now - room.last_used > IDLE_SECONDS):
                self.rooms.pop(campaign_id).close()
        rooms = {room: room.committer.revision for room in self.rooms.values()}
        stored = await _within(SILENCE_SECONDS, self.store.revisions(list(self.rooms)))
        # Less than it was means that the campaign is gone, or that the database has been restored.
        stale = {room for room, was in rooms.items() if not was <= stored.get(room.id, -1) <= room.committer.revision}
        tending = [room.tend(room in stale) for room in rooms if room in stale or room.has_chores]
        errors = await asyncio.gather(*tending, return_exceptions=True)
        self.indexer.tend([room.table for room in self.rooms.values()])
        await self.store.database.writer.checkpoint()
        await self.files.remove_abandoned()
        for error in errors:
            if error and not isinstance(error, SignedOut):
                raise error

    async def sweep(self) -> None:
        now = self.world.now()
        await self.store.forget_receipts(now - RECEIPT_SECONDS)
        await self.store.forget_trail(now - TRAIL_SECONDS)
        await self.files.sweep([room.table for room in self.rooms.values()], now)

    async def _freshen(self, room: Room) -> None:
        async def catch_up() -> None:
            await room.committer.reach(await self.store.revision(room.id) or GONE)

        if self.store.shared:
            await _within(SILENCE_SECONDS if self.answering else 0.5, catch_up())

    def _hear(self, bulletin: Bulletin) -> None:
        for campaign_id in bulletin.here.keys() & self.rooms.keys():
            self.rooms[campaign_id].presence.hear(self.peers.here(campaign_id))
        for campaign_id in bulletin.attended.keys() & self.rooms.keys():
            self.rooms[campaign_id].attended(bulletin.attended[campaign_id])
        for campaign_id in bulletin.revisions.keys() & self.rooms.keys():
            self.rooms[campaign_id].committer.wake(bulletin.revisions[campaign_id])
        for campaign_id, revision, seat_id, signal in bulletin.signals:
            if room := self.rooms.get(campaign_id):
                room.relay(revision, seat_id, _SIGNAL.validate_python(signal))

    def _look_again(self) -> None:
        if self.rooms:
            self._round_is_due.set()

    async def _make_rounds(self) -> None:
        writer, stored = self.store.database.writer, 0
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(ROUND_SECONDS):
                    await self._round_is_due.wait()
            self._round_is_due.clear()
            trouble = await _attempt(self.tend) or writer.trouble
            if not (trouble or self.answering) and writer.stored == stored:
                # A round in which nobody tried to save says nothing about whether they could.
                trouble = await _attempt(self._try_writing)
            writer.trouble, stored = None, writer.stored
            if self.answering != (trouble is None):
                self._report(trouble)

    async def _try_writing(self) -> None:
        await _within(SILENCE_SECONDS, self.store.database.try_writing())

    def _report(self, trouble: Unavailable | None) -> None:
        self.answering = trouble is None
        if trouble:
            logger.warning("The database is not answering: %s", str(trouble).partition("\n")[0])
        else:
            logger.warning("The database is answering again.")
        for room in self.rooms.values():
            for connection in room.audience.connections:
                connection.reply(DATABASE_FRAMES[self.answering])

    async def _keep_sweeping(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            await _attempt(self.sweep)

    async def _load(self, campaign_id: str) -> Room | None:
        try:
            if deleted := self.rooms.pop(campaign_id, None):
                deleted.close()
            if loaded := await self.store.load(campaign_id):
                self.rooms[campaign_id] = Room(
                    *loaded, self.store, self.peers, self._snapshots, self.world, self._rate_limits
                )
            return self.rooms.get(campaign_id)
        finally:
            del self._loading[campaign_id]


async def _within(seconds: float, work: Awaitable[T]) -> T:
    try:
        async with asyncio.timeout(seconds):
            return await work
    except TimeoutError as error:
        raise Unavailable(f"no answer in {seconds} seconds") from error


async def _attempt(chore: Callable[[], Awaitable[None]]) -> Unavailable | None:
    try:
        await chore()
    except Unavailable as error:
        return error
    except Exception:
        logger.exception("Tending the tables failed.")
    return None
