"""One open socket's outgoing side: a bounded queue that holds nobody else up."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple, Protocol

from app.engine import Seat, Table
from app.engine.views.broadcast import Broadcast, Update
from app.engine.views.table import view_for
from app.engine.views.viewer import View
from app.features.maps.signals import Signal
from app.features.maps.views.feed import OpenMap, frame
from app.features.maps.views.signals import MeasureView, signal_item

MAX_QUEUED_BYTES = 1_000_000
MAX_QUEUED_REPLIES = 1_000
# A signal that waits behind this much would be stale when it arrived.
MAX_QUEUED_FOR_A_SIGNAL = 100_000


class Snapshot(NamedTuple):
    """All that a viewer sees on arriving."""

    view: View
    sheet: View | None
    log: View | None
    """None while the database does not answer."""


class FrameEncoder(Protocol):
    """How views become frames."""

    def present(self, present: Snapshot) -> str: ...

    def frame(self, updates: Sequence[Update]) -> bytes: ...


class Connection:
    def __init__(self, seat: Seat, encoder: FrameEncoder, sheet: str | None = None) -> None:
        self.seat = seat
        self.sheet = sheet
        self._loop = asyncio.get_running_loop()
        self.ended: asyncio.Future[bool] = self._loop.create_future()
        """Done when the socket must close: true if the seat was signed out."""
        self._encoder = encoder
        self._frames: list[bytes] = []
        self._queued = 0
        self._replies: list[bytes] = []
        self._behind = True
        self._lacks_log = False
        self._watch: OpenMap | None = None
        self._lacks_map = False
        self._table: Table | None = None
        self._idle: asyncio.Future[None] | None = None
        """What `deliver` waits for, while it has nothing to send."""

    def follow(self, table: Table, broadcast: Broadcast | None) -> None:
        """Pass on a change. With no broadcast, anything may have changed."""
        self._table, seat = table, table.seats.get(self.seat.id)
        if seat is None or seat.token_hash != self.seat.token_hash:
            self._end(signed_out=True)
        elif broadcast is None or (seat is not self.seat and seat != self.seat):
            self.seat = seat
            self._start_over()
        elif not self._behind:
            if updates := broadcast.updates(seat, {"sheet": self.sheet or ""}):
                self._queue(self._encoder.frame(updates))
            if self._watch and not self._lacks_map:
                self._push_map(self._watch.next_frame(broadcast, seat))

    def rehearse(self, broadcast: Broadcast) -> None:
        """Work out what `follow` would send, which the broadcast then remembers. It may be called in a thread."""
        self._encoder.frame(broadcast.updates(self.seat, {"sheet": self.sheet or ""}))
        if watch := self._watch:
            watch.next_frame(broadcast, self.seat)

    def open_sheet(self, table: Table, character_id: str | None) -> None:
        self.sheet = character_id
        view = view_for(table, self.seat, "sheet", character_id) if character_id else None
        if not self._behind:
            self._queue(self._encoder.frame([Update("sheet", character_id or "", view, new=False)]))

    def open_map(self, table: Table, scene_id: str | None, as_player: bool) -> None:
        self._table, self._watch = table, OpenMap(scene=scene_id, as_player=as_player)
        self._push_map(None)

    def hear(self, table: Table, sender: Seat, signal: Signal, measured: MeasureView | None = None) -> None:
        if self._watch and not (self._behind or self._lacks_map or self._queued > MAX_QUEUED_FOR_A_SIGNAL):
            item = signal_item(table, self.seat, self._watch, sender, signal, measured)
            self._push_map(frame([item]) if item else b"")

    def catch_up_with_log(self) -> None:
        if self._lacks_log:
            self._start_over()

    def reply(self, frame: bytes) -> None:
        """Replies outlive a fresh start, and follow the changes that they acknowledge."""
        if len(self._replies) >= MAX_QUEUED_REPLIES:
            self._end(signed_out=False)
        else:
            self._replies.append(frame)
            self._wake()

    async def deliver(
        self,
        send: Callable[[str], Awaitable[None]],
        present: Callable[[Seat, str | None], Awaitable[Snapshot]],
        has_time: Callable[[], bool] = lambda: True,
    ) -> None:
        """Send until the connection ends. `present` must read the table before it first waits."""

        async def pass_on(frame: bytes) -> None:
            await send(frame.decode())

        while not self.ended.done():
            if self._behind:
                self._behind = False
                await pass_on(self._opening(await present(self.seat, self.sheet)))
            elif self._frames:
                self._queued -= len(self._frames[0])
                await pass_on(self._frames.pop(0))
            elif self._lacks_map and self._watch and self._table:
                if has_time():
                    self._lacks_map = False
                    await pass_on(self._watch.first_frame(self._table, self.seat))
                else:
                    await asyncio.sleep(0)
            elif self._replies:
                await pass_on(self._replies.pop(0))
            else:
                self._idle = self._loop.create_future()
                await self._idle

    def _opening(self, present: Snapshot) -> bytes:
        self._lacks_log = present.log is None
        return self._encoder.present(present).encode()

    def _push_map(self, frame: bytes | None) -> None:
        """None is the whole map. That is worked out when its turn comes, so asking often costs no more."""
        if frame is None:
            self._lacks_map = True
            self._wake()
        elif frame:
            self._queue(frame)

    def _queue(self, frame: bytes) -> None:
        if self._queued > MAX_QUEUED_BYTES:
            self._start_over()
        elif frame:
            self._frames.append(frame)
            self._queued += len(frame)
            self._wake()

    def _start_over(self) -> None:
        self._behind, self._lacks_map, self._queued = True, True, 0
        self._frames.clear()
        self._wake()

    def _wake(self) -> None:
        if self._idle and not self._idle.done():
            self._idle.set_result(None)
        self._idle = None

    def _end(self, signed_out: bool) -> None:
        if not self.ended.done():
            self.ended.set_result(signed_out)
