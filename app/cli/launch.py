"""Starting the server, with one clear line for whatever stops it."""

import contextlib
import errno
import gc
import ipaddress
import logging
import os
import signal
import socket
from typing import Any
from urllib.parse import quote

import click
import uvicorn
from pydantic import ValidationError

from app import dice, server
from app.settings import Settings
from app.store import Unusable


class BadSetting(click.ClickException):
    exit_code = 2

    def __init__(self, error: ValidationError, options: dict[str, Any]) -> None:
        # The value is left out because it may be a secret.
        first = error.errors()[0]
        name = str(first["loc"][0])
        as_given = f"--{name.replace('_', '-')}" if name in options else f"STORYTABLE_{name.upper()}"
        super().__init__(f"{as_given}: {first['msg'].removeprefix('Value error, ')}.")


def launch(options: dict[str, Any]) -> None:
    try:
        settings = Settings(**options)
    except ValidationError as error:
        raise BadSetting(error, options) from error
    except RuntimeError as error:
        raise click.ClickException("Cannot find the home folder. Give --data-dir a full path.") from error
    listener = _listen(settings)
    try:
        app = server.build(settings)
    except Unusable as error:
        raise click.ClickException(str(error)) from error
    except OSError as error:
        raise click.ClickException(f"Cannot use the data folder {settings.data_dir}: {error.strerror}.") from error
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
    # What is loaded by now lives for good; leaving it out keeps full collections short.
    gc.freeze()
    # A full collection stops every table for a moment, and little here is cyclic, so they can be rare.
    gc.set_threshold(5_000, 10, 30)
    # uvicorn shuts down in order, then raises the signal again. Either one should end in exit status 0.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt):
        _greet(settings, listener)
        uvicorn.Server(config).run([listener])


def _listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    both = settings.host == "::" and socket.has_dualstack_ipv6()
    try:
        address = socket.getaddrinfo(settings.host, settings.port, family, socket.SOCK_STREAM)[0][4]
        listener = socket.create_server(address, family=family, dualstack_ipv6=both)
    except (socket.gaierror, UnicodeError) as error:
        message = f"Cannot listen on {settings.host}: expected an address such as 127.0.0.1 or 0.0.0.0."
        raise click.ClickException(message) from error
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"Port {settings.port} is already in use. Stop what is using it, or pick another with --port."
        else:
            message = f"Cannot listen on {settings.host}, port {settings.port}: {os.strerror(error.errno or 0)}."
        raise click.ClickException(message) from error
    # Connections inherit this. asyncio's own loop, which Windows uses, does not set it on a socket made so.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _greet(settings: Settings, listener: socket.socket) -> None:
    host, port = listener.getsockname()[:2]
    address = ipaddress.ip_address(host)
    name = "localhost" if address.is_unspecified else f"[{host}]" if address.version == 6 else host
    base = (settings.public_origin or f"http://{name}:{port}") + settings.root_path
    click.echo("Storytable is running. This link is the host's, so keep it to yourself:\n")
    click.secho(f"    {base}/host/{quote(server.host_key(settings), safe='')}\n", bold=True)
    if address.is_loopback and not settings.public_url:
        click.echo("Only this machine can reach it. For your home network, add --host 0.0.0.0.")
    elif address.is_unspecified and not settings.public_url:
        click.echo("Invites use the address that you open: put this machine's network address for localhost.")
    click.echo("Press Ctrl+C to stop.")
