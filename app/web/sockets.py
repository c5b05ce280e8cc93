"""One socket from open to close. Pages and programs send the same JSON; only their door differs."""

import asyncio
import json
import logging
from collections.abc import Awaitable
from contextlib import suppress
from typing import Any

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import ValidationError
from pydantic_core import to_json

from app.engine import AnonymousCommand, Seat, XCard
from app.engine.pause import tap_note
from app.features.maps.signals import Signal
from app.features.maps.views.feed import OpenMap
from app.features.sheets.views import OpenSheet
from app.realtime import DATABASE_FRAMES, Connection, FrameEncoder, Room, Unavailable
from app.rules import BaseCommand, Refusal, TooFast, refusal_for
from app.web.json_encoder import encode
from app.web.messages import Ping
from app.web.site import Site

SIGNED_OUT, TRY_AGAIN = 4401, 1013
# What a socket ends with when it is cut rather than closed.
CUT = (1005, 1006)
MAX_UNANSWERED = 256
STUCK_SECONDS = 0.5

logger = logging.getLogger("storytable")


async def converse(
    socket: WebSocket, site: Site, seating: Awaitable[tuple[Room, Seat]], encoder: FrameEncoder, sheet: str | None
) -> None:
    try:
        room, seat = await seating
    except Refusal:
        await socket.close()
        return
    except Unavailable:
        # Unlike a failed handshake, this tells a program that its token may well be good.
        await socket.accept()
        await socket.close(TRY_AGAIN)
        return
    await socket.accept()
    await Conversation(socket, site, room, Connection(seat, encoder, sheet)).hold()


class Conversation:
    def __init__(self, socket: WebSocket, site: Site, room: Room, connection: Connection) -> None:
        self._socket, self._room = socket, room
        self._messages, self._connection = site.messages, connection
        self._room_for_more = asyncio.Semaphore(MAX_UNANSWERED)
        self._running = site.socket_commands
        self._stuck = self._cut = False
        if not site.hub.database_up:
            connection.reply(DATABASE_FRAMES[False])

    async def hold(self) -> None:
        try:
            await self._converse()
        except TooFast as refusal:
            with suppress(WebSocketDisconnect):
                await self._socket.send_text(encode(_refused(None, refusal)))
        ended = self._connection.ended
        # The other end may have closed first, or may never read again.
        with suppress(RuntimeError, WebSocketDisconnect, TimeoutError):
            async with asyncio.timeout(1):
                await self._socket.close(SIGNED_OUT if ended.done() and ended.result() else TRY_AGAIN)

    async def _converse(self) -> None:
        ended = self._connection.ended
        with self._room.connected(self._connection):
            tasks: list[asyncio.Future[Any]] = [
                asyncio.create_task(self._listen()),
                asyncio.create_task(self._speak()),
            ]
            try:
                done, _ = await asyncio.wait([*tasks, ended], return_when=asyncio.FIRST_COMPLETED)
            finally:
                for task in tasks:
                    task.cancel()
        for finished in done:
            finished.result()

    async def _speak(self) -> None:
        try:
            await self._connection.deliver(self._socket.send_text, self._room.snapshot, self._room.has_time)
        except WebSocketDisconnect:
            # What is left to read says how the socket ended.
            await asyncio.sleep(STUCK_SECONDS)
            self._cut = True

    async def _listen(self) -> None:
        while (event := await self._socket.receive())["type"] == "websocket.receive":
            text = event.get("text") or event.get("bytes") or ""
            await self._hear(text)
            if rest := self._room.rate_limiter.delay_after(self._connection.seat.id, len(text)):
                await asyncio.sleep(rest)
        # Its sender will resend what waits here, and if that were refused it must not be stored after all.
        self._cut = event.get("code") in CUT

    async def _hear(self, text: str | bytes) -> None:
        try:
            message = self._messages.validate_json(text)
        except ValidationError as error:
            self._refuse(_id_in(text), refusal_for(error.errors()))
            return
        if isinstance(message, Ping):
            self._reply({"pong": True})
        elif isinstance(message, Signal):
            self._room.signal(self._connection.seat, message)
        elif isinstance(message, OpenSheet | OpenMap):
            self._open(message)
        elif await self._admits(message):
            # A task each, so that a tap is heard while earlier commands wait. The room keeps their order.
            self._running.start(self._execute(message))

    async def _admits(self, command: BaseCommand | XCard | AnonymousCommand) -> bool:
        """Wait for room if commands are moving. If they are stuck, read on, because a tap may be next."""
        if self._running.draining and tap_note(self._room.table, command) is None:
            self._reply({"retry": command.id})
            return False
        if not self._room_for_more.locked():
            self._stuck = False
            return await self._room_for_more.acquire()
        self._room.show_tap(self._connection.seat, command)
        with suppress(TimeoutError):
            async with asyncio.timeout(0 if self._stuck else STUCK_SECONDS):
                return await self._room_for_more.acquire()
        self._stuck = True
        self._reply({"retry": command.id})
        return False

    def _open(self, message: OpenSheet | OpenMap) -> None:
        try:
            if isinstance(message, OpenSheet):
                self._room.open_sheet(self._connection, message.character)
            else:
                self._room.open_map(self._connection, message.scene, message.as_player)
        except Refusal as refusal:
            self._refuse(None, refusal)

    async def _execute(self, command: BaseCommand | XCard | AnonymousCommand) -> None:
        try:
            answer = await self._room.execute(self._connection.seat, command, lambda: self._cut)
            self._reply({"ack": command.id, **answer})
        except Refusal as refusal:
            self._refuse(command.id, refusal)
        except Unavailable:
            self._reply({"retry": command.id})
        except Exception:
            logger.exception("A command failed.")
            self._reply({"refused": command.id, "status": 500, "detail": "The server failed. Its log says why."})
        finally:
            self._room_for_more.release()

    def _refuse(self, command_id: str | None, refusal: Refusal) -> None:
        self._reply(_refused(command_id, refusal))

    def _reply(self, reply: dict[str, Any]) -> None:
        self._connection.reply(to_json(reply))


def _refused(command_id: str | None, refusal: Refusal) -> dict[str, Any]:
    return {"refused": command_id, "status": refusal.status, **refusal.as_json()}


def _id_in(text: str | bytes) -> str | None:
    """The id of a command that could not be read, so that its sender stops resending it."""
    with suppress(ValueError, RecursionError):
        # The standard parser, since it lets a lone surrogate elsewhere in the command pass.
        message = json.loads(text)
        if isinstance(message, dict) and isinstance(message.get("id"), str):
            return str(message["id"])[:200].encode(errors="replace").decode()
    return None
