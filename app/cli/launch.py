"""Starting the server. Whatever prevents that is reported in one line."""

import contextlib
import errno
import os
import signal
import socket
from functools import partial
from typing import Any

import click
from pydantic import ValidationError

from app import server
from app.cli.announcing import base_url, open_browser, print_links, print_sharing
from app.cli.process import BACKLOG, run_server, treat_hangup_as_terminate
from app.cli.workers import supervise
from app.rules import Refusal, refusal_for
from app.settings import Settings
from app.storage import Unusable


class BadSetting(click.ClickException):
    exit_code = 2

    def __init__(self, error: ValidationError, options: dict[str, Any]) -> None:
        # The value is left out because it may be a secret.
        first = error.errors()[0]
        name = str(first["loc"][0])
        as_given = f"--{name.replace('_', '-')}" if name in options else f"STORYTABLE_{name.upper()}"
        sentence = str(refusal_for([first], subject=as_given))
        # The settings' own checks do not know how each was given.
        super().__init__(sentence if sentence.startswith(as_given) else f"{as_given}: {sentence}")


def read_settings(options: dict[str, Any]) -> Settings:
    # Empty means unset, as in the environment: `--host "$UNSET"` must not listen on every address.
    options = {name: value for name, value in options.items() if value}
    try:
        return Settings(**options)
    except ValidationError as error:
        raise BadSetting(error, options) from error
    except RuntimeError as error:
        raise click.ClickException("Cannot find the home folder. Give --data-dir a full path.") from error


def launch(options: dict[str, Any]) -> None:
    settings = read_settings(options)
    if settings.share and settings.obstacle_to_sharing:
        raise click.UsageError(settings.obstacle_to_sharing)
    with contextlib.ExitStack() as stack:
        try:
            describe = stack.enter_context(server.reserve(settings))
            listener = _listen(settings)
            settings.port = listener.getsockname()[1]
            describe(f"process {os.getpid()}, at {base_url(settings, listener)}")
            settings.host_key = server.prepare(settings)
            demos = server.create_demo(settings) if settings.demo else []
            app = server.build(settings) if settings.workers == 1 else None
            for notice in server.game_notices(settings):
                click.secho(f"{notice}\n", err=True, fg="yellow")
        except (Unusable, Refusal) as error:
            raise click.ClickException(str(error)) from error
        except OSError as error:
            raise click.ClickException(f"Cannot use the data folder {settings.data_dir}: {error.strerror}.") from error
        # uvicorn raises the signal again after its shutdown. SIGTERM, like SIGINT, should end in exit status 0.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        treat_hangup_as_terminate()
        with contextlib.suppress(KeyboardInterrupt):
            print_links(settings, listener, demos)
            if app:
                app.state.site.sharing.listeners.append(partial(print_sharing, app.state.site))
                open_browser(app.state.site, listener)
                run_server(app, settings, listener)
            else:
                supervise(settings, listener)


def _listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    both = settings.host == "::" and socket.has_dualstack_ipv6()
    try:
        address = socket.getaddrinfo(settings.host, settings.port, family, socket.SOCK_STREAM)[0][4]
        listener = socket.create_server(address, family=family, backlog=BACKLOG, dualstack_ipv6=both)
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
