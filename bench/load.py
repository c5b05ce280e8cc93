"""Throughput and latency on the page's socket, alone or beside another version: `--against PATH/bin/storytable`.

Each table has a GM and five players on six sockets, ready characters, every player's own sheet open, a fight of
eight and its map; half play each game. A table has one action in flight, timed until the other five sockets have
it. The mix is a roll, chat, a token drop, an attack, a next turn and a sheet edit, in equal parts.

Two versions take turns a second at a time, so that the machine's noise falls on both. A refusal or a lost action stops
the benchmark, and so does a database that holds more or fewer actions than were acknowledged.
"""

import gc
from collections import Counter
from collections.abc import Sequence
from contextlib import AsyncExitStack, ExitStack
from pathlib import Path
from statistics import median
from time import perf_counter

import click

from bench import machine, options, servers
from bench.actions import WORKLOADS, Move
from bench.campaigns import SOCKETS, Campaign, found_many, seated
from bench.database import check_stored
from bench.drive import Driver
from bench.report import milliseconds, p99, report

WARMUP_SECONDS, PACED_SECONDS, PACED_RATE = 6, 5, 200


async def flat_out(server: servers.Running, driver: Driver, moves: Sequence[Move]) -> tuple[int, float, float]:
    """For one second: the number of actions, and the time that they took on the clock and in the server."""
    began, used = perf_counter(), machine.cpu_seconds(server.pid)
    actions = len(await driver.play(moves, 1))
    return actions, perf_counter() - began, machine.cpu_seconds(server.pid) - used


async def measure(tables: dict[servers.Running, list[Campaign]], turns: int) -> list[list[str]]:
    rows, drivers, acknowledged = [], {}, {server: Counter[str]() for server in tables}
    async with AsyncExitStack() as stack:
        for server, campaigns in tables.items():
            parties = [(c, await stack.enter_async_context(seated(server.port, SOCKETS["HTML"], c))) for c in campaigns]
            drivers[server] = Driver(parties, acknowledged[server])
            await drivers[server].play(WORKLOADS["mix"], WARMUP_SECONDS)
        # A full collection in the client would be charged to the server's p99.
        gc.freeze()
        for name, moves in WORKLOADS.items():
            runs = [[await flat_out(server, driver, moves) for server, driver in drivers.items()] for _ in range(turns)]
            for version, driver, own in zip(
                ("This", "The other"), drivers.values(), zip(*runs, strict=True), strict=False
            ):
                actions, seconds, used = map(sum, zip(*own, strict=True))
                latencies = await driver.play(moves, PACED_SECONDS, PACED_RATE)
                times = used / actions, median(latencies), p99(latencies)
                rows.append([name, version, f"{actions / seconds:,.0f}", *map(milliseconds, times)])
    ours = next(iter(tables))
    check_stored(ours.database, acknowledged[ours])
    return rows


@click.command(help=__doc__, context_settings={"show_default": True})
@options.postgres
@options.folder
@click.option("--against", type=click.Path(exists=True, dir_okay=False), help="Another version's `storytable`.")
@click.option("--turns", type=click.IntRange(1), default=15, help="Of a second, for each server and workload.")
@click.option("--tables", type=click.IntRange(1), default=60, help="Of six sockets each.")
def main(postgres: str | None, folder: Path | None, against: str | None, turns: int, tables: int) -> None:
    with ExitStack() as stack:
        running = [stack.enter_context(servers.fresh(folder, postgres))]
        if against:
            running.append(stack.enter_context(servers.fresh(folder, postgres, program=[against])))
        rows = machine.run(measure({server: found_many(api, tables) for server, api in running}, turns))
    paced = [f"{name} ms at {PACED_RATE}/s" for name in ("p50", "p99")]
    note = f"{tables} tables on {'Postgres' if postgres else 'SQLite'}; {turns} turns of a second."
    report(["Workload", "Version", "Actions/s", "Server CPU ms each", *paced], rows, [note])


if __name__ == "__main__":
    main()
