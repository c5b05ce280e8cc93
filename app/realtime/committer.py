"""A table as it is stored. Every change to it goes through here."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import nullcontext, suppress
from typing import Any

from app.engine import Change, Entry, Seat, Table, Transaction, World, seating
from app.engine.access import Deleted, SignedOut
from app.realtime.offload import PLAY_POOL, offload
from app.realtime.peers import Peers
from app.rules import Refusal
from app.slow import must_be_quick
from app.storage import CatchUp, Commit, Conflict, Receipt, Store, Unavailable, Unplayable

ATTEMPTS = 5
# For this long after another process got in first, commands queue for the campaign's row rather than race for it.
CONTENDED_SECONDS = 1.0
Answer = dict[str, Any]


class Committer:
    """Hold `lock` around `commit` and `refresh`.

    `prerender` gets each new table before it becomes `table`, with its changes and whether they were slow to make.
    `on_change` then gets the changes, or None if anything may have changed.
    """

    def __init__(
        self,
        table: Table,
        revision: int,
        store: Store,
        peers: Peers,
        world: World,
        on_change: Callable[[Sequence[Change] | None], None],
        prerender: Callable[[Table, Sequence[Change], bool], Awaitable[None]],
    ) -> None:
        self.table, self.revision = table, revision
        self.lock = asyncio.Lock()
        self.deleted = False
        self._store, self._peers, self._world = store, peers, world
        self._prerender, self._on_change = prerender, on_change
        self._contended_until = 0.0
        self._wanted_revision = 0
        self._catching_up: asyncio.Task[None] | None = None

    async def commit(
        self, apply: Callable[[Transaction], None], receipt: Receipt | None = None, subject: str | None = None
    ) -> Answer:
        """A receipt is read only after a refusal or a conflict, since a repeated command always causes one."""
        tx = None
        for _ in range(ATTEMPTS):
            locked = time.monotonic() < self._contended_until
            try:
                async with self._store.database.locks.one() if locked else nullcontext() as lock:
                    if lock and self._adopt(await lock.take(self.table, self.revision)):
                        self._contend()
                    entry = await self._store.log.entry(self.table.campaign.id, subject) if subject else None
                    tx, slow = await offload(self._attempt, self.table, apply, entry, pool=PLAY_POOL)
                    await self._store.log.apply_flags(tx)
                    outcome = await offload(tx.outcome, slow=True, pool=PLAY_POOL) if slow else tx.outcome()
                    trail_at = self._world.now() if self._peers.count else None
                    await (lock or self._store).commit(Commit(self.revision, outcome, receipt, trail_at))
            except (Refusal, Conflict) as error:
                # With the row locked the table was up to date, so a refusal stands.
                was_behind = not (locked and isinstance(error, Refusal)) and await self.refresh()
                if (answer := await self._earlier_answer(tx, receipt)) is not None:
                    self._peers.publish_revision(self.table.campaign.id, self.revision)
                    return answer
                if was_behind:
                    self._contend()
                elif isinstance(error, Refusal):
                    raise
            else:
                self._peers.publish_revision(self.table.campaign.id, self.revision + 1)
                await self._prerender(outcome.table, outcome.changes, slow)
                self.table, self.revision = outcome.table, self.revision + 1
                self._on_change(outcome.changes)
                return _answer(tx)
        raise Unavailable("The table kept changing under a command.")

    async def refresh(self) -> bool:
        """Read what other processes have stored. True if there was anything."""
        update = await self._store.catch_up(self.table, self.revision)
        # A pause is shown at once, whatever comes with it.
        if update and update.changes and update.table.pause == self.table.pause:
            await self._prerender(update.table, update.changes, False)
        return self._adopt(update)

    async def catch_up(self, revision: int) -> None:
        if revision > self.revision:
            async with self.lock:
                if revision > self.revision:
                    await self.refresh()

    def catch_up_soon(self, revision: int) -> None:
        """Catch up in the background. Calls that come during one read share the next."""
        if revision > self.revision:
            self._wanted_revision = max(self._wanted_revision, revision)
            self._catching_up = self._catching_up or asyncio.create_task(self._keep_catching_up())

    def mark_deleted(self) -> None:
        """Take away the table's seats, which signs everyone out."""
        self.table, self.deleted = self.table.with_all(Seat, {}), True
        self._on_change(None)

    def close(self) -> None:
        if self._catching_up:
            self._catching_up.cancel()

    def _attempt(
        self, table: Table, apply: Callable[[Transaction], None], subject: Entry | None
    ) -> tuple[Transaction, bool]:
        """The transaction, and whether it needed a thread."""
        apply(tx := Transaction(table, self._world, subject))
        return tx, not must_be_quick()

    async def _keep_catching_up(self) -> None:
        try:
            with suppress(Unavailable, SignedOut, Unplayable):
                while revision := self._wanted_revision:
                    self._wanted_revision = 0
                    await self.catch_up(revision)
        finally:
            self._catching_up = None

    def _adopt(self, update: CatchUp | None) -> bool:
        if update is None or self.deleted:
            self.mark_deleted()
            raise Deleted
        if is_new := update.revision != self.revision:
            self.table, self.revision = update.table, update.revision
            self._on_change(update.changes)
        return is_new

    def _contend(self) -> None:
        if self._store.shared:
            self._contended_until = time.monotonic() + CONTENDED_SECONDS

    async def _earlier_answer(self, tx: Transaction | None, receipt: Receipt | None) -> Answer | None:
        if tx and tx.token and seating.seat_of(self.table, tx.token):
            return _answer(tx)
        return await self._store.answer(receipt.seat_id, receipt.command_id) if receipt else None


def _answer(tx: Transaction) -> Answer:
    return tx.answer | {"token": tx.token} if tx.token else tx.answer
