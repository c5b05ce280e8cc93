"""The other processes on the same Postgres, and the messages between them. Any message can be lost."""

import asyncio
import json
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, ValidationError

if TYPE_CHECKING:
    from app.storage.channel import Channel

HEARTBEAT_SECONDS = 2.0
# Counted in this process's own heartbeats as they come back, so that no peer is dropped while the database is down.
MISSED_HEARTBEATS = 5
# The gap after each message, so that a busy process sends fewer and larger ones.
GAP_SECONDS = 0.005
MAX_WAITING_SIGNALS = 1_000


class PeerMessage(BaseModel):
    """The dictionaries are keyed by campaign id. A tap of the X-Card is a new revision like any other."""

    sender: str
    beat: bool = False
    """Whether this is a heartbeat, which has the whole of `here` and `attended`."""
    revisions: dict[str, int] = {}
    here: dict[str, frozenset[str]] = {}
    """The seats shown as present, which lags behind their sockets."""
    attended: dict[str, int] = {}
    """When a GM last acted during a pause."""
    signals: list[tuple[str, int, str, dict[str, Any]]] = []
    """Each is a campaign, the revision that allowed the signal, its sender's seat, and the signal."""


@dataclass
class Peer:
    here: dict[str, frozenset[str]] = field(default_factory=dict)
    missed_heartbeats: int = 0


class Peers:
    """`on_gap` is called whenever messages may have been lost. With no peers, only heartbeats are sent."""

    def __init__(
        self, channel: "Channel | None", on_message: Callable[[PeerMessage], None], on_gap: Callable[[], None]
    ) -> None:
        self._channel, self._on_message, self._on_gap = channel, on_message, on_gap
        self._id = secrets.token_hex(8)
        self._peers: dict[str, Peer] = {}
        self._here: dict[str, frozenset[str]] = {}
        self._attended: dict[str, int] = {}
        self._next = PeerMessage(sender=self._id)
        self._has_news, self._listening = asyncio.Event(), asyncio.Event()
        self._last_own_heartbeat = -float("inf")

    @property
    def count(self) -> int:
        return len(self._peers)

    def here(self, campaign_id: str) -> frozenset[str]:
        """The seats that other processes show as present."""
        return frozenset().union(*(peer.here.get(campaign_id, ()) for peer in self._peers.values()))

    def publish_revision(self, campaign_id: str, revision: int) -> None:
        if self._peers:
            self._next.revisions[campaign_id] = revision
            self._has_news.set()

    def publish_here(self, campaign_id: str, seats: frozenset[str]) -> None:
        self._here[campaign_id] = seats
        if not seats:
            del self._here[campaign_id]
        if self._peers:
            self._next.here[campaign_id] = seats
            self._has_news.set()

    def publish_attended(self, campaign_id: str, at: int) -> None:
        self._attended[campaign_id] = at
        if self._peers:
            self._next.attended[campaign_id] = at
            self._has_news.set()

    def publish_signal(self, campaign_id: str, revision: int, seat_id: str, signal: BaseModel) -> None:
        if self._peers and len(self._next.signals) < MAX_WAITING_SIGNALS:
            self._next.signals.append((campaign_id, revision, seat_id, signal.model_dump(mode="json")))
            self._has_news.set()

    def forget(self, campaign_id: str) -> None:
        self._here.pop(campaign_id, None)
        self._attended.pop(campaign_id, None)

    async def listening(self) -> None:
        """Returns once this process has received its own first heartbeat."""
        if self._channel:
            await self._listening.wait()

    async def run(self) -> None:
        if not (channel := self._channel):
            return
        channel.listen(self._resync, self._receive, silence=3 * HEARTBEAT_SECONDS)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._keep_sending(channel))
            while True:
                await asyncio.sleep(HEARTBEAT_SECONDS)
                self._send_heartbeat()

    def _resync(self) -> None:
        """After connecting, or on finding a new peer: either side may have missed messages."""
        self._send_heartbeat()
        self._on_gap()

    def _send_heartbeat(self) -> None:
        self._next.beat = True
        self._has_news.set()

    async def _keep_sending(self, channel: "Channel") -> None:
        """Whatever is published during one NOTIFY goes in the next."""
        while await self._has_news.wait():
            self._has_news.clear()
            message, self._next = self._next, PeerMessage(sender=self._id)
            if message.beat and self._peers:
                message.here, message.attended = self._here, self._attended
            await channel.send(json.dumps(message.model_dump(mode="json", exclude_defaults=True)))
            await asyncio.sleep(GAP_SECONDS)

    def _receive(self, text: str) -> None:
        # The message may come from another version of Storytable.
        with suppress(ValidationError):
            message = PeerMessage.model_validate_json(text)
            if message.sender == self._id:
                if message.beat:
                    self._drop_silent_peers()
                return
            if message.sender not in self._peers:
                self._peers[message.sender] = Peer()
                self._resync()
            peer = self._peers[message.sender]
            if message.beat:
                message.here = dict.fromkeys(peer.here, frozenset[str]()) | message.here
            if message.here:
                peer.here = {key: seats for key, seats in (peer.here | message.here).items() if seats}
            peer.missed_heartbeats = 0
            self._on_message(message)

    def _drop_silent_peers(self) -> None:
        self._listening.set()
        now = asyncio.get_running_loop().time()
        # Each new peer causes an extra heartbeat, and many of those at once must not count as a long silence.
        if now - self._last_own_heartbeat < HEARTBEAT_SECONDS / 2:
            return
        self._last_own_heartbeat = now
        for sender, peer in list(self._peers.items()):
            peer.missed_heartbeats += 1
            if peer.missed_heartbeats > MISSED_HEARTBEATS:
                del self._peers[sender]
                self._on_message(PeerMessage(sender=sender, here=dict.fromkeys(peer.here, frozenset())))
