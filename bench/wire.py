"""Just enough of a WebSocket client. A library's would take a large share of the time that is measured."""

import asyncio
import base64
import gzip
import os
from collections.abc import Callable
from typing import cast

import click

_FINAL, _TEXT, _BINARY, _CLOSE, _PING, _PONG = 0x80, 0x1, 0x2, 0x8, 0x9, 0xA


class Failure(click.ClickException):
    """A refusal or a loss, after which no figure can be trusted."""


class Wire(asyncio.Protocol):
    def __init__(self, heard: Callable[[bytes], None], failed: Callable[[str], None]) -> None:
        self._heard, self._failed = heard, failed
        self._buffer = b""
        self._upgraded = False

    async def open(self, port: int, path: str, token: str) -> None:
        await asyncio.get_running_loop().create_connection(lambda: self, "127.0.0.1", port)
        self._transport.write(
            f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nAuthorization: Bearer {token}\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {base64.b64encode(os.urandom(16)).decode()}\r\n\r\n".encode()
        )

    def send(self, payload: bytes, opcode: int = _TEXT) -> None:
        size = len(payload)
        length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
        # A mask of zeros leaves the payload as it is. The server still does the work of unmasking.
        self._transport.write(bytes([_FINAL | opcode]) + length + bytes(4) + payload)

    def close(self) -> None:
        if not self._transport.is_closing():
            self.send((1000).to_bytes(2), _CLOSE)
            self._transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, error: Exception | None) -> None:
        self._failed(f"A socket was closed: {error or 'by the server'}.")

    def data_received(self, data: bytes) -> None:
        data = self._buffer + data
        at = 0 if self._upgraded else self._handshake(data)
        while self._upgraded and len(data) - at >= 2:
            start, size = at + 2, data[at + 1]
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if start + size > len(data):
                break
            kind, payload, at = data[at], data[start : start + size], start + size
            if kind == _FINAL | _TEXT:
                self._heard(payload)
            elif kind == _FINAL | _BINARY:
                self._heard(gzip.decompress(payload))
            elif kind == _FINAL | _PING:
                self.send(payload, _PONG)
            else:
                self._failed(f"Expected a whole frame, and got type {kind:#x}: {payload[:200]!r}")
        self._buffer = data[at:]

    def _handshake(self, data: bytes) -> int:
        """Where the frames begin."""
        head, ended, _ = data.partition(b"\r\n\r\n")
        if not ended:
            return 0
        self._upgraded = head.startswith(b"HTTP/1.1 101")
        if not self._upgraded:
            self._failed(f"A socket was refused: {head.splitlines()[0].decode()}")
        return len(head) + len(ended)
