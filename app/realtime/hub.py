"""All the tables that this process has in memory."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Coroutine, Mapping
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from pydantic import TypeAdapter

from app.engine import Seat, World, seating
from app.engine.access import Deleted, SignedOut
from app.engine.commands import one_of
from app.engine.messages import Signal
from app.i18n import _
from app.realtime.peers import PeerMessage, Peers
from app.realtime.rate_limits import RateLimits
from app.realtime.room import Room
from app.realtime.snapshots import SnapshotLoader
from app.rules import Missing, Refusal, System
from app.storage import Commit, Conflict, SeatListing, Store, Unavailable, Unplayable
from app.storage.files import FileStore

MAINTENANCE_SECONDS = 2
DATABASE_TIMEOUT_SECONDS = 5
IDLE_SECONDS = 600
UPKEEP_SECONDS, SWEEP_SECONDS = 30, 300
RECEIPT_SECONDS, TRAIL_SECONDS = 7 * 24 * 3600, 60
# The revision of a deleted campaign. It is later than any real one, so every process that gets it reads again.
DELETED = 2**62
DATABASE_FRAMES = {True: b'{"database":"up"}', False: b'{"database":"down"}'}

T = TypeVar("T")
logger = logging.getLogger("storytable")


class Hub:
    def __init__(self, store: Store, systems: Mapping[str, System], world: World, rate_limits: RateLimits) -> None:
        self.systems, self.features = systems, store.features
        self.store, self.world, self.files = store, world, FileStore(store, world)
        self.peers = Peers(store.database.channel, self._on_peer_message, self._maintain_soon)
        self.rooms: dict[str, Room] = {}
        self.database_up = True
        """Whether the database was reading and writing at the last maintenance."""
        self._rate_limits, self._snapshots = rate_limits, SnapshotLoader(store)
        self._loading: dict[str, asyncio.Task[Room | None]] = {}
        self._signals: TypeAdapter[Signal] = TypeAdapter(one_of(self.features.signals))
        self._maintenance_due = asyncio.Event()

    async def create_campaign(self, name: str, system: str, gm_name: str) -> tuple[str, str, str]:
        """Returns the new campaign's id, its GM's token and its invite."""
        if system not in self.systems:
            raise Refusal(_("system: The games are {games}.", games=", ".join(self.systems)))
        outcome = seating.create_campaign(name, self.systems[system], self.features, gm_name, self.world)
        try:
            await self.store.commit(Commit(0, outcome))
        except Conflict:
            # The id is new, so a conflict should mean that this commit was stored and its reply was lost.
            if await self.room(outcome.table.campaign.id) is None:
                raise
        assert outcome.token
        return outcome.table.campaign.id, outcome.token, outcome.table.campaign.invite

    async def room(self, campaign_id: str) -> Room | None:
        room = self.rooms.get(campaign_id)
        if room is None or room.committer.deleted:
            if campaign_id not in self._loading:
                self._loading[campaign_id] = asyncio.create_task(self._load(campaign_id))
            return await asyncio.shield(self._loading[campaign_id])
        room.last_used = time.monotonic()
        return room

    async def seat(self, campaign_id: str, token: str | None, fresh: bool = True) -> tuple[Room, Seat]:
        """With `fresh`, first catch up with other processes. A command need not, since its commit does that check."""
        if not token:
            raise SignedOut
        if (room := await self.room(campaign_id)) is None:
            raise Deleted
        seat = seating.seat_of(room.table, token)
        if seat is None:
            # Another process may have made the seat, and only the database can tell.
            await self._catch_up(room)
        elif fresh:
            # A pause must reach screens even while the database is down.
            with suppress(Unavailable):
                await self._catch_up(room)
        else:
            return room, seat
        if (seat := seating.seat_of(room.table, token)) is None:
            raise SignedOut
        return room, seat

    async def invited(self, invite: str) -> Room:
        campaign_id = await self.store.invited_to(invite)
        if (room := await self.room(campaign_id) if campaign_id else None) is None:
            raise Missing(seating.UNKNOWN_INVITE)
        await self._catch_up(room)
        return room

    async def campaign_deleted(self, campaign_id: str) -> None:
        """Sign everyone out of the campaign, in every process."""
        self.peers.publish_revision(campaign_id, DELETED)
        if room := self.rooms.pop(campaign_id, None):
            room.committer.mark_deleted()
            room.close()

    async def seats_held(self, tokens: Collection[str]) -> list[SeatListing]:
        return await self.store.seats_held([seating.hashed(token) for token in tokens])

    async def gm_seats(self) -> list[SeatListing]:
        return await self.store.gm_seats()

    async def ping(self) -> None:
        """Raises `Unavailable` unless tables can be read and saved."""
        await self.store.ping()
        if self.store.database.writer.trouble or not self.database_up:
            await self._try_writing()

    @asynccontextmanager
    async def running(self, *more: Coroutine[None, None, None]) -> AsyncIterator[None]:
        """Runs the hub's background tasks, and `more`, until the block ends."""
        periodic = _every(UPKEEP_SECONDS, self.upkeep), _every(SWEEP_SECONDS, self.sweep)
        loops = (self._keep_maintaining(), *periodic, self.peers.run(), *more)
        tasks = [asyncio.create_task(loop) for loop in loops]
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(DATABASE_TIMEOUT_SECONDS):
                    await self.peers.listening()
            yield
        finally:
            for task in tasks:
                task.cancel()
            for room in self.rooms.values():
                room.close()
            self.store.close()

    async def maintain(self) -> None:
        """Unload idle tables, catch up the others in case a wake-up was lost, and do the work that is due."""
        now = time.monotonic()
        self._snapshots.log_reads.expire()
        for campaign_id, room in list(self.rooms.items()):
            room.tick()
            if room.committer.deleted or (not room.in_use and now - room.last_used > IDLE_SECONDS):
                self.rooms.pop(campaign_id).close()
        rooms = {room: room.committer.revision for room in self.rooms.values()}
        stored = await _with_timeout(DATABASE_TIMEOUT_SECONDS, self.store.revisions(list(self.rooms)))
        # A lower revision than before means that the campaign is gone, or that the database has been restored.
        stale = {room for room, was in rooms.items() if not was <= stored.get(room.id, -1) <= room.committer.revision}
        work = [self._maintain(room, room in stale) for room in rooms if room in stale or room.needs_maintenance]
        errors = await asyncio.gather(*work, return_exceptions=True)
        await self.store.database.writer.checkpoint()
        await self.files.remove_abandoned()
        for error in errors:
            if error and not isinstance(error, SignedOut):
                raise error

    async def upkeep(self) -> None:
        for tidy in self.features.upkeep:
            await tidy(self.store.database, [room.table for room in self.rooms.values()])

    async def sweep(self) -> None:
        """Delete old receipts, old trail rows and unused files."""
        now = self.world.now()
        await self.store.forget_receipts(now - RECEIPT_SECONDS)
        await self.store.forget_trail(now - TRAIL_SECONDS)
        await self.files.sweep([room.table for room in self.rooms.values()], now)

    async def _maintain(self, room: Room, stale: bool) -> None:
        try:
            await room.maintain(stale)
        except Unplayable:
            # A process with a newer version of the game has stored a sheet. Each screen is told when it connects again.
            if self.rooms.get(room.id) is room:
                self.rooms.pop(room.id).close()
            for connection in room.broadcaster.connections:
                connection.hang_up()

    async def _catch_up(self, room: Room) -> None:
        async def catch_up() -> None:
            await room.committer.catch_up(await self.store.revision(room.id) or DELETED)

        if self.store.shared:
            await _with_timeout(DATABASE_TIMEOUT_SECONDS if self.database_up else 0.5, catch_up())

    def _on_peer_message(self, message: PeerMessage) -> None:
        for campaign_id in message.here.keys() & self.rooms.keys():
            self.rooms[campaign_id].presence.set_elsewhere(self.peers.here(campaign_id))
        for campaign_id in message.attended.keys() & self.rooms.keys():
            self.rooms[campaign_id].gm_acted(message.attended[campaign_id])
        for campaign_id in message.revisions.keys() & self.rooms.keys():
            self.rooms[campaign_id].committer.catch_up_soon(message.revisions[campaign_id])
        for campaign_id, revision, seat_id, signal in message.signals:
            if room := self.rooms.get(campaign_id):
                room.signal_from_peer(revision, seat_id, self._signals.validate_python(signal))

    def _maintain_soon(self) -> None:
        if self.rooms:
            self._maintenance_due.set()

    async def _keep_maintaining(self) -> None:
        writer, stored = self.store.database.writer, 0
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(MAINTENANCE_SECONDS):
                    await self._maintenance_due.wait()
            self._maintenance_due.clear()
            trouble = await attempt(self.maintain) or writer.trouble
            if not (trouble or self.database_up) and writer.stored == stored:
                # If nobody has tried to save, there is no evidence yet that saving works again.
                trouble = await attempt(self._try_writing)
            writer.trouble, stored = None, writer.stored
            if self.database_up != (trouble is None):
                self._report_database(trouble)

    async def _try_writing(self) -> None:
        await _with_timeout(DATABASE_TIMEOUT_SECONDS, self.store.database.try_writing())

    def _report_database(self, trouble: Unavailable | None) -> None:
        self.database_up = trouble is None
        if trouble:
            logger.warning("The database is not answering: %s", str(trouble).partition("\n")[0])
        else:
            logger.warning("The database is answering again.")
        for room in self.rooms.values():
            for connection in room.broadcaster.connections:
                connection.reply(DATABASE_FRAMES[self.database_up])

    async def _load(self, campaign_id: str) -> Room | None:
        try:
            if deleted := self.rooms.pop(campaign_id, None):
                deleted.close()
            if loaded := await self.store.load(campaign_id):
                self.rooms[campaign_id] = Room(
                    *loaded, self.store, self.peers, self._snapshots, self.world, self._rate_limits
                )
            return self.rooms.get(campaign_id)
        except Unplayable as refusal:
            if refusal.__cause__:
                logger.warning("%s", refusal, exc_info=refusal.__cause__)
            raise
        finally:
            del self._loading[campaign_id]


async def _every(seconds: float, work: Callable[[], Awaitable[None]]) -> None:
    while True:
        await asyncio.sleep(seconds)
        await attempt(work)


async def _with_timeout(seconds: float, work: Awaitable[T]) -> T:
    try:
        async with asyncio.timeout(seconds):
            return await work
    except TimeoutError as error:
        raise Unavailable(f"no answer in {seconds} seconds") from error


async def attempt(work: Callable[[], Awaitable[None]]) -> Unavailable | None:
    """Returns the error if the database is down, and logs any other."""
    try:
        await work()
    except Unavailable as error:
        return error
    except Exception:
        logger.exception("Maintaining the tables failed.")
    return None
