"""A table as it is stored, and the one way to change it."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any

from app.store import Commit, Conflict, Receipt, Store, Unavailable
from app.table import Action, Change, Refusal, Seat, Table, World, seating

ATTEMPTS = 5
Answer = dict[str, Any]


class SignedOut(Refusal):
    status = 401

    def __init__(
        self, detail: str = "You have no seat at this table. Ask the GM for the invite or for a personal link."
    ) -> None:
        super().__init__(detail)


class Ledger:
    """Hold `turn` around `commit` and `refresh`. `changed` hears of each change, or None if anything may have."""

    def __init__(
        self,
        table: Table,
        revision: int,
        store: Store,
        world: World,
        changed: Callable[[Sequence[Change] | None], None],
    ) -> None:
        self.table, self.revision = table, revision
        self.turn = asyncio.Lock()
        self._store, self._world, self._changed = store, world, changed

    async def commit(
        self, decide: Callable[[Action], None], receipt: Receipt | None = None, subject: str | None = None
    ) -> Answer:
        """Receipts are read only when something goes wrong, since a repeat always makes it go wrong."""
        for _ in range(ATTEMPTS):
            entry = await self._store.log.entry(self.table.campaign.id, subject) if subject else None
            action = Action(self.table, self._world, entry)
            try:
                decide(action)
                outcome = action.outcome()
                await self._store.commit(Commit(self.revision, outcome, receipt))
            except (Refusal, Conflict) as error:
                was_behind = await self.refresh()
                if (answer := await self._earlier_answer(action, receipt)) is not None:
                    return answer
                if isinstance(error, Refusal) and not was_behind:
                    raise
            else:
                self.table, self.revision = outcome.table, self.revision + 1
                self._changed(outcome.changes)
                return _answer(action)
        raise Unavailable("The table kept changing under a command.")

    async def refresh(self) -> bool:
        campaign_id = self.table.campaign.id
        if (await self._store.revisions([campaign_id])).get(campaign_id) == self.revision:
            return False
        loaded = await self._store.load(campaign_id)
        if loaded is None:
            raise SignedOut
        self.table, self.revision = loaded
        self._changed(None)
        return True

    async def _earlier_answer(self, action: Action, receipt: Receipt | None) -> Answer | None:
        if action.token and seating.seat_of(self.table, action.token):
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
