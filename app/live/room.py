"""One loaded table: its commands in order, each stored before anyone sees it, except for the pause."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial

from app.live.connection import Connection, Present
from app.live.ledger import Answer, Ledger, current
from app.live.pace import Pace
from app.live.pause import Pause, Shown
from app.live.presence import Presence
from app.live.taps import Taps
from app.store import Receipt, Store, Unavailable
from app.table import (
    Action,
    Change,
    Entry,
    Intent,
    Missing,
    Play,
    Refusal,
    Seat,
    Table,
    TooFast,
    World,
    access,
    safety,
    seating,
)
from app.table.commands import Anonymous, XCard, run
from app.table.commands.chat import is_tap, words_after_tap
from app.table.commands.safety import PauseNote, Resume
from app.table.maps.signals import Signal
from app.views import Broadcast, View, log_page, part_view, table_view

PAGE = 50
# How long a screen waits for the database before the pause, or its end, is shown without it.
PATIENCE_SECONDS = 1.5

logger = logging.getLogger("storytable")


class Room:
    def __init__(self, table: Table, revision: int, store: Store, world: World, pace: Pace) -> None:
        self.table = table
        """What screens show: the stored table, with who is here and the pause as it now is."""
        self.last_used = time.monotonic()
        self._ledger = Ledger(table, revision, store, world, self._show)
        self._store, self._world, self._pace = store, world, pace
        self._connections: set[Connection] = set()
        self._presence = Presence(frozen=lambda: self.table.pause is not None, changed=self._show)
        self._pause, self._taps = Pause(world.now()), Taps()
        self._log_was_missed = False

    async def execute(self, seat: Seat, command: Intent | XCard | Anonymous) -> Answer:
        """Every door leads here."""
        access.require_player(seat)
        if isinstance(command, XCard) or is_tap(command):
            self.show_tap(seat, command)
            return await self._pause_stored()
        if isinstance(command, Anonymous):
            self._pace.check(seat.id)
            if isinstance(command, PauseNote):
                self._show_once(command.id, command.apply)
                return await self._pause_stored()
            return await self._perform(command.apply)
        receipt = Receipt(seat.id, command.id, self._world.now())
        try:
            self._pace.check(seat.id)
        except TooFast:
            # A repeat of what is already stored must not be reported as refused.
            async with self._ledger.turn:
                if (answer := await self._store.answer(seat.id, command.id)) is not None:
                    return answer
            raise
        if seat.gm:
            self._pause.attend(receipt.at)
        if isinstance(command, Resume) and command.pause is None:
            # It is meant for the pause as it is now, and not for a tap that arrives while it waits.
            command = command.model_copy(update={"pause": self.table.pause or "none"})

        def decide(action: Action) -> None:
            action.unattended = self._pause.is_unattended(receipt.at)
            run(command, action, current(action.table, seat))

        if isinstance(command, Resume):
            return await self._resume(decide, receipt)
        return await self._perform(decide, receipt, command.subject)

    def show_tap(self, seat: Seat, command: object) -> None:
        """If this is a tap, pause the screens now. It is stored with the next thing that is."""
        if not seat.display and (isinstance(command, XCard) or is_tap(command)):
            self._show_once(command.id, partial(safety.tap, note=words_after_tap(command)))

    def preview(self, seat: Seat, command: Play) -> Answer:
        """Play a move on a copy, and tell only its chance or why it would be refused."""
        action = Action(self.table, self._world)
        try:
            run(command, action, current(self.table, seat))
        except Refusal as refusal:
            return {"chance": None, "reasons": [], "detail": str(refusal)}
        return {
            "chance": None,
            "reasons": [],
            **({"reasons": action.foresight()} if action.foresight else action.forecast),
        }

    async def join(self, invite: str, name: str) -> str:
        token: str = (await self._perform(lambda action: seating.join(action, invite, name)))["token"]
        return token

    async def recover(self, seat_id: str) -> str:
        token: str = (await self._perform(lambda action: seating.recover(action, seat_id)))["token"]
        return token

    async def present(self, seat: Seat, sheet: str | None) -> Present:
        """Without the log if the database does not answer, since a pause must still reach this screen."""
        table, log = self.table, None
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                log = log_page(
                    await self._store.log.entries(table.campaign.id, seat, table.last_position, PAGE + 1), seat, PAGE
                )
        except (Unavailable, TimeoutError):
            self._log_was_missed = True
        return Present(table_view(table, seat), part_view(table, seat, "sheet", sheet) if sheet else None, log)

    def open_sheet(self, connection: Connection, character_id: str | None) -> None:
        self._pace.check(connection.seat.id)
        connection.open_sheet(self.table, character_id)

    def open_map(self, connection: Connection, scene_id: str | None, as_player: bool) -> None:
        self._pace.check(connection.seat.id)
        connection.open_map(self.table, scene_id, as_player)

    def signal(self, sender: Seat, signal: Signal) -> None:
        """One that is not allowed is dropped, since it would be stale by the time that its sender heard."""
        if signal.is_allowed(self.table, sender):
            for connection in self._connections:
                connection.hear(self.table, sender, signal)

    async def entry(self, entry_id: str) -> Entry | None:
        return await self._store.log.entry(self.table.campaign.id, entry_id)

    async def log(self, seat: Seat, before: str | None, limit: int = PAGE) -> View:
        up_to = self.table.last_position
        if before:
            entry = await self.entry(before)
            if entry is None:
                raise Missing("`before` is not an entry of this log.")
            up_to = entry.position - 1
        return log_page(await self._store.log.entries(self.table.campaign.id, seat, up_to, limit + 1), seat, limit)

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
        return bool(self._connections or self._pause.unstored or self._ledger.turn.locked())

    def tick(self) -> None:
        """What time does that needs no database."""
        self._taps.forget_old()
        if self.table.pause and self.table.unattended != self._pause.is_unattended(self._world.now()):
            self._show()

    async def tend(self, stored_revision: int) -> None:
        """Now that the database answers: catch up with it, store what it missed, and do what has fallen due."""
        if stored_revision > self._ledger.revision or self._pause.unstored:
            async with self._ledger.turn:
                await self._ledger.refresh()
                await self._store_pause()
        if safety.is_due(self.table, self._world.now()):
            await self._perform(safety.tend)
        if self._log_was_missed:
            self._log_was_missed = False
            for connection in self._connections:
                connection.catch_up_with_log()

    def close(self) -> None:
        self._presence.stop()

    def _show_once(self, key: str, decide: Callable[[Action], None]) -> None:
        if key not in self._taps:
            decide(action := Action(self.table, self._world))
            self._pause.unstored = Shown.of(action.table)
            self._show()
        self._taps.remember(key)

    async def _resume(self, decide: Callable[[Action], None], receipt: Receipt) -> Answer:
        """Stored first like any command, unless the database keeps everyone waiting."""
        key = f"\0{receipt.seat_id}\0{receipt.command_id}"

        def show_anyway() -> None:
            with suppress(Refusal):
                if key not in self._taps:
                    self._show_once(key, decide)
                    self._pause.receipts.append(receipt)

        impatience = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, show_anyway)
        try:
            answer = await self._perform(decide, receipt)
        except Unavailable:
            show_anyway()
            raise
        finally:
            impatience.cancel()
        self._taps.remember(key)
        return answer

    async def _pause_stored(self) -> Answer:
        async with self._ledger.turn:
            await self._store_pause()
        return {}

    async def _store_pause(self) -> None:
        pause = self._pause
        while shown := pause.unstored:
            if pause.receipts:
                await self._ledger.commit(shown.apply, pause.receipts[0])
                del pause.receipts[0]
            elif shown != Shown.of(self._ledger.table):
                await self._ledger.commit(shown.apply)
            else:
                pause.unstored = None

    async def _perform(
        self, decide: Callable[[Action], None], receipt: Receipt | None = None, subject: str | None = None
    ) -> Answer:
        async with self._ledger.turn:
            await self._store_pause()
            return await self._ledger.commit(decide, receipt, subject)

    def _show(self, changes: Sequence[Change] | None = ()) -> None:
        """Pass the present on to every connection. None means that what changed is unknown."""
        before, stored = self.table, self._ledger.table
        for old, new in changes or ():
            if old is None and isinstance(new, Seat) and not new.display:
                self._presence.seated(new.id)
        pause, notes = self._pause.unstored or Shown.of(stored)
        if pause and not before.pause:
            self._pause.attend(self._world.now())
        unattended = bool(pause) and self._pause.is_unattended(self._world.now())
        self.table = replace(stored, pause=pause, pause_notes=notes, unattended=unattended, here=self._presence.here)
        broadcast = None if changes is None else Broadcast(before, self.table, changes)
        for connection in self._connections:
            try:
                connection.follow(self.table, broadcast)
            except Exception:
                # What is stored stands, and the other screens must still hear of it.
                logger.exception("A change could not be shown.")
                connection.follow(self.table, None)
