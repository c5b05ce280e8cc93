"""Compressing pages and large frames without letting their sizes give secrets away.

Where a secret and an attacker's text are compressed together, a right guess makes the result a byte or so shorter (the
BREACH attack). So every frame is compressed alone, where the websocket extension would go by the frames before it, and
whatever is compressed gets padding of a random length.
"""

import secrets
from gzip import GzipFile
from io import BytesIO

from fastapi.middleware.gzip import GZipMiddleware
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.engine import slow_work

LEVEL = 5
MAX_PADDING = 512
# A smaller frame takes under 13 ms of a 10 Mbit/s uplink. Most actions send only such frames.
LEAST_COMPRESSED_FRAME = 16_000
_SLOW_FRAME = 100_000
# Several of the page's scripts are under Starlette's usual 500 bytes. Any other body would gain padding.
_LEAST_COMPRESSED_FILE = 200


def _padding() -> str:
    # Random letters too, since HTTP/2 sends a repeated header as a number.
    return secrets.token_urlsafe(MAX_PADDING)[: 1 + secrets.randbelow(MAX_PADDING)]


def gzipped_frame(text: str) -> bytes:
    """The padding is the file name in the gzip header."""
    if len(text) > _SLOW_FRAME:
        slow_work()
    with GzipFile(_padding(), "wb", LEVEL, packed := BytesIO()) as file:
        file.write(text.encode())
    return packed.getvalue()


class Compression:
    """The padding is a header, which stays if a proxy compresses the body again. Static files hold no secrets."""

    def __init__(self, app: ASGIApp, static_path: str) -> None:
        self._app, self._static_path = GZipMiddleware(app, compresslevel=LEVEL), static_path
        self._files = GZipMiddleware(app, minimum_size=_LEAST_COMPRESSED_FILE, compresslevel=LEVEL)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_padded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if "content-encoding" in headers:
                    headers["x-padding"] = _padding()
            await send(message)

        if scope["type"] == "http" and not scope["path"].startswith(self._static_path):
            await self._app(scope, receive, send_padded)
        else:
            await self._files(scope, receive, send)
