"""The addresses of sockets. They are plain routes, since FastAPI's own cost time to open and memory while open."""

from fastapi import WebSocket
from pydantic import TypeAdapter, ValidationError
from starlette.routing import WebSocketRoute

from app.engine import Seat
from app.realtime import Room, SignedOut
from app.rules import Id
from app.web.html_encoder import HtmlEncoder
from app.web.json_encoder import JSON_ENCODER
from app.web.site import Site
from app.web.sockets import serve_socket

_ID = TypeAdapter[str](Id)


def socket_routes(site: Site) -> list[WebSocketRoute]:
    async def sign_in(socket: WebSocket) -> tuple[Room, Seat]:
        try:
            params = {name: _ID.validate_python(value) for name, value in socket.path_params.items()}
        except ValidationError as error:
            raise SignedOut from error
        return await (site.display_seat(params["token"]) if "token" in params else site.seat(socket, **params))

    async def page(socket: WebSocket) -> None:
        query = socket.query_params
        encoder = HtmlEncoder(site.pages, site.base(socket), query.get("served", ""), query.get("held", ""))
        opened = {name: query[name] for name in site.hub.features.details if name in query}
        await serve_socket(socket, site, sign_in(socket), encoder, opened)

    async def display(socket: WebSocket) -> None:
        await serve_socket(socket, site, sign_in(socket), HtmlEncoder(site.pages, site.base(socket)), {})

    async def program(socket: WebSocket) -> None:
        await serve_socket(socket, site, sign_in(socket), JSON_ENCODER, {})

    return [
        WebSocketRoute("/tables/{campaign_id}/socket", page),
        WebSocketRoute("/api/campaigns/{campaign_id}/events", program),
        WebSocketRoute("/display/{token}/socket", display),
    ]
