"""How long an X-Card tap takes to pause the other five screens, on a busy server.

100 tables play the mix on the page's socket: first flat out, to find the server's capacity, and then at 80% of
that. Meanwhile one more table taps and resumes, over and over.
"""

import asyncio
import random
from collections import Counter
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from time import perf_counter

import click

from bench import machine, options, servers
from bench.actions import WORKLOADS, action
from bench.campaigns import GM, SOCKETS, Campaign, found_many, seated
from bench.drive import Driver
from bench.party import Party
from bench.report import milliseconds, p99, report

TABLES, SHARE, MIX = 100, 0.8, WORKLOADS["mix"]


async def keep_tapping(party: Party, seconds: float) -> list[float]:
    latencies, end = [], perf_counter() + seconds
    while perf_counter() < end:
        # At random moments, or taps would always follow a commit and find the server at the same point.
        await asyncio.sleep(random.uniform(0, 0.04))
        latencies.append(await party.perform(action(1, "alertdialog", type="x_card")))
        await party.perform(action(GM, '<div id="pause">', type="resume"))
    return sorted(latencies)


async def measure(port: int, campaigns: list[Campaign], seconds: float) -> list[str]:
    async with AsyncExitStack() as stack:
        (_, tappers), *tables = [
            (c, await stack.enter_async_context(seated(port, SOCKETS["HTML"], c))) for c in campaigns
        ]
        driver = Driver(tables, Counter())
        await driver.play(MIX, 5)
        start = perf_counter()
        capacity = len(await driver.play(MIX, 5)) / (perf_counter() - start)
        start = perf_counter()
        played, taps = await asyncio.gather(driver.play(MIX, seconds, capacity * SHARE), keep_tapping(tappers, seconds))
        load = len(played) / (perf_counter() - start)
    times = (median(taps), p99(taps), taps[-1])
    return [f"{capacity:,.0f}", f"{load:,.0f}", f"{len(taps):,}", *map(milliseconds, times)]


@click.command(help=__doc__, context_settings={"show_default": True})
@options.postgres
@options.folder
@click.option("--seconds", type=click.FloatRange(1), default=30, help="Of tapping.")
def main(postgres: str | None, folder: Path | None, seconds: float) -> None:
    rows = []
    for name, url in options.databases(postgres):
        with servers.fresh(folder, url) as (server, api):
            campaigns = found_many(api, TABLES + 1)
            rows.append([name, *machine.run(measure(server.port, campaigns, seconds))])
    report(["Database", "Capacity, actions/s", "Load, actions/s", "Taps", "p50 ms", "p99 ms", "Slowest ms"], rows, [])


if __name__ == "__main__":
    main()
