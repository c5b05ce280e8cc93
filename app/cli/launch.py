"""Starting the server, with one clear line for whatever stops it."""

import contextlib
import errno
import gc
import ipaddress
import logging
import socket
from typing import Any
from urllib.parse import quote

import click
import uvicorn
from pydantic import ValidationError

from app import dice, server
from app.settings import Settings
from app.store import Unusable
from app.table import explain


def launch(options: dict[str, Any]) -> None:
    try:
        settings = Settings(**options)
    except ValidationError as error:
        raise click.UsageError(explain(error.errors())) from error
    listener = _listen(settings)
    try:
        app = server.build(settings)
    except Unusable as error:
        raise click.ClickException(str(error)) from error
    except OSError as error:
        raise click.ClickException(
            f"Cannot use the data folder {settings.data_dir}: {error.strerror}."
        ) from error
    config = uvicorn.Config(
        app,
        ws="websockets-sansio",
        ws_max_size=settings.max_request_bytes,
        ws_per_message_deflate=False,
        # Request lines hold tokens, and their timing would show who tapped the X-Card.
        access_log=False,
        log_level="warning",
        server_header=False,
        timeout_graceful_shutdown=5,
    )
    logging.basicConfig(format="%(asctime)s %(message)s")
    # The first roll builds the grammar, which would hold up every table for a moment.
    dice.roll("d1", lambda sides: 1)
    _greet(settings, listener)
    # What is loaded by now lives for good; leaving it out keeps full collections short.
    gc.freeze()
    with contextlib.suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def _listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        return socket.create_server((settings.host, settings.port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = (
                f"Port {settings.port} is already in use. Stop what is using it, or pick another with --port."
            )
        else:
            message = f"Cannot listen on {settings.host}, port {settings.port}: {error.strerror}."
        raise click.ClickException(message) from error


def _greet(settings: Settings, listener: socket.socket) -> None:
    host, port = listener.getsockname()[:2]
    address = ipaddress.ip_address(host)
    name = "localhost" if address.is_unspecified else f"[{host}]" if address.version == 6 else host
    base = (settings.public_origin or f"http://{name}:{port}") + settings.root_path
    click.echo("Storytable is running. This link is the host's, so keep it to yourself:\n")
    click.secho(f"    {base}/host/{quote(server.host_key(settings), safe='')}\n", bold=True)
    if address.is_loopback and not settings.public_url:
        click.echo("Only this machine can reach it. For your home network, add --host 0.0.0.0.")
    click.echo("Press Ctrl+C to stop.")
