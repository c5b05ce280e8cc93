"""A seat's socket, held as docs/api.md says: connect anywhere, and resend whatever has no answer."""

import asyncio
import json
import time
from contextlib import suppress
from dataclasses import dataclass

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.properties.mirrors import Program

IN_FLIGHT = 2
RETRY_SECONDS, RECONNECT_SECONDS = 0.25, 0.05


@dataclass(slots=True)
class Sent:
    seat: str
    command: dict
    reply: dict | None = None

    @property
    def acknowledged(self):
        return self.reply is not None and "ack" in self.reply


class Client:
    def __init__(self, party, seat, token, home):
        self.party, self.seat, self.home = party, seat, home
        self.screen = self.at = None
        self.unanswered = {}
        self.last_heard, self.told_of_outage = 0, False
        self._headers = {"Authorization": f"Bearer {token}"}
        self._socket, self._outbox = None, asyncio.Queue()

    async def stay_connected(self, ports):
        self.at = self.home
        while True:
            url = f"ws://127.0.0.1:{ports[self.at]}/api/campaigns/{self.party.id}/events"
            options = {"proxy": None, "compression": None, "ping_interval": None, "max_size": None}
            with suppress(OSError, WebSocketException):
                async with connect(url, additional_headers=self._headers, close_timeout=0, **options) as socket:
                    await self._converse(socket)
            self.screen = self._socket = None
            self.at = (self.at + 1) % len(ports)
            await asyncio.sleep(RECONNECT_SECONDS)

    def go_home(self):
        if self._socket and self.at != self.home:
            self._socket.transport.abort()

    def send(self, sent):
        self.unanswered[sent.command["id"]] = sent
        self._outbox.put_nowait(sent)

    def top_up(self):
        while not self.seat.display and self.screen and self.party.run.sending and len(self.unanswered) < IN_FLIGHT:
            self.party.send(self, self.party.next_command(self))

    async def _converse(self, socket):
        self._socket, self._outbox, self.told_of_outage = socket, asyncio.Queue(), False
        for sent in self.unanswered.values():
            self._outbox.put_nowait(sent)
        speaking = asyncio.create_task(self._speak(socket))
        try:
            async for text in socket:
                self._hear(text)
        finally:
            speaking.cancel()

    async def _speak(self, socket):
        with suppress(WebSocketException):
            while sent := await self._outbox.get():
                if sent.reply is None:
                    await socket.send(json.dumps(sent.command))

    def _hear(self, text):
        # Seats change only in their presence, which lags on purpose.
        if not text.startswith('{"changes":[{"kind":"seat"'):
            self.last_heard = time.monotonic()
        if text.startswith('{"database"'):
            self.told_of_outage = "down" in text
        elif text.startswith('{"retry"'):
            self.party.run.retries += 1
            if sent := self.unanswered.get(json.loads(text)["retry"]):
                asyncio.get_running_loop().call_later(RETRY_SECONDS, self._outbox.put_nowait, sent)
        elif text.startswith(('{"ack"', '{"refused"')):
            reply = json.loads(text)
            if sent := self.unanswered.pop(reply.get("ack") or reply["refused"], None):
                sent.reply = reply
                self.party.answered(self, sent)
        else:
            self.screen = self.screen or Program()
            self.screen.apply(text)
        self.top_up()
