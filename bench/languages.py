"""What languages cost: tables in five against tables in English, and each language's pages.

The tables are those of `bench.load`, on one server, and the two kinds take turns a second at a time. In five languages
the GM and one player read English, and the other four players one of the others each.
"""

import gzip
from collections import Counter
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from time import perf_counter

import click

from app.i18n import LANGUAGES
from bench import actions, machine, options, servers
from bench.campaigns import SCREENS, SOCKETS, Api, Campaign, found_many, seated
from bench.drive import Driver, fill_log
from bench.load import WARMUP_SECONDS, flat_out
from bench.party import Action
from bench.report import milliseconds, report

TIMES = 15


def attack(campaign: Campaign, seat: int) -> Action:
    """Its usual sign is in English."""
    return actions.attack(campaign, seat)._replace(sign='class="entry roll')


WORKLOADS = {
    name: [attack if move is actions.attack else move for move in moves] for name, moves in actions.WORKLOADS.items()
}


async def measure(
    server: servers.Running, english: list[Campaign], mixed: list[Campaign], turns: int
) -> list[list[str]]:
    rows, drivers = [], []
    async with AsyncExitStack() as stack:
        for campaigns in (english, mixed):
            parties = [(c, await stack.enter_async_context(seated(server.port, SOCKETS["HTML"], c))) for c in campaigns]
            drivers.append(Driver(parties, Counter()))
            await drivers[-1].play(WORKLOADS["mix"], WARMUP_SECONDS)
        for name, moves in WORKLOADS.items():
            runs = [[await flat_out(server, driver, moves) for driver in drivers] for _ in range(turns)]
            totals = [[*map(sum, zip(*own, strict=True))] for own in zip(*runs, strict=True)]
            one, five = (used / count for count, _seconds, used in totals)
            rows.append([name, milliseconds(one), milliseconds(five), f"{five / one:.2f}"])
    return rows


def page_row(api: Api, campaign: Campaign, tag: str) -> list[str]:
    """The first page in a language reads its catalogue."""
    times, token = [], campaign.tokens[1]
    for _ in range(1 + TIMES):
        began = perf_counter()
        page = api.get(f"/tables/{campaign.id}", token, tag)
        times.append(perf_counter() - began)
    began = perf_counter()
    for _ in range(TIMES):
        api.get(f"{campaign.api}/log?limit=500", token, tag)
    log = (perf_counter() - began) / TIMES
    size = f"{len(gzip.compress(page.content, 5)) / 1000:.1f}"
    return [tag, size, *map(milliseconds, (times[0], median(times[1:]), log))]


@click.command(help=__doc__, context_settings={"show_default": True})
@options.postgres
@options.folder
@click.option("--turns", type=click.IntRange(1), default=10, help="Of a second, for each kind of table and workload.")
@click.option("--tables", type=click.IntRange(1), default=30, help="Of each kind.")
def main(postgres: str | None, folder: Path | None, turns: int, tables: int) -> None:
    with servers.fresh(folder, postgres) as (server, api):
        english, mixed = found_many(api, tables), found_many(api, tables)
        machine.run(fill_log(server.port, english[0], 500))
        machine.wait_until_idle(server.pid)
        pages = [page_row(api, english[0], tag) for tag in LANGUAGES]
        for campaign in mixed:
            campaign.languages = ["en", *LANGUAGES][:SCREENS]
        rows = machine.run(measure(server, english, mixed, turns))
    report(["Server CPU ms an action", "In English", "In five languages", "Times"], rows, [])
    columns = ["Language", "A player's HTML, gzipped kB", "First page ms", "Later pages ms", "500 entries as JSON ms"]
    report(columns, pages, [f"On {'Postgres' if postgres else 'SQLite'}."])


if __name__ == "__main__":
    main()
