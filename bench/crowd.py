"""Hundreds of tables on one process: latency and memory at a steady rate, and all of them reconnecting at once.

The tables are those of bench.load, on the page's socket, playing the mix. A reconnected screen is current when it
has its table, a full page of log, its sheet and its map. Like a page, it names the sheet that it holds.
"""

import asyncio
import gc
from collections import Counter
from collections.abc import Sequence
from itertools import starmap, zip_longest
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import click
import psutil

from app.realtime.snapshots import PAGE
from bench import machine, options, servers
from bench.actions import WORKLOADS
from bench.campaigns import SCREENS, SOCKETS, Campaign, arrive, found_many
from bench.drive import Driver, talk
from bench.party import Party, patience
from bench.report import milliseconds, p99, progress, report
from bench.wire import Failure

# Who is here takes up to five seconds to be announced.
SETTLING_SECONDS = 6
RETRY_SECONDS = 0.25


class Pages(Party):
    """They know the stamp of the sheet that each has open."""

    def __init__(self) -> None:
        super().__init__()
        self.held: dict[int, str] = {}

    def _hear(self, seat: int, frame: bytes) -> None:
        if stamp := frame.partition(b'data-held="')[2].partition(b'"')[0]:
            self.held[seat] = stamp.decode()
        super()._hear(seat, frame)


async def _connect(port: int, campaigns: Sequence[Campaign], earlier: Sequence[Pages] = ()) -> list[Pages]:
    async def keep_trying(campaign: Campaign, before: Pages | None) -> Pages:
        """As a page does: so many at once can overflow the system's queue of connections, which then resets some."""
        while True:
            party = Pages()
            try:
                await arrive(party, port, SOCKETS["HTML"], campaign, before.held if before else {})
                return party
            except Failure as failure:
                progress(f"Trying a table again: {failure.message}")
                party.close()
                await asyncio.sleep(RETRY_SECONDS)

    async with patience(120):
        return await asyncio.gather(*starmap(keep_trying, zip_longest(campaigns, earlier)))


async def measure(server: servers.Running, campaigns: Sequence[Campaign], seconds: float, rate: int) -> list[str]:
    """It ends by killing the server, and reconnecting to a new one."""
    parties = await _connect(server.port, campaigns)
    tables = list(zip(campaigns, parties, strict=True))
    progress("Filling their logs")
    # A few at a time, as a queue of them all would swell the server before its memory is measured.
    for start in range(0, len(tables), 50):
        async with patience():
            await asyncio.gather(*(talk(*table, PAGE) for table in tables[start : start + 50]))
    driver = Driver(tables, Counter())
    await driver.play(WORKLOADS["mix"], SETTLING_SECONDS, rate)
    gc.freeze()
    before = machine.cpu_seconds(server.pid)
    latencies = await driver.play(WORKLOADS["mix"], seconds, rate)
    cpu = (machine.cpu_seconds(server.pid) - before) / len(latencies)
    memory = psutil.Process(server.pid).memory_info().rss
    parties, after_a_drop = await _reconnect(server.port, campaigns, parties)
    psutil.Process(server.pid).kill()
    with TemporaryDirectory() as folder, servers.storytable(Path(folder), server.database) as (successor, _):
        parties, after_a_restart = await _reconnect(successor.port, campaigns, parties)
    for party in parties:
        party.close()
    times = map(milliseconds, (median(latencies), p99(latencies), cpu))
    return [*times, f"{memory / 1e6:,.0f}", f"{after_a_drop:.1f}", f"{after_a_restart:.1f}"]


async def _reconnect(port: int, campaigns: Sequence[Campaign], parties: Sequence[Pages]) -> tuple[list[Pages], float]:
    start = perf_counter()
    for party in parties:
        party.close()
    again = await _connect(port, campaigns, parties)
    for party, before in zip(again, parties, strict=True):
        party.held = before.held | party.held
    return again, perf_counter() - start


@click.command(help=__doc__, context_settings={"show_default": True})
@options.postgres
@options.folder
@click.option("--tables", type=click.IntRange(1), default=500, help="Of six sockets each.")
@click.option("--rate", type=click.IntRange(1), default=250, help="Actions a second.")
@click.option("--seconds", type=click.FloatRange(1), default=15, help="Of play.")
def main(postgres: str | None, folder: Path | None, tables: int, rate: int, seconds: float) -> None:
    machine.allow_many_sockets()
    rows = []
    for name, url in options.databases(postgres):
        with servers.fresh(folder, url) as (server, api):
            progress(f"Making {tables:,} tables on {name}, process {server.pid}")
            rows.append([name, *machine.run(measure(server, found_many(api, tables), seconds, rate))])
            progress(" ".join(rows[-1]))
    report(
        [
            "Database",
            "p50 ms",
            "p99 ms",
            "Server CPU ms each",
            "MB",
            "Back after a drop, s",
            "After a restart, s",
        ],
        rows,
        [f"{tables:,} tables, {tables * SCREENS:,} sockets, {rate} actions a second for {seconds:g} s."],
    )


if __name__ == "__main__":
    main()
