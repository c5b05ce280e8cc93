"""One open socket's outgoing side: a bounded queue that holds nobody else up."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple, Protocol

from app.table import Seat, Table
from app.table.maps.signals import Signal
from app.views import Broadcast, Update, View, part_view

MAX_QUEUED_CHARACTERS = 1_000_000
MAX_QUEUED_REPLIES = 1_000


class Present(NamedTuple):
    """All that a viewer sees on arriving."""

    view: View
    sheet: View | None
    log: View | None
    """None while the database does not answer."""


class Door(Protocol):
    """How views become frames."""

    def present(self, present: Present) -> str: ...

    def frame(self, updates: Sequence[Update]) -> str: ...


class Connection:
    def __init__(self, seat: Seat, door: Door, sheet: str | None = None) -> None:
        self.seat = seat
        self.sheet = sheet
        self.ended: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        """Done when the socket must close: true if the seat was signed out."""
        self._door = door
        self._frames: deque[str] = deque()
        self._queued = 0
        self._replies: deque[str] = deque()
        self._behind = True
        self._lacks_log = False
        self._idle: asyncio.Future[None] | None = None

    def follow(self, table: Table, broadcast: Broadcast | None) -> None:
        """Pass on a change. With no broadcast, anything may have changed."""
        seat = table.seats.get(self.seat.id)
        if seat is None or seat.token_hash != self.seat.token_hash:
            self._end(signed_out=True)
        elif broadcast is None or (seat is not self.seat and seat != self.seat):
            self.seat = seat
            self._start_over()
        elif not self._behind and (updates := broadcast.updates(seat, self.sheet)):
            self._push(updates)

    def open_sheet(self, table: Table, character_id: str | None) -> None:
        self.sheet = character_id
        view = part_view(table, self.seat, "sheet", character_id) if character_id else None
        self._push([Update("sheet", character_id or "", view, new=False)])

    def open_map(self, table: Table, scene_id: str | None, as_player: bool) -> None:
        raise NotImplementedError

    def hear(self, table: Table, sender: Seat, signal: Signal) -> None:
        raise NotImplementedError

    def catch_up_with_log(self) -> None:
        if self._lacks_log:
            self._start_over()

    def reply(self, text: str) -> None:
        """Replies outlive a fresh start, and follow the changes that they acknowledge."""
        if len(self._replies) >= MAX_QUEUED_REPLIES:
            self._end(signed_out=False)
        else:
            self._replies.append(text)
            self._wake()

    async def deliver(
        self,
        send: Callable[[str], Awaitable[None]],
        present: Callable[[Seat, str | None], Awaitable[Present]],
    ) -> None:
        """Send until the connection ends. `present` must read the table before it first waits."""
        while not self.ended.done():
            if self._behind:
                self._behind = False
                await send(self._opening(await present(self.seat, self.sheet)))
            elif self._frames:
                self._queued -= len(self._frames[0])
                await send(self._frames.popleft())
            elif self._replies:
                await send(self._replies.popleft())
            else:
                # A bare future, since every frame would pay for an Event.
                self._idle = asyncio.get_running_loop().create_future()
                await self._idle

    def _opening(self, present: Present) -> str:
        self._lacks_log = present.log is None
        return self._door.present(present)

    def _push(self, updates: Sequence[Update]) -> None:
        if self._queued > MAX_QUEUED_CHARACTERS:
            self._start_over()
        elif not self._behind and (frame := self._door.frame(updates)):
            self._frames.append(frame)
            self._queued += len(frame)
            self._wake()

    def _start_over(self) -> None:
        self._behind, self._queued = True, 0
        self._frames.clear()
        self._wake()

    def _wake(self) -> None:
        if self._idle and not self._idle.done():
            self._idle.set_result(None)

    def _end(self, signed_out: bool) -> None:
        if not self.ended.done():
            self.ended.set_result(signed_out)
