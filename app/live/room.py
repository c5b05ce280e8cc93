"""One loaded table: its commands in order, each stored before anyone sees it."""

import asyncio
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from app.live.connection import Connection, Present
from app.live.pace import Pace
from app.live.presence import Presence
from app.live.taps import Taps
from app.store import Commit, Conflict, Receipt, Store, Unavailable
from app.table import (
    Action,
    Change,
    Entry,
    Forbidden,
    Intent,
    Missing,
    Outcome,
    Play,
    Refusal,
    Seat,
    Table,
    TooFast,
    World,
    seating,
)
from app.table.commands import XCard, run
from app.views import Broadcast, View, log_page, part_view, table_view

PAGE = 50
ATTEMPTS = 5
Answer = dict[str, Any]


class SignedOut(Refusal):
    status = 401

    def __init__(
        self,
        detail: str = "You have no seat at this table. Ask the GM for the invite or for a personal link.",
    ) -> None:
        super().__init__(detail)


class Room:
    def __init__(self, table: Table, revision: int, store: Store, world: World, pace: Pace) -> None:
        self.table = table
        """What screens show: the stored table, with who is here and any tap that is yet to be stored."""
        self.revision = revision
        self.last_used = time.monotonic()
        self._stored = table
        self._store, self._world, self._pace = store, world, pace
        self._turn = asyncio.Lock()
        self._connections: set[Connection] = set()
        self._presence = Presence(frozen=lambda: self.table.pause is not None, changed=self._show)
        self._taps = Taps()
        self._tapped: str | None = None

    async def execute(self, seat: Seat, command: Intent | XCard) -> Answer:
        """Every door leads here."""
        if isinstance(command, XCard):
            if seat.display:
                raise Forbidden("A display link can only watch.")
            await self._tap(command.id)
            return {}
        try:
            self._pace.check(seat.id)
        except TooFast:
            # A repeat of what is already stored must not be reported as refused.
            async with self._turn:
                if (answer := await self._store.answer(seat.id, command.id)) is not None:
                    return answer
            raise
        receipt = Receipt(seat.id, command.id, self._world.now())
        return await self._perform(
            lambda action: run(command, action, _current(action, seat)), receipt, command.subject
        )

    def preview(self, seat: Seat, command: Play) -> Answer:
        """Play a move on a copy, and tell only its chance or why it would be refused."""
        action = Action(self.table, self._world)
        try:
            run(command, action, _current(action, seat))
        except Refusal as refusal:
            return {"chance": None, "reasons": [], "detail": str(refusal)}
        return {"chance": None, "reasons": [], **action.forecast}

    async def entry(self, entry_id: str) -> Entry | None:
        return await self._store.entry(self.table.campaign.id, entry_id)

    async def join(self, invite: str, name: str) -> str:
        token: str = (await self._perform(lambda action: seating.join(action, invite, name)))["token"]
        return token

    async def recover(self, seat_id: str) -> str:
        token: str = (await self._perform(lambda action: seating.recover(action, seat_id)))["token"]
        return token

    async def present(self, seat: Seat, sheet: str | None) -> Present:
        table = self.table
        entries = await self._store.entries(table.campaign.id, seat, table.last_position, PAGE + 1)
        opened = part_view(table, seat, "sheet", sheet) if sheet else None
        return Present(table_view(table, seat), opened, log_page(entries, seat, PAGE))

    def open_sheet(self, connection: Connection, character_id: str | None) -> None:
        self._pace.check(connection.seat.id)
        connection.open_sheet(self.table, character_id)

    async def log(self, seat: Seat, before: str | None, limit: int = PAGE) -> View:
        campaign_id, up_to = self.table.campaign.id, self.table.last_position
        if before:
            entry = await self.entry(before)
            if entry is None:
                raise Missing("`before` is not an entry of this log.")
            up_to = entry.position - 1
        return log_page(await self._store.entries(campaign_id, seat, up_to, limit + 1), seat, limit)

    @contextmanager
    def connected(self, connection: Connection) -> Iterator[None]:
        self._connections.add(connection)
        # The seat may have changed while the socket was being accepted.
        connection.follow(self.table, None)
        self._presence.arrive(connection.seat.id)
        try:
            yield
        finally:
            self._connections.remove(connection)
            self._presence.leave(connection.seat.id)
            self.last_used = time.monotonic()

    @property
    def in_use(self) -> bool:
        return bool(self._connections or self._tapped or self._turn.locked())

    async def tend(self, stored_revision: int) -> None:
        """Catch up with a commit whose reply was lost, and store a tap that the database missed."""
        self._taps.forget_old()
        if stored_revision > self.revision or self._tapped:
            async with self._turn:
                await self._refresh()
                await self._store_tap()

    def close(self) -> None:
        self._presence.stop()

    async def _tap(self, tap_id: str) -> None:
        if self._taps.is_new(tap_id):
            self._tapped = self._world.new_id()
            self._show()
        async with self._turn:
            await self._store_tap()

    async def _store_tap(self) -> None:
        while tapped := self._tapped:
            await self._commit(lambda action: action.set_pause(tapped))
            if self._tapped == tapped:
                self._tapped = None

    async def _perform(
        self, decide: Callable[[Action], None], receipt: Receipt | None = None, subject: str | None = None
    ) -> Answer:
        async with self._turn:
            await self._store_tap()
            return await self._commit(decide, receipt, subject)

    async def _commit(
        self, decide: Callable[[Action], None], receipt: Receipt | None = None, subject: str | None = None
    ) -> Answer:
        """Receipts are read only when something goes wrong, since a repeat always makes it go wrong."""
        for _ in range(ATTEMPTS):
            entry = await self.entry(subject) if subject else None
            action = Action(self._stored, self._world, entry)
            try:
                decide(action)
                outcome = action.outcome()
                await self._store.commit(Commit(self.revision, outcome, receipt))
            except (Refusal, Conflict) as error:
                was_behind = await self._refresh()
                if (answer := await self._earlier_answer(action, receipt)) is not None:
                    return answer
                if isinstance(error, Refusal) and not was_behind:
                    raise
            else:
                self._adopt(outcome)
                return _answer(action)
        raise Unavailable("The table kept changing under a command.")

    async def _earlier_answer(self, action: Action, receipt: Receipt | None) -> Answer | None:
        if action.token and seating.seat_of(self._stored, action.token):
            return _answer(action)
        return await self._store.answer(receipt.seat_id, receipt.command_id) if receipt else None

    async def _refresh(self) -> bool:
        campaign_id = self.table.campaign.id
        if (await self._store.revisions([campaign_id])).get(campaign_id) == self.revision:
            return False
        loaded = await self._store.load(campaign_id)
        if loaded is None:
            raise SignedOut
        self._stored, self.revision = loaded
        self._show(None)
        return True

    def _adopt(self, outcome: Outcome) -> None:
        self._stored, self.revision = outcome.table, self.revision + 1
        for before, after in outcome.changes:
            if before is None and isinstance(after, Seat) and not after.display:
                self._presence.seated(after.id)
        self._show(outcome.changes)

    def _show(self, changes: Sequence[Change] | None = ()) -> None:
        """Pass the present on to every connection. None means that what changed is unknown."""
        before = self.table
        self.table = replace(self._stored, pause=self._tapped or self._stored.pause, here=self._presence.here)
        broadcast = None if changes is None else Broadcast(before, self.table, changes)
        for connection in self._connections:
            connection.follow(self.table, broadcast)


def _current(action: Action, seat: Seat) -> Seat:
    """The seat as it is now: it may have been demoted or signed out while its command waited."""
    current = action.table.seats.get(seat.id)
    if current is None or current.token_hash != seat.token_hash:
        raise SignedOut
    return current


def _answer(action: Action) -> Answer:
    return action.answer | {"token": action.token} if action.token else action.answer
