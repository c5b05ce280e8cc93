"""The addresses of sockets. They are plain routes: FastAPI's own cost time to open, and memory while open."""

from fastapi import WebSocket
from pydantic import TypeAdapter, ValidationError
from starlette.routing import WebSocketRoute

from app.engine import Seat
from app.realtime import Room, SignedOut
from app.rules import Id
from app.web.html_encoder import HtmlEncoder
from app.web.json_encoder import JSON_ENCODER
from app.web.site import Site
from app.web.sockets import converse

_ID = TypeAdapter[str](Id)


def socket_routes(site: Site) -> list[WebSocketRoute]:
    async def seating(socket: WebSocket) -> tuple[Room, Seat]:
        try:
            named = {name: _ID.validate_python(value) for name, value in socket.path_params.items()}
        except ValidationError as error:
            raise SignedOut from error
        return await (site.display_seat(named["token"]) if "token" in named else site.seat(socket, **named))

    async def page(socket: WebSocket) -> None:
        asked = socket.query_params
        encoder = HtmlEncoder(site.pages, site.base(socket), asked.get("served", ""), asked.get("held", ""))
        await converse(socket, site, seating(socket), encoder, asked.get("sheet") or None)

    async def display(socket: WebSocket) -> None:
        await converse(socket, site, seating(socket), HtmlEncoder(site.pages, site.base(socket)), None)

    async def program(socket: WebSocket) -> None:
        await converse(socket, site, seating(socket), JSON_ENCODER, None)

    return [
        WebSocketRoute("/tables/{campaign_id}/socket", page),
        WebSocketRoute("/api/campaigns/{campaign_id}/events", program),
        WebSocketRoute("/display/{token}/socket", display),
    ]
