"""What ten times the characters, tokens or log adds to the cost of an action.

One table of each game plays the mix on the page's socket. The cost is the server's CPU for each action. The two
sizes take turns on one server, so that the machine's moods fall on both.
"""

import asyncio
from collections import Counter
from collections.abc import Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median

import click

from bench import machine, options, servers
from bench.actions import WORKLOADS
from bench.campaigns import GAMES, SOCKETS, USUAL, Campaign, found_many, seated
from bench.drive import Driver, fill_log
from bench.report import milliseconds, progress, report

TURNS = 5
# The size of the table, and the length of its log, for some number of each.
GROWING = {
    ("characters", 200): lambda many: (USUAL._replace(characters=many), 0),
    ("tokens", 40): lambda many: (USUAL._replace(characters=400, tokens=many), 0),
    ("log entries", 1_000): lambda many: (USUAL, many),
}


async def costs(server: servers.Running, sizes: Sequence[tuple[list[Campaign], int]], seconds: float) -> list[float]:
    await asyncio.gather(*(fill_log(server.port, c, entries) for campaigns, entries in sizes for c in campaigns))
    async with AsyncExitStack() as stack:
        drivers = []
        for campaigns, _ in sizes:
            tables = [(c, await stack.enter_async_context(seated(server.port, SOCKETS["HTML"], c))) for c in campaigns]
            drivers.append(Driver(tables, Counter()))
        turns = [[await _cost(server, driver, seconds / TURNS) for driver in drivers] for _ in range(TURNS)]
    return [median(size) for size in zip(*turns, strict=True)]


async def _cost(server: servers.Running, driver: Driver, seconds: float) -> float:
    before = machine.cpu_seconds(server.pid)
    actions = len(await driver.play(WORKLOADS["mix"], seconds))
    return (machine.cpu_seconds(server.pid) - before) / actions


@click.command(help=__doc__, context_settings={"show_default": True})
@options.postgres
@options.folder
@click.option("--seconds", type=click.FloatRange(1), default=3, help="Of play at each size.")
def main(postgres: str | None, folder: Path | None, seconds: float) -> None:
    rows = []
    for name, url in options.databases(postgres):
        with servers.fresh(folder, url) as (server, api):
            for (what, few), sized in GROWING.items():
                progress(f"{name}: {few:,} and {few * 10:,} {what}")
                sizes = [(found_many(api, len(GAMES), size), log) for size, log in map(sized, (few, few * 10))]
                small, large = machine.run(costs(server, sizes, seconds))
                times = milliseconds(small), milliseconds(large), f"{large / small:.2f}"
                rows.append([name, f"{few:,} and {few * 10:,} {what}", *times])
    report(["Database", "Sizes", "Small, CPU ms each", "Large", "Ratio"], rows, [])


if __name__ == "__main__":
    main()
