"""One socket from open to close. Pages and programs send the same JSON, and differ only in their encoder."""

import asyncio
import json
import logging
from contextlib import suppress
from typing import Any

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import TypeAdapter, ValidationError
from starlette.routing import WebSocketRoute

from app.engine import Seat, XCard
from app.engine.messages import Signal, Subscription
from app.engine.pause import tap_note
from app.engine.views.declarations import Opened
from app.i18n import _
from app.realtime import DATABASE_FRAMES, Connection, FrameEncoder, Room, Snapshot, Unavailable, Unplayable, offload
from app.rules import BaseCommand, Id, Refusal, TooFast, refusal_for
from app.web.compression import LEAST_COMPRESSED_FRAME, gzipped_frame
from app.web.html_encoder import module_frame
from app.web.json_encoder import JSON_ENCODER
from app.web.languages import page_must_reload
from app.web.responses import json_for_reader
from app.web.site import Ping, Site

# Close codes.
SIGNED_OUT, UNPLAYABLE, TRY_AGAIN = 4401, 4409, 1013
CUT_OFF = (1005, 1006)
MAX_UNANSWERED = 256
STUCK_SECONDS = 0.5

logger = logging.getLogger("storytable")
_ID = TypeAdapter[str](Id)


def socket_routes(site: Site) -> list[WebSocketRoute]:
    """They are plain routes, since FastAPI's own cost time to open and memory while open."""

    async def page(socket: WebSocket) -> None:
        query, encoder = socket.query_params, site.encoder(socket)
        encoder.page_fingerprint, encoder.panel_fingerprint = query.get("served", ""), query.get("held", "")
        opened = {name: query[name] for name in site.hub.features.details if name in query}
        await _serve(socket, site, encoder, opened)

    async def display(socket: WebSocket) -> None:
        await _serve(socket, site, site.encoder(socket), {})

    async def program(socket: WebSocket) -> None:
        await _serve(socket, site, JSON_ENCODER, {})

    return [
        WebSocketRoute("/tables/{campaign_id}/socket", page),
        WebSocketRoute("/api/campaigns/{campaign_id}/events", program),
        WebSocketRoute("/display/{token}/socket", display),
    ]


async def _serve(socket: WebSocket, site: Site, encoder: FrameEncoder, opened: Opened) -> None:
    try:
        params = {name: _ID.validate_python(value) for name, value in socket.path_params.items()}
        room, seat = await (site.display_seat(**params) if "token" in params else site.seat(socket, **params))
    except Unplayable as refusal:
        await socket.accept()
        await socket.send_text(_refused(None, refusal).decode())
        await socket.close(UNPLAYABLE)
        return
    except (Refusal, ValidationError):
        await socket.close()
        return
    except Unavailable:
        # Unlike a failed handshake, this tells a program that its token may well be good.
        await socket.accept()
        await socket.close(TRY_AGAIN)
        return
    await socket.accept()
    await SocketSession(socket, site, room, Connection(seat, encoder, opened)).run()


