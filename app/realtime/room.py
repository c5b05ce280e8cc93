"""One table in memory. It runs commands in order, and stores each before anyone sees it, except for the pause."""

import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from app.engine import AnonymousCommand, Change, Entry, Seat, Table, Transaction, World, XCard, access, seating
from app.engine.access import current
from app.engine.feature import TimedTask
from app.engine.messages import Signal, Subscription
from app.engine.pause import PauseNote, Resume, tap_note
from app.engine.run import run
from app.engine.views.declarations import Opened
from app.engine.views.log import LogPage, log_page
from app.i18n import _
from app.realtime.broadcaster import Broadcaster
from app.realtime.committer import Answer, Committer
from app.realtime.connection import Connection, Snapshot
from app.realtime.offload import offload
from app.realtime.pause import PauseController
from app.realtime.peers import Peers
from app.realtime.presence import Presence
from app.realtime.rate_limits import RateLimiter, RateLimits
from app.realtime.signals import SignalRelay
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
        self._store, self._peers, self._snapshots, self._world = store, peers, snapshots, world
        self.rate_limiter, self._max_sockets = RateLimiter(rate_limits), rate_limits.sockets
        self.has_time = snapshots.time_budget.has_time
        self.committer = Committer(table, revision, store, peers, world, self._show, self._prerender)
        publish_here = partial(peers.publish_here, self.id)
        self.presence = Presence(peers.here(self.id), lambda: bool(self.table.pause), self._show, publish_here)
        self.broadcaster = Broadcaster(table._replace(here=self.presence.here))
        self._signals = SignalRelay(self.broadcaster)
        self._pause = PauseController(self.committer, store, world, lambda: self.table, self._show)
        self._log_was_missed = False

    @property
    def table(self) -> Table:
        """What screens show: the stored table, with who is here and the pause as it now is."""
        return self.broadcaster.table

    async def execute(self, seat: Seat, command: BaseCommand | XCard, abandoned: Callable[[], bool] = bool) -> Answer:
        """Run a command from a socket or a request. If it is `abandoned` before its turn, its sender must resend it."""
        access.refuse_display(seat)
        if self.pause_if_x_card(seat, command) or isinstance(command, XCard):
            return await self._store_pause()
        if isinstance(command, AnonymousCommand):
            self.rate_limiter.check(seat.id)
            if not isinstance(command, PauseNote):
                return await self._commit(command.apply)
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

        def apply(tx: Transaction, command: BaseCommand = command) -> None:
            if abandoned():
                raise Unavailable("Its sender has gone.")
            tx.unattended = self._pause.is_unattended(receipt.at)
            run(command, tx, current(tx.table, seat))

        if isinstance(command, Resume):
            return await self._pause.resume(command, apply, receipt, MAX_WAIT_SECONDS)
        return await self._commit(apply, receipt, command.subject)

    def pause_if_x_card(self, seat: Seat, command: BaseCommand | XCard) -> bool:
        """If the command is a tap of the X-Card, pause the screens now and return True. The next commit stores it."""
        if seat.display or (note := tap_note(self.table, command)) is None:
            return False
        self._pause.tap(command.id, note)
        return True

    async def preview(self, seat: Seat, move: Move) -> Answer:
        """Play a move on a copy of the table, and return only its chance or why it would be refused."""

        def play(table: Table) -> Answer:
            run(move, tx := Transaction(table, self._world), current(table, seat))
            return {"reasons": tx.preview_reasons()} if tx.preview_reasons else tx.preview

        try:
            return {"chance": None, "reasons": [], **await offload(play, self.table)}
        except Refusal as refusal:
            return {"chance": None, "reasons": [], "detail": refusal.detail}

    async def join(self, invite: str, name: str) -> str:
        return await self.issue_token(lambda tx: seating.join(tx, invite, name))

    async def issue_token(self, apply: Callable[[Transaction], None]) -> str:
        """Commit a change for someone who has no seat yet, and return the token that it made."""
        token: str = (await self._commit(apply))["token"]
        return token

    async def snapshot(self, seat: Seat, opened: Opened) -> Snapshot:
        """It has no log if the database does not answer, since a pause must still reach the screen."""
        table, stored, revision = self.table, self.committer.table, self.committer.revision
        log = await self._snapshots.log(stored, revision, seat, MAX_WAIT_SECONDS, lambda: bool(self.table.pause))
        self._log_was_missed |= log is None
        return await self._snapshots.snapshot(table, seat, opened, log, self.broadcaster.cache)

    def subscribe(self, connection: Connection, subscription: Subscription) -> None:
        self.rate_limiter.check(connection.seat.id)
        connection.subscribe(self.table, subscription)

    def signal(self, sender: Seat, signal: Signal) -> None:
        if self.rate_limiter.signals.admits(sender.id) and self._signals.send(sender.id, signal):
            self._peers.publish_signal(self.id, self.committer.revision, sender.id, signal)

    def signal_from_peer(self, revision: int, seat_id: str, signal: Signal) -> None:
        if revision > self.committer.revision:
            self._signals.hold(revision, seat_id, signal)
            self.committer.catch_up_soon(revision)
        else:
            self._signals.send(seat_id, signal)

    def gm_acted(self, at: int) -> None:
        """A GM has acted through another process."""
        self._pause.attend(at)
        self.tick()

    async def entry(self, entry_id: str) -> Entry | None:
        return await self._store.log.entry(self.table.campaign.id, entry_id)

    async def log(self, seat: Seat, before: str | None, limit: int = PAGE) -> LogPage:
        up_to = self.table.last_position
        if before:
            if (entry := await self.entry(before)) is None:
                raise Missing(_("`before` is not an entry of this log."))
            up_to = entry.position - 1
        return log_page(await self._store.log.entries(self.table.campaign.id, seat, up_to, limit + 1), seat, limit)

    @contextmanager
    def connected(self, connection: Connection) -> Iterator[None]:
        if self.presence.connections[connection.seat.id] >= self._max_sockets:
            raise TooFast(_("A seat can have at most {limit} sockets open. Close some tabs.", limit=self._max_sockets))
        self.broadcaster.connections.add(connection)
        # The seat may have changed while the socket was being accepted.
        connection.show(self.table, None)
        self.presence.arrive(connection.seat.id)
        try:
            yield
        finally:
            self.broadcaster.connections.remove(connection)
            self.presence.leave(connection.seat.id)
            self.last_used = time.monotonic()

    @property
    def in_use(self) -> bool:
        return bool(self.broadcaster.connections or self._pause.unstored.any or self.committer.lock.locked())

    def tick(self) -> None:
        """The periodic work that needs no database."""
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
            await self._commit(task.run)
        if self._log_was_missed:
            self._log_was_missed = False
            for connection in self.broadcaster.connections:
                connection.send_missing_log()

    def close(self) -> None:
        self.presence.stop()
        self.committer.close()
        self._peers.forget(self.id)

    async def _commit(
        self, apply: Callable[[Transaction], None], receipt: Receipt | None = None, subject: str | None = None
    ) -> Answer:
        async with self.committer.lock:
            if self._pause.unstored.any:
                await self._pause.store()
            return await self.committer.commit(apply, receipt, subject)

    async def _store_pause(self) -> Answer:
        async with self.committer.lock:
            await self._pause.store()
        return {}

    def _due_tasks(self) -> list[TimedTask]:
        return [task for task in self.table.features.timed_tasks if task.is_due(self.table, self._world.now())]

    def _prerender(self, stored: Table, changes: Sequence[Change], slow: bool) -> Awaitable[None]:
        return self.broadcaster.prerender(self._as_shown(stored), changes, slow)

    def _show(self, changes: Sequence[Change] | None = ()) -> None:
        """Bring every connection up to date. None means that what changed is unknown."""
        for old, new in changes or ():
            if old is None and isinstance(new, Seat) and not new.display:
                self.presence.show_new_seat(new.id)
        table = self._as_shown(self.committer.table)
        if table.pause and not self.table.pause:
            self._pause.attend(self._world.now())
        self.broadcaster.show(table, changes)
        self._signals.release(self.committer.revision)

    def _as_shown(self, stored: Table) -> Table:
        pause, notes = self._pause.unstored.applied_to(stored)
        unattended = bool(pause and self.table.pause) and self._pause.is_unattended(self._world.now())
        return stored._replace(pause=pause, pause_notes=notes, unattended=unattended, here=self.presence.here)
