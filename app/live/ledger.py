"""A table as it is stored, and the one way to change it."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import nullcontext, suppress
from typing import Any

from app.live.peers import Peers
from app.store import Commit, Conflict, News, Receipt, Store, Unavailable
from app.table import Action, Change, Refusal, Seat, Table, World, seating

ATTEMPTS = 5
# For this long after another process got in first, commands queue for the campaign's row rather than race for it.
CONTENDED_SECONDS = 1.0
Answer = dict[str, Any]
Rehearse = Callable[[Table, Sequence[Change]], Awaitable[None]]
"""Gets ready to show a table and the changes that led to it."""


class SignedOut(Refusal):
    status = 401

    def __init__(
        self, detail: str = "You have no seat at this table. Ask the GM for the invite or for a personal link."
    ) -> None:
        super().__init__(detail)


class Deleted(SignedOut):
    def __init__(self) -> None:
        super().__init__("This campaign is not on this server. It may have been deleted.")


class Ledger:
    """Hold `turn` around `commit` and `refresh`. `changed` hears of each change, or None if anything may have."""

    def __init__(
        self,
        table: Table,
        revision: int,
        store: Store,
        peers: Peers,
        world: World,
        changed: Callable[[Sequence[Change] | None], None],
        foresee: Rehearse,
    ) -> None:
        self.table, self.revision = table, revision
        self.turn = asyncio.Lock()
        self.gone = False
        self._store, self._peers, self._world, self._changed = store, peers, world, changed
        self._foresee = foresee
        self._contended_until = 0.0
        self._heard_of = 0
        self._waking: asyncio.Task[None] | None = None

    async def commit(
        self,
        decide: Callable[[Action], None],
        receipt: Receipt | None = None,
        subject: str | None = None,
        rehearse: Rehearse | None = None,
    ) -> Answer:
        """Receipts are read only when something goes wrong, since a repeat always makes it go wrong."""
        action = None
        for _ in range(ATTEMPTS):
            locked = time.monotonic() < self._contended_until
            try:
                async with self._store.database.locks.one() if locked else nullcontext() as lock:
                    if lock and self._learn(await lock.take(self.table, self.revision)):
                        self._contend()
                    entry = await self._store.log.entry(self.table.campaign.id, subject) if subject else None
                    action = Action(self.table, self._world, entry)
                    await asyncio.to_thread(decide, action) if rehearse else decide(action)
                    await self._store.log.apply_flags(action)
                    outcome, trail_at = action.outcome(), self._world.now() if self._peers.company else None
                    if rehearse:
                        await rehearse(outcome.table, outcome.changes)
                    await (lock or self._store).commit(Commit(self.revision, outcome, receipt, trail_at))
            except (Refusal, Conflict) as error:
                # What is refused under the lock was refused by the table as it is.
                was_behind = not (locked and isinstance(error, Refusal)) and await self.refresh()
                if (answer := await self._earlier_answer(action, receipt)) is not None:
                    self._peers.tell_revision(self.table.campaign.id, self.revision)
                    return answer
                if was_behind:
                    self._contend()
                elif isinstance(error, Refusal):
                    raise
            else:
                self.table, self.revision = outcome.table, self.revision + 1
                self._peers.tell_revision(self.table.campaign.id, self.revision)
                self._changed(outcome.changes)
                return _answer(action)
        raise Unavailable("The table kept changing under a command.")

    async def refresh(self) -> bool:
        news = await self._store.news(self.table, self.revision)
        # A pause is shown at once, whatever comes with it.
        if news and news.changes and news.table.pause == self.table.pause:
            await self._foresee(news.table, news.changes)
        return self._learn(news)

    async def reach(self, revision: int) -> None:
        if revision > self.revision:
            async with self.turn:
                if revision > self.revision:
                    await self.refresh()

    def wake(self, revision: int) -> None:
        """Reach a revision in the background. Wake-ups that come during one read share the next."""
        if revision > self.revision:
            self._heard_of = max(self._heard_of, revision)
            self._waking = self._waking or asyncio.create_task(self._keep_up())

    def vanish(self) -> None:
        """The campaign has been deleted. With no seats, it signs everyone out."""
        self.table, self.gone = self.table.but(seats={}), True
        self._changed(None)

    def close(self) -> None:
        if self._waking:
            self._waking.cancel()

    async def _keep_up(self) -> None:
        try:
            with suppress(Unavailable, SignedOut):
                while revision := self._heard_of:
                    self._heard_of = 0
                    await self.reach(revision)
        finally:
            self._waking = None

    def _learn(self, news: News | None) -> bool:
        if news is None or self.gone:
            self.vanish()
            raise Deleted
        if is_new := news.revision != self.revision:
            self.table, self.revision = news.table, news.revision
            self._changed(news.changes)
        return is_new

    def _contend(self) -> None:
        if self._store.shared:
            self._contended_until = time.monotonic() + CONTENDED_SECONDS

    async def _earlier_answer(self, action: Action | None, receipt: Receipt | None) -> Answer | None:
        if action and action.token and seating.seat_of(self.table, action.token):
            return _answer(action)
        return await self._store.answer(receipt.seat_id, receipt.command_id) if receipt else None


def current(table: Table, seat: Seat) -> Seat:
    """The seat as it is now: it may have been demoted or signed out while its command waited."""
    now = table.seats.get(seat.id)
    if now is None or now.token_hash != seat.token_hash:
        raise SignedOut
    return now


def _answer(action: Action) -> Answer:
    return action.answer | {"token": action.token} if action.token else action.answer
