"""One loaded table: its commands in order, each stored before anyone sees it, except for the pause."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from app.engine import AnonymousCommand, Change, Entry, Seat, Table, Transaction, World, XCard, access, seating
from app.engine.access import current
from app.engine.feature import TimedTask
from app.engine.pause import PauseNote, Resume, tap_note
from app.engine.run import run
from app.engine.views.broadcast import Broadcast
from app.engine.views.cache import ViewCache
from app.engine.views.log import log_page
from app.engine.views.viewer import View
from app.features.maps.signals import Signal
from app.i18n import _
from app.realtime.audience import Audience
from app.realtime.committer import Answer, Committer
from app.realtime.connection import Connection, Snapshot
from app.realtime.pause import PauseController
from app.realtime.peers import Peers
from app.realtime.prerender import Prerenderer
from app.realtime.presence import Presence
from app.realtime.rate_limits import RateLimiter, RateLimits
from app.realtime.slow_commands import is_bulky
from app.realtime.snapshots import PAGE, SnapshotLoader
from app.rules import BaseCommand, Missing, Move, Refusal, TooFast
from app.storage import Receipt, Store, Unavailable

# How long a screen waits for the database before the pause, or its end, is shown without it.
MAX_WAIT_SECONDS = 1.5


class Room:
    def __init__(
        self,
        table: Table,
        revision: int,
        store: Store,
        peers: Peers,
        snapshots: SnapshotLoader,
        world: World,
        rate_limits: RateLimits,
    ) -> None:
        self.id, self.last_used = table.campaign.id, time.monotonic()
        show, shown = self._show, self._shown
        self.audience, self.rate_limiter = Audience(), RateLimiter(rate_limits)
        self.pace = self.rate_limiter
        self._prerenderer = Prerenderer(self.audience, shown)
        self.committer = Committer(table, revision, store, peers, world, show, self._prerenderer.hold_if_large)
        tell = partial(peers.publish_here, self.id)
        self.presence = Presence(peers.here(self.id), self._is_paused, show, tell)
        self.table: Table = replace(table, here=self.presence.here)
        """What screens show: the stored table, with who is here and the pause as it now is."""
        self._store, self._peers, self._world, self._max_sockets = store, peers, world, rate_limits.sockets
        self._pause = PauseController(self.committer, store, world, shown, show)
        self._snapshots, self._view_cache = snapshots, ViewCache()
        self.has_time = snapshots.time_budget.has_time
        self._log_was_missed = False

    async def execute(self, seat: Seat, command: BaseCommand | XCard, abandoned: Callable[[], bool] = bool) -> Answer:
        """Every door leads here. A command that is `abandoned` before its turn is left for its sender to resend."""
        access.require_player(seat)
        if self.show_tap(seat, command) or isinstance(command, XCard):
            return await self._store_pause()
        if isinstance(command, AnonymousCommand):
            self.rate_limiter.check(seat.id)
            if not isinstance(command, PauseNote):
                return await self._perform(command.apply)
            await self._pause.add_note(command)
            return await self._store_pause()
        receipt = Receipt(seat.id, command.id, self._world.now())
        try:
            self.rate_limiter.check(seat.id)
        except TooFast:
            # A repeat of what is already stored must not be reported as refused.
            async with self.committer.lock:
                if (answer := await self._store.answer(seat.id, command.id)) is not None:
                    return answer
            raise
        if seat.gm:
            self._pause.attend(receipt.at)
            if self.table.pause:
                self._peers.publish_attended(self.id, receipt.at)

        def decide(tx: Transaction, command: BaseCommand = command) -> None:
            if abandoned():
                raise Unavailable("Its sender has gone.")
            tx.unattended = self._pause.is_unattended(receipt.at)
            run(command, tx, current(tx.table, seat))

        if isinstance(command, Resume):
            return await self._pause.resume(command, decide, receipt, MAX_WAIT_SECONDS)
        return await self._perform(decide, receipt, command.subject, self._is_bulky(command, seat))

    def show_tap(self, seat: Seat, command: BaseCommand | XCard) -> bool:
        """If the command is a tap of the X-Card, pause the screens now and return True. The next commit stores it."""
        if seat.display or (note := tap_note(self.table, command)) is None:
            return False
        self._pause.tap(command.id, note)
        return True

    def preview(self, seat: Seat, command: Move) -> Answer:
        """Play a move on a copy, and tell only its chance or why it would be refused."""
        tx = Transaction(self.table, self._world)
        try:
            run(command, tx, current(self.table, seat))
        except Refusal as refusal:
            return {"chance": None, "reasons": [], "detail": str(refusal)}
        return {
            "chance": None,
            "reasons": [],
            **({"reasons": tx.foresight()} if tx.foresight else tx.forecast),
        }

    async def join(self, invite: str, name: str) -> str:
        token: str = (await self._perform(lambda tx: seating.join(tx, invite, name)))["token"]
        return token

    async def recover(self, seat_id: str) -> str:
        token: str = (await self._perform(lambda tx: seating.recover(tx, seat_id)))["token"]
        return token

    async def snapshot(self, seat: Seat, sheet: str | None) -> Snapshot:
        """Without the log if the database does not answer, since a pause must still reach this screen."""
        table = self.table
        log = await self._snapshots.log(self.committer.table, seat, MAX_WAIT_SECONDS, lambda: bool(self.table.pause))
        self._log_was_missed |= log is None
        return await self._snapshots.present(table, seat, sheet, log)

    def open_sheet(self, connection: Connection, character_id: str | None) -> None:
        self.rate_limiter.check(connection.seat.id)
        connection.open_sheet(self.table, character_id)

    def open_map(self, connection: Connection, scene_id: str | None, as_player: bool) -> None:
        self.rate_limiter.check(connection.seat.id)
        connection.open_map(self.table, scene_id, as_player)

    def signal(self, sender: Seat, signal: Signal) -> None:
        if self.rate_limiter.signals.admits(sender.id) and self.audience.signal(self.table, sender.id, signal):
            self._peers.publish_signal(self.id, self.committer.revision, sender.id, signal)

    def relay(self, revision: int, seat_id: str, signal: Signal) -> None:
        """A signal from another process."""
        if revision > self.committer.revision:
            self.audience.signal_at(revision, seat_id, signal)
            self.committer.catch_up_soon(revision)
        else:
            self.audience.signal(self.table, seat_id, signal)

    def gm_acted(self, at: int) -> None:
        """A GM has acted through another process."""
        self._pause.attend(at)
        self.tick()

    async def entry(self, entry_id: str) -> Entry | None:
        return await self._store.log.entry(self.table.campaign.id, entry_id)

    async def log(self, seat: Seat, before: str | None, limit: int = PAGE) -> View:
        up_to = self.table.last_position
        if before:
            entry = await self.entry(before)
            if entry is None:
                raise Missing(_("`before` is not an entry of this log."))
            up_to = entry.position - 1
        return log_page(await self._store.log.entries(self.table.campaign.id, seat, up_to, limit + 1), seat, limit)

    @contextmanager
    def connected(self, connection: Connection) -> Iterator[None]:
        if self.presence.connections[connection.seat.id] >= self._max_sockets:
            raise TooFast(_("A seat can have at most {limit} sockets open. Close some tabs.", limit=self._max_sockets))
        self.audience.connections.add(connection)
        # The seat may have changed while the socket was being accepted.
        connection.follow(self.table, None)
        self.presence.arrive(connection.seat.id)
        try:
            yield
        finally:
            self.audience.connections.remove(connection)
            self.presence.leave(connection.seat.id)
            self.last_used = time.monotonic()

    @property
    def in_use(self) -> bool:
        return bool(self.audience.connections or self._pause.unstored.any or self.committer.lock.locked())

    def tick(self) -> None:
        """What time does that needs no database."""
        self._pause.forget_old_ids()
        if self.table.pause and self.table.unattended != self._pause.is_unattended(self._world.now()):
            self._show()

    @property
    def needs_maintenance(self) -> bool:
        return self._pause.unstored.any or self._log_was_missed or bool(self._due_tasks())

    async def maintain(self, stale: bool) -> None:
        """Now that the database answers: catch up with it, store what it missed, and do what has fallen due."""
        if stale or self._pause.unstored.any:
            async with self.committer.lock:
                await self.committer.refresh()
                await self._pause.store()
        for task in self._due_tasks():
            await self._perform(task.run)
        if self._log_was_missed:
            self._log_was_missed = False
            for connection in self.audience.connections:
                connection.catch_up_with_log()

    def close(self) -> None:
        self.presence.stop()
        self.committer.close()
        self._peers.forget(self.id)

    async def _perform(
        self,
        decide: Callable[[Transaction], None],
        receipt: Receipt | None = None,
        subject: str | None = None,
        bulky: bool = False,
    ) -> Answer:
        async with self.committer.lock:
            if self._pause.unstored.any:
                await self._pause.store()
            return await self.committer.commit(decide, receipt, subject, self._prerenderer.hold if bulky else None)

    async def _store_pause(self) -> Answer:
        async with self.committer.lock:
            await self._pause.store()
        return {}

    def _due_tasks(self) -> list[TimedTask]:
        return [task for task in self.table.features.timed_tasks if task.is_due(self.table, self._world.now())]

    def _shown(self) -> Table:
        return self.table

    def _is_paused(self) -> bool:
        return self.table.pause is not None

    def _is_bulky(self, command: BaseCommand, seat: Seat) -> bool:
        """Only what can be undone may look different to each of many screens."""
        return (self._prerenderer.crowded and command.label is not None) or is_bulky(command, self.table, seat)

    def _show(self, changes: Sequence[Change] | None = ()) -> None:
        """Pass the present on to every connection. None means that what changed is unknown."""
        before, stored = self.table, self.committer.table
        for old, new in changes or ():
            if old is None and isinstance(new, Seat) and not new.display:
                self.presence.show_new_seat(new.id)
        pause, notes = self._pause.unstored.applied_to(stored)
        if pause and not before.pause:
            self._pause.attend(self._world.now())
        unattended = bool(pause) and self._pause.is_unattended(self._world.now())
        self.table = replace(stored, pause=pause, pause_notes=notes, unattended=unattended, here=self.presence.here)
        broadcast: Broadcast | None = None
        if changes is not None:
            rehearsed = self._prerenderer.take(before, self.table, changes)
            broadcast = rehearsed or Broadcast(before, self.table, changes, self._view_cache)
        self.audience.follow(self.table, self.committer.revision, broadcast)
