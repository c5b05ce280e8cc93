"""This version's throughput beside another's, on the page's socket: `python -m bench.compare PATH/bin/storytable`.

Both run the tables of `bench.load`, and take turns a second at a time, so that the machine's noise falls on both.
"""

import gc
from collections import Counter
from contextlib import AsyncExitStack
from pathlib import Path

import click

from bench import machine, options, servers
from bench.actions import WORKLOADS
from bench.campaigns import SOCKETS, Campaign, found_many, seated
from bench.drive import Driver
from bench.figures import flat_out
from bench.report import milliseconds, report

WARMUP_SECONDS = 6


async def compare(tables: list[tuple[servers.Running, list[Campaign]]], turns: int) -> list[list[str]]:
    async with AsyncExitStack() as stack:
        drivers = {}
        for server, campaigns in tables:
            parties = [(c, await stack.enter_async_context(seated(server.port, SOCKETS["HTML"], c))) for c in campaigns]
            drivers[server] = Driver(parties, Counter())
            await drivers[server].play(WORKLOADS["mix"], WARMUP_SECONDS)
        gc.freeze()
        rows = []
        for name, moves in WORKLOADS.items():
            runs = [
                [await flat_out(server, driver, moves, 1) for server, driver in drivers.items()] for _ in range(turns)
            ]
            totals = [[sum(column) for column in zip(*own, strict=True)] for own in zip(*runs, strict=True)]
            rates = [actions / seconds for actions, seconds, _, _ in totals]
            cpu = [milliseconds(used / actions) for actions, _, used, _ in totals]
            rows.append([name, *(f"{rate:,.0f}" for rate in rates), f"{rates[0] / rates[1]:.0%}", *cpu])
        return rows


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("other", type=click.Path(exists=True, dir_okay=False))
@options.postgres
@options.folder
@click.option("--turns", type=click.IntRange(1), default=15, help="Of a second, for each server and workload.")
@click.option("--tables", type=click.IntRange(1), default=60, help="Of six sockets each.")
def main(other: str, postgres: str | None, folder: Path | None, turns: int, tables: int) -> None:
    with servers.fresh(folder, postgres) as ours, servers.fresh(folder, postgres, program=[other]) as theirs:
        rows = machine.run(compare([(server, found_many(api, tables)) for server, api in (ours, theirs)], turns))
    columns = ["Workload", "Actions/s", "The other's", "Share", "Server CPU ms each", "The other's"]
    report(columns, rows, [f"{tables} tables on {'Postgres' if postgres else 'SQLite'}; {turns} turns of a second."])


if __name__ == "__main__":
    main()