class SocketSession:
    def __init__(self, socket: WebSocket, site: Site, room: Room, connection: Connection) -> None:
        self._socket, self._site, self._room, self._connection = socket, site, room, connection
        self._asgi_send = socket.state.send
        self._takes_gzip = socket.query_params.get("encoding") == "gzip"
        self._command_slots = asyncio.Semaphore(MAX_UNANSWERED)
        self._stuck = self._cut_off = False
        if not site.hub.database_up:
            connection.reply(DATABASE_FRAMES[False])

    async def run(self) -> None:
        try:
            await self._read_and_write()
        except TooFast as refusal:
            with suppress(OSError):
                await self._send(_refused(None, refusal).decode())
        ended = self._connection.ended
        # The other end may have closed first, or may never read again.
        with suppress(RuntimeError, WebSocketDisconnect, TimeoutError):
            async with asyncio.timeout(1):
                await self._socket.close(SIGNED_OUT if ended.done() and ended.result() else TRY_AGAIN)

    async def _read_and_write(self) -> None:
        with self._room.connected(self._connection):
            tasks: list[asyncio.Future[Any]] = [asyncio.create_task(self._read()), asyncio.create_task(self._write())]
            try:
                done, _pending = await asyncio.wait([*tasks, self._connection.ended], return_when="FIRST_COMPLETED")
            finally:
                for task in tasks:
                    task.cancel()
        for finished in done:
            finished.result()

    async def _write(self) -> None:
        try:
            await self._connection.deliver(self._send, self._snapshot, self._room.has_time)
        except OSError:
            # Give `_read` time to find out how the socket ended.
            await asyncio.sleep(STUCK_SECONDS)
            self._cut_off = True

    async def _snapshot(self, seat: Seat, opened: Opened) -> Snapshot:
        """Every change to its own seat gives a connection a new snapshot."""
        if page_must_reload(self._socket, seat):
            self._connection.reply(module_frame("seats/language"))
        return await self._room.snapshot(seat, opened)

    async def _send(self, text: str) -> None:
        try:
            if self._takes_gzip and len(text) >= LEAST_COMPRESSED_FRAME:
                await self._asgi_send({"type": "websocket.send", "bytes": await offload(gzipped_frame, text)})
            else:
                await self._asgi_send({"type": "websocket.send", "text": text})
        except RuntimeError as error:
            # uvicorn raises this once it has closed the socket itself, as when a ping goes unanswered.
            raise ConnectionError from error

    async def _read(self) -> None:
        while (event := await self._socket.receive())["type"] == "websocket.receive":
            text = event.get("text") or event.get("bytes") or ""
            await self._handle(text)
            if delay := self._room.rate_limiter.delay_after(self._connection.seat.id, len(text)):
                await asyncio.sleep(delay)
        # The sender will resend the commands that still wait here. If a resend is refused, our copy must not be stored.
        self._cut_off = event.get("code") in CUT_OFF

    async def _handle(self, text: str | bytes) -> None:
        try:
            message = self._site.messages.validate_json(text)
        except ValidationError as error:
            self._connection.reply(_refused(_id_in(text), refusal_for(error.errors())))
            return
        if isinstance(message, BaseCommand | XCard):
            if await self._take_slot(message):
                # A task each, so that a tap is read while earlier commands wait. The room keeps their order.
                self._site.socket_commands.start(self._execute(message))
            else:
                self._reply({"retry": message.id})
        elif isinstance(message, Ping):
            self._reply({"pong": True})
        elif isinstance(message, Signal):
            self._room.signal(self._connection.seat, message)
        else:
            self._subscribe(message)

    async def _take_slot(self, command: BaseCommand | XCard) -> bool:
        """Wait for a slot while commands are being answered. If they are stuck, give up, because a tap may be next."""
        if self._site.socket_commands.draining and tap_note(self._room.table, command) is None:
            return False
        if not self._command_slots.locked():
            self._stuck = False
            return await self._command_slots.acquire()
        self._room.pause_if_x_card(self._connection.seat, command)
        with suppress(TimeoutError):
            async with asyncio.timeout(0 if self._stuck else STUCK_SECONDS):
                return await self._command_slots.acquire()
        self._stuck = True
        return False

    def _subscribe(self, subscription: Subscription) -> None:
        try:
            self._room.subscribe(self._connection, subscription)
        except Refusal as refusal:
            self._connection.reply(_refused(None, refusal))

    async def _execute(self, command: BaseCommand | XCard) -> None:
        try:
            answer = await self._room.execute(self._connection.seat, command, lambda: self._cut_off)
            self._reply({"ack": command.id, **answer})
        except Refusal as refusal:
            self._connection.reply(_refused(command.id, refusal))
        except Unavailable:
            self._reply({"retry": command.id})
        except Exception:
            logger.exception("A command failed.")
            self._reply({"refused": command.id, "status": 500, "detail": _("The server failed. Its log says why.")})
        finally:
            self._command_slots.release()

    def _reply(self, reply: dict[str, Any]) -> None:
        self._connection.reply(json_for_reader(reply))


def _refused(command_id: str | None, refusal: Refusal) -> bytes:
    return json_for_reader({"refused": command_id, "status": refusal.status, **refusal.as_json()})


def _id_in(text: str | bytes) -> str | None:
    """The id of a command that could not be read, so that its sender stops resending it."""
    with suppress(ValueError, RecursionError):
        # The standard parser, since it lets a lone surrogate elsewhere in the command pass.
        message = json.loads(text)
        if isinstance(message, dict) and isinstance(message.get("id"), str):
            return str(message["id"])[:200].encode(errors="replace").decode()
    return None
