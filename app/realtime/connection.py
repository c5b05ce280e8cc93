"""One open socket's outgoing side: what it has subscribed to, and a bounded queue that holds nobody else up."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import NamedTuple, Protocol

from app.engine import Seat, Table
from app.engine.messages import Feed, OpenItem, Subscription
from app.engine.views.broadcast import Broadcast, Update
from app.engine.views.declarations import Opened, Value
from app.engine.views.log import LogPage
from app.i18n import current_language
from app.realtime.offload import VIEW_POOL, offload
from app.slow import NeedsThread, run_if_quick

MAX_QUEUED_BYTES = 1_000_000
MAX_QUEUED_REPLIES = 1_000
# A signal that waits behind this much would be stale when it arrived.
MAX_QUEUED_FOR_A_SIGNAL = 100_000


class Snapshot(NamedTuple):
    """All that a viewer sees on arriving."""

    view: dict[str, object]
    values: Mapping[str, object]
    """What `view` is merged from, by each view's name. A panel gets only its own view's, as in a push."""
    details: Mapping[str, Value | None]
    """By name, the open record of each `DetailView`."""
    log: LogPage | None
    """None while the database does not answer."""


class Frames(NamedTuple):
    """One change, rendered for a connection that had these subscriptions."""

    opened: Opened
    feeds: Mapping[type[Feed], Feed]
    of_views: bytes
    of_feeds: list[tuple[type[Feed], bytes | None]]


class FrameEncoder(Protocol):
    """Turns views into frames: HTML for a page, or JSON for a program."""

    def snapshot(self, snapshot: Snapshot) -> str: ...

    def frame(self, updates: Sequence[Update]) -> bytes: ...


class Connection:
    def __init__(self, seat: Seat, encoder: FrameEncoder, opened: Opened | None = None) -> None:
        self.seat = seat
        self.language = current_language()
        """That of the task which opened it. Changes are rendered in the task of whoever made them."""
        # Both are replaced and never modified, since a thread may be rendering for this connection.
        self.opened: Opened = opened or {}
        self._feeds: Mapping[type[Feed], Feed] = {}
        self._loop = asyncio.get_running_loop()
        self.ended: asyncio.Future[bool] = self._loop.create_future()
        """Done when the socket must close: true if the seat was signed out."""
        self._encoder = encoder
        self._frames: list[bytes] = []
        self._queued_bytes = 0
        self._replies: list[bytes] = []
        self._needs_snapshot = True
        self._needs_log = False
        self._needs_whole: set[type[Feed]] = set()
        """The feeds to send whole. That is rendered when its turn comes, so asking often costs no more."""
        self._needs_item: dict[str, OpenItem] = {}
        """By view, the item that was opened, if it is too slow to render on the event loop."""
        self._table: Table | None = None
        self._idle: asyncio.Future[None] | None = None
        """What `deliver` waits for while it has nothing to send."""

    def show(self, table: Table, broadcast: Broadcast | None, frames: Frames | None = None) -> None:
        """Pass on a change, with its `frames` if they are ready. With no broadcast, anything may have changed."""
        self._table = table
        if broadcast is None or (Seat in broadcast.changes and not self.seat_is_unchanged(table)):
            seat = table.seats.get(self.seat.id)
            if seat is None or seat.token_hash != self.seat.token_hash:
                self._end(signed_out=True)
            else:
                self.seat = seat
                self.start_over()
        elif not self._needs_snapshot:
            if not (frames and frames.opened is self.opened and frames.feeds is self._feeds):
                frames = self.render(broadcast)
            self.queue(frames.of_views)
            for kind, feed_frame in frames.of_feeds:
                if feed_frame is None:
                    self._send_whole(kind)
                elif kind not in self._needs_whole:
                    self.queue(feed_frame)

    def seat_is_unchanged(self, table: Table) -> bool:
        return (seat := table.seats.get(self.seat.id)) is self.seat or seat == self.seat

    def render(self, broadcast: Broadcast) -> Frames:
        """It changes nothing in the connection, so a thread can call it."""
        return self.language.run(self._render, broadcast)

    def _render(self, broadcast: Broadcast) -> Frames:
        opened, feeds, of_feeds = self.opened, self._feeds, []
        for kind, feed in feeds.items():
            if (frame := feed.next_frame(broadcast, self.seat)) != b"":
                of_feeds.append((kind, frame))
        views = self._encoder.frame(updates) if (updates := broadcast.updates(self.seat, opened)) else b""
        return Frames(opened, feeds, views, of_feeds)

    def subscribe(self, table: Table, subscription: Subscription) -> None:
        if isinstance(subscription, Feed):
            self._table, self._feeds = table, {**self._feeds, type(subscription): subscription}
            self._send_whole(type(subscription))
        else:
            self.opened = {**self.opened, subscription.view: subscription.key or ""}
            self._needs_item.pop(subscription.view, None)
            if not self._needs_snapshot:
                try:
                    self.queue(run_if_quick(self._item_frame, subscription, table))
                except NeedsThread:
                    self._table, self._needs_item[subscription.view] = table, subscription
                    self._wake()

    def _item_frame(self, item: OpenItem, table: Table) -> bytes:
        return self.language.run(self._encoder.frame, [item.update(table, self.seat)])

    def feeds_for_signals(self) -> list[Feed]:
        """The open feeds that are up to date. A connection that is behind gets no signals."""
        if self._needs_snapshot or self._queued_bytes > MAX_QUEUED_FOR_A_SIGNAL:
            return []
        return [feed for kind, feed in self._feeds.items() if kind not in self._needs_whole]

    def queue(self, frame: bytes) -> None:
        if not frame or self._needs_snapshot:
            return
        if self._queued_bytes > MAX_QUEUED_BYTES:
            self.start_over()
        else:
            self._frames.append(frame)
            self._queued_bytes += len(frame)
            self._wake()

    def reply(self, frame: bytes) -> None:
        """Queue an answer. It goes after the changes that it acknowledges, and a new snapshot does not replace it."""
        if len(self._replies) >= MAX_QUEUED_REPLIES:
            self._end(signed_out=False)
        else:
            self._replies.append(frame)
            self._wake()

    def start_over(self) -> None:
        """Send a new snapshot in place of whatever is queued."""
        self._needs_snapshot, self._needs_whole, self._queued_bytes = True, set(self._feeds), 0
        self._frames.clear()
        self._wake()

    def hang_up(self) -> None:
        """Close the socket in the way that tells its other end to connect again."""
        self._end(signed_out=False)

    def send_missing_log(self) -> None:
        if self._needs_log:
            self.start_over()

    async def deliver(
        self,
        send: Callable[[str], Awaitable[None]],
        snapshot: Callable[[Seat, Opened], Awaitable[Snapshot]],
        has_time: Callable[[], bool] = lambda: True,
    ) -> None:
        """Send until the connection ends. `snapshot` must read the table before it first waits."""
        while not self.ended.done():
            if self._needs_snapshot:
                self._needs_snapshot = False
                await send(self._encode(await snapshot(self.seat, self.opened)))
            elif self._frames:
                self._queued_bytes -= len(self._frames[0])
                await send(self._frames.pop(0).decode())
            elif self._needs_item and self._table:
                _view, item = self._needs_item.popitem()
                await send((await offload(self._item_frame, item, self._table, pool=VIEW_POOL)).decode())
            elif self._needs_whole and self._table:
                if has_time():
                    feed = self._feeds[self._needs_whole.pop()]
                    await send((await offload(feed.first_frame, self._table, self.seat, pool=VIEW_POOL)).decode())
                else:
                    await asyncio.sleep(0)
            elif self._replies:
                await send(self._replies.pop(0).decode())
            else:
                self._idle = self._loop.create_future()
                await self._idle

    def _encode(self, snapshot: Snapshot) -> str:
        self._needs_log = snapshot.log is None
        return self._encoder.snapshot(snapshot)

    def _send_whole(self, kind: type[Feed]) -> None:
        self._needs_whole.add(kind)
        self._wake()

    def _wake(self) -> None:
        if self._idle and not self._idle.done():
            self._idle.set_result(None)

    def _end(self, signed_out: bool) -> None:
        if not self.ended.done():
            self.ended.set_result(signed_out)
