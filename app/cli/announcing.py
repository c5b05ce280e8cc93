"""Telling the host where the server is: links in the terminal, and the host's page in a browser."""

import ipaddress
import os
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from textwrap import indent
from urllib.parse import quote

import click

from app.demo import DemoTable
from app.settings import Settings
from app.storage import Unavailable
from app.tunnels import Status
from app.web import Site


def base_url(settings: Settings, listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    address = ipaddress.ip_address(host)
    name = "localhost" if address.is_unspecified else f"[{host}]" if address.version == 6 else host
    return (settings.public_origin or f"http://{name}:{port}") + settings.root_path


def print_links(settings: Settings, listener: socket.socket, demos: list[DemoTable]) -> None:
    base, address = base_url(settings, listener), ipaddress.ip_address(listener.getsockname()[0])
    click.echo("Storytable is running. This link is the host's, so keep it to yourself:\n")
    click.secho(f"    {base}/host/{quote(settings.host_key or '', safe='')}\n", bold=True)
    for demo in demos:
        click.echo(f"{demo.name}, a demo of {demo.game}\n    Run it:  {base}{demo.gm_path}")
        click.echo(f"    Play it: {base}{demo.join_path}  (in another browser or a private window)\n")
    if not (settings.public_url or settings.share):
        if address.is_loopback:
            click.echo("Only this machine can reach it. For friends elsewhere, add --share.")
            click.echo("For your home network, add --host 0.0.0.0.")
        elif address.is_unspecified:
            click.echo("Invites use the address that you open: put this machine's network address for localhost.")
    click.echo("Press Ctrl+C to stop.")


async def print_sharing(site: Site, status: Status) -> None:
    problems = [indent(problem, "    ") for problem in status.problems]
    if status.state == "starting":
        click.echo("\nStarting a tunnel...")
    elif status.state == "on":
        for problem in problems:
            click.echo(problem)
        await _print_invite(site, status)
    elif problems:
        outlook = "It keeps trying, and play" if status.state == "retrying" else "Play"
        lines = ["", "Friends elsewhere cannot reach this server.", *problems, f"{outlook} on this machine goes on."]
        click.echo("\n".join(lines), err=True)
    else:
        click.echo("\nSharing has stopped.")


async def _print_invite(site: Site, status: Status) -> None:
    base, latest = f"{status.address}{site.root}", None
    with suppress(Unavailable):
        latest = await site.hub.store.latest_invite()
    if status.moved:
        click.echo("\nThe address has changed, so earlier links no longer work.")
    if latest:
        name, invite = latest
        # Redirected output on Windows has a code page, which may lack the name's letters.
        name = name.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding)
        click.echo(f"\nShared through {status.provider}. Send your players this invite to {name}:\n")
        click.secho(f"    {base}/join/{invite}\n", bold=True)
    else:
        click.echo(f"\nShared through {status.provider} at {base}")
        click.echo("Start a table on the host's page. Its invite will work from anywhere.")


def open_browser(site: Site, listener: socket.socket) -> None:
    """Only for a person at a terminal on a desktop. Without a desktop, Python would start a browser in the terminal."""
    has_desktop = sys.platform in ("win32", "darwin") or any(map(os.getenv, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    if sys.stdout.isatty() and has_desktop and not site.settings.no_browser:
        # Not the host key, since other users of this machine can read a browser's command line.
        link = f"{base_url(site.settings, listener)}/host/{site.host.new_single_use_key()}"
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
