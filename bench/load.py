"""Throughput and latency of Storytable, beside two relays driven by the same client.

Each table has a GM and five players on six sockets, ready characters, every player's own sheet open, a fight of
eight and its map; half play each game. A table has one action in flight, timed until the other five sockets have
it. The mix is a roll, chat, a token drop, an attack, a next turn and a sheet edit, in equal parts.

Each run starts fresh servers on loopback, which take turns with the floor. A refusal or a lost action stops the
benchmark, and so does a database that, once its server is killed, holds more or fewer actions than were
acknowledged.
"""

import gc
import re
import shutil
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any

import click

from bench import machine, options, servers
from bench.actions import TALK, WORKLOADS
from bench.campaigns import SCREENS, SOCKETS, Campaign, found_many, seated
from bench.database import check_stored, describe_postgres, fresh_database
from bench.drive import Driver
from bench.figures import BUSY, Figures, columns, measure, medians
from bench.report import progress, report
from bench.wire import SocketIoWire, Wire

Row = tuple[str, str, str]
FLOOR: Row = ("Bare relay (the floor)", "JSON", "relayed")
NODE: Row = ("Node socket.io relay", "JSON", "relayed")
ON_THE_FLOOR = "/{}"
SOCKET_IO = "/socket.io/?EIO=4&transport=websocket&table={}"


@dataclass
class Load:
    floor: servers.Running
    tables: int
    seconds: float
    warmup: float
    rate: int
    only: str
    results: dict[Row, list[Figures]] = field(default_factory=lambda: defaultdict(list))
    stored: int = 0

    @property
    def relayed(self) -> list[Campaign]:
        return [Campaign(str(number), ["none"] * SCREENS) for number in range(self.tables)]

    def run_relays(self, folder: Path) -> None:
        machine.run(self._run(self.floor, ON_THE_FLOOR, self.relayed, [FLOOR]))
        if shutil.which("node") and re.search(self.only, " ".join(NODE), re.IGNORECASE):
            with servers.node(folder) as server:
                machine.run(self._run(server, SOCKET_IO, self.relayed, [NODE], SocketIoWire))

    def run_storytable(self, folder: Path, postgres: str | None) -> None:
        name = f"Storytable, {'Postgres' if postgres else 'SQLite'}"
        paths = {path: rows for socket, path in SOCKETS.items() if (rows := self._wanted(name, socket))}
        if not paths:
            return
        acknowledged = Counter[str]()
        with fresh_database(folder, postgres) as database:
            with servers.storytable(folder, database) as (server, api):
                campaigns = found_many(api, self.tables)
                for path, rows in paths.items():
                    acknowledged += machine.run(self._run(server, path, campaigns, rows))
            check_stored(database, acknowledged)
        self.stored += acknowledged.total()

    def _wanted(self, name: str, socket: str) -> list[Row]:
        rows = [(name, socket, workload) for workload in WORKLOADS]
        return [row for row in rows if re.search(self.only, " ".join(row), re.IGNORECASE)]

    async def _run(
        self,
        server: servers.Running,
        path: str,
        campaigns: Sequence[Campaign],
        rows: Sequence[Row],
        wire: type[Wire] = Wire,
    ) -> Counter[str]:
        acknowledged = Counter[str]()
        async with AsyncExitStack() as stack:

            async def seat(port: int, path: str, campaigns: Sequence[Campaign], wire: type[Wire]) -> list[Any]:
                return [(c, await stack.enter_async_context(seated(port, path, c, wire))) for c in campaigns]

            driver, floor = Driver(await seat(server.port, path, campaigns, wire), acknowledged), None
            if server is not self.floor:
                floor = Driver(await seat(self.floor.port, ON_THE_FLOOR, self.relayed, Wire), Counter())
            await driver.play(WORKLOADS.get(rows[-1][-1], TALK), self.warmup)
            # A full collection in the client would be charged to the server's p99.
            gc.freeze()
            for row in rows:
                progress(f"{', '.join(row)}: measuring process {server.pid}")
                figures = await measure(server, driver, floor, WORKLOADS.get(row[-1], TALK), self.seconds, self.rate)
                progress(f"  {figures.rate:,.0f} actions a second")
                self.results[row].append(figures)
        return acknowledged

    def warnings(self) -> list[str]:
        found = [
            f"**The client may be the limit** for {', '.join(row)}."
            for row, runs in self.results.items()
            if medians(runs).client_busy >= BUSY
        ]
        if NODE not in self.results and not self.only:
            found.append("Node is not installed, so its relay is left out.")
        if medians(self.results[FLOOR]).server_busy < BUSY:
            found.append("**The floor's server was not saturated**, so its shares are not to be trusted.")
        return found


@click.command(help=__doc__, context_settings={"show_default": True})
@options.postgres
@options.folder
@click.option("--runs", type=click.IntRange(1), default=3, help="Each figure is the median of this many.")
@click.option("--seconds", type=click.FloatRange(0.1), default=5, help="Flat out, and again at --rate.")
@click.option(
    "--warmup",
    type=click.FloatRange(0),
    default=5,
    help="Seconds of play after connecting. Who is here takes up to 5 to be announced.",
)
@click.option("--tables", type=click.IntRange(1), default=100, help="Of six sockets each.")
@click.option("--rate", type=click.IntRange(1), default=200, help="Actions a second, for the latencies.")
@click.option("--only", metavar="REGEX", default="", help="The floor and these rows: 'sqlite html mix'.")
def main(postgres: str | None, folder: Path | None, runs: int, **settings: Any) -> None:
    with TemporaryDirectory(dir=folder, prefix="storytable-bench-") as scratch, servers.floor() as floor:
        load = Load(floor, **settings)
        notes = machine.describe(Path(scratch)) + ([describe_postgres(postgres)] if postgres else [])
        for run in range(runs):
            progress(f"Run {run + 1} of {runs}")
            load.run_relays(Path(scratch) / "node")
            for _, url in options.databases(postgres):
                load.run_storytable(Path(mkdtemp(dir=scratch)), url)
    cells = {row: columns(runs, load.rate) for row, runs in load.results.items()}
    report(
        ["Server", "Socket", "Workload", *cells[FLOOR]],
        [[*row, *figures.values()] for row, figures in cells.items()],
        [
            *load.warnings(),
            f"{load.tables} tables of {SCREENS} sockets; medians of {runs} × {load.seconds:g} s. All "
            f"{load.stored:,} acknowledged actions were in the database after its server was killed.",
            "Busy is the share of one core while flat out. Server CPU includes SQLite but not Postgres, "
            "whose column counts the local processes that serve this database, and not its shared ones.",
            *notes,
        ],
    )


if __name__ == "__main__":
    main()
