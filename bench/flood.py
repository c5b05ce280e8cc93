"""What one client that floods its socket, and never reads it, does to another table.

The server has its default rate limits. The other table chats over HTTP ten times a second.
"""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path
from socket import SHUT_RDWR
from statistics import median

import click
import psutil
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import ClientConnection, connect

from bench import options, servers
from bench.campaigns import GM, SOCKETS, Api, Campaign
from bench.report import milliseconds, report
from bench.timings import timed
from tests.support.clients import bearer
from tests.support.server import HOST_KEY

FLOODS = {
    "Nothing": None,
    "Chat": lambda number: json.dumps({"id": str(number), "type": "say", "text": "More"}),
    "X-Card taps": lambda number: json.dumps({"id": str(number), "type": "x_card"}),
    "Junk of 800 kB": lambda number: "[" * 800_000,
}


def _table(api: Api) -> Campaign:
    made = api.post("/api/campaigns", HOST_KEY, {"name": "The Long Road", "system": "fast", "gm_name": "Gwen"})
    return Campaign(made["campaign_id"], [made["token"]])


def _flood(socket: ClientConnection, name: str) -> None:
    with suppress(ConnectionClosed):
        for number in count() if (message := FLOODS[name]) else ():
            socket.send(message(number))


def measure(server: servers.Running, api: Api, name: str, seconds: int) -> list[str]:
    flooded, other, times = _table(api), _table(api), []
    address = f"ws://127.0.0.1:{server.port}{SOCKETS['JSON'].format(flooded.id)}"
    opening = connect(address, additional_headers=bearer(flooded.tokens[GM]), proxy=None, max_queue=1, close_timeout=1)
    before = psutil.Process(server.pid).memory_info().rss
    with opening as socket, ThreadPoolExecutor(1) as thread:
        thread.submit(_flood, socket, name)
        try:
            for _ in range(seconds * 10):
                time.sleep(0.1)
                times.append(timed(lambda: api.command(other, GM, type="say", text="Meanwhile")))
            grown = psutil.Process(server.pid).memory_info().rss - before
        finally:
            # The flood is stuck in `send`, and holds the lock that closing in good order would need.
            with suppress(OSError):
                socket.socket.shutdown(SHUT_RDWR)
    return [name, milliseconds(median(times)), milliseconds(max(times)), f"{grown / 1e6:.0f}"]


@click.command(help=__doc__, context_settings={"show_default": True})
@options.folder
@click.option("--seconds", type=click.IntRange(1, 60), default=5, help="Of each flood.")
def main(folder: Path | None, seconds: int) -> None:
    with servers.fresh(folder, None, commands_per_second=20) as (server, api):
        # Until the templates, which are compiled in the background, are ready.
        time.sleep(3)
        rows = [measure(server, api, name, seconds) for name in FLOODS]
    report(["Flood", "Another table's chat, median ms", "Slowest ms", "Server grew by, MB"], rows, [])


if __name__ == "__main__":
    main()
