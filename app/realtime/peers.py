"""The other processes on the same Postgres, and what they tell each other. Any of it can be lost."""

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

BEAT_SECONDS = 2.0
# Counted in this process's own beats as they come back, so that nobody is given up while the database is down.
MISSED_BEATS = 5
# After each message, so that a busy process sends fewer and larger ones.
REST_SECONDS = 0.005
MAX_WAITING_SIGNALS = 1_000


class Bulletin(BaseModel):
    """All by campaign id. A tap of the X-Card is a new revision like any other."""

    sender: str
    beat: bool = False
    """Sent regularly, with the whole of `here` and `attended`."""
    revisions: dict[str, int] = {}
    here: dict[str, frozenset[str]] = {}
    """The seats shown as present, which lags behind their sockets."""
    attended: dict[str, int] = {}
    """When a GM last acted during a pause."""
    signals: list[tuple[str, int, str, dict[str, Any]]] = []
    """Each with the revision that allowed it, and its sender's seat."""


@dataclass
class Peer:
    here: dict[str, frozenset[str]] = field(default_factory=dict)
    missed: int = 0


class Peers:
    """With no channel or no company, nothing is sent but the beat."""

    def __init__(self, channel: "Channel | None") -> None:
        self._channel = channel
        self._id = secrets.token_hex(8)
        self._peers: dict[str, Peer] = {}
        self._here: dict[str, frozenset[str]] = {}
        self._attended: dict[str, int] = {}
        self._next = Bulletin(sender=self._id)
        self._due, self._listening = asyncio.Event(), asyncio.Event()
        self._counted = -float("inf")

    @property
    def company(self) -> int:
        return len(self._peers)

    def here(self, campaign_id: str) -> frozenset[str]:
        return frozenset().union(*(peer.here.get(campaign_id, ()) for peer in self._peers.values()))

    def tell_revision(self, campaign_id: str, revision: int) -> None:
        if self._peers:
            self._next.revisions[campaign_id] = revision
            self._due.set()

    def tell_here(self, campaign_id: str, seats: frozenset[str]) -> None:
        self._here[campaign_id] = seats
        if not seats:
            del self._here[campaign_id]
        if self._peers:
            self._next.here[campaign_id] = seats
            self._due.set()

    def tell_attended(self, campaign_id: str, at: int) -> None:
        self._attended[campaign_id] = at
        if self._peers:
            self._next.attended[campaign_id] = at
            self._due.set()

    def tell_signal(self, campaign_id: str, revision: int, seat_id: str, signal: BaseModel) -> None:
        if self._peers and len(self._next.signals) < MAX_WAITING_SIGNALS:
            self._next.signals.append((campaign_id, revision, seat_id, signal.model_dump(mode="json")))
            self._due.set()

    def forget(self, campaign_id: str) -> None:
        self._here.pop(campaign_id, None)
        self._attended.pop(campaign_id, None)

    async def listening(self) -> None:
        """Returns once this process has heard its own first beat."""
        if self._channel:
            await self._listening.wait()

    async def keep_in_touch(self, heard: Callable[[Bulletin], None], missed: Callable[[], None]) -> None:
        """`missed` is called when wake-ups may have been lost."""
        if not (channel := self._channel):
            return

        def connected() -> None:
            self._beat()
            missed()

        channel.listen(connected, lambda message: self._hear(message, heard, missed), silence=3 * BEAT_SECONDS)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._send(channel))
            while True:
                await asyncio.sleep(BEAT_SECONDS)
                self._beat()

    def _beat(self) -> None:
        self._next.beat = True
        self._due.set()

    async def _send(self, channel: "Channel") -> None:
        """Whatever was told during one NOTIFY goes in the next."""
        while await self._due.wait():
            self._due.clear()
            bulletin, self._next = self._next, Bulletin(sender=self._id)
            if bulletin.beat and self._peers:
                bulletin.here, bulletin.attended = self._here, self._attended
            await channel.send(json.dumps(bulletin.model_dump(mode="json", exclude_defaults=True)))
            await asyncio.sleep(REST_SECONDS)

    def _hear(self, message: str, heard: Callable[[Bulletin], None], missed: Callable[[], None]) -> None:
        # It may come from another version of Storytable.
        with suppress(ValidationError):
            bulletin = Bulletin.model_validate_json(message)
            if bulletin.sender == self._id:
                if bulletin.beat:
                    self._count_beat(heard)
                return
            if bulletin.sender not in self._peers:
                self._peers[bulletin.sender] = Peer()
                self._beat()
                missed()
            peer = self._peers[bulletin.sender]
            if bulletin.beat:
                bulletin.here = dict.fromkeys(peer.here, frozenset[str]()) | bulletin.here
            if bulletin.here:
                peer.here = {key: seats for key, seats in (peer.here | bulletin.here).items() if seats}
            peer.missed = 0
            heard(bulletin)

    def _count_beat(self, heard: Callable[[Bulletin], None]) -> None:
        self._listening.set()
        now = asyncio.get_running_loop().time()
        # Greetings are beats too, and many at once must not add up to an absence.
        if now - self._counted < BEAT_SECONDS / 2:
            return
        self._counted = now
        for sender, peer in list(self._peers.items()):
            peer.missed += 1
            if peer.missed > MISSED_BEATS:
                del self._peers[sender]
                heard(Bulletin(sender=sender, here=dict.fromkeys(peer.here, frozenset())))
