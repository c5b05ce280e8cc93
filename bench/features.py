"""How long each feature takes through each interface, on a small table and on a large one.

A request is timed until its whole answer is read, and connecting until the first frame. A command on a socket
is timed until the other five of six open screens have it, each player's with their own sheet open; a POST
until it is answered, with no screen open. No browser is involved, so drawing the page is not counted.
"""

import os
import subprocess
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp
from time import perf_counter

import click

from bench import machine, options, servers
from bench.campaigns import GM, USUAL, Api, Campaign, Size, found
from bench.database import describe_postgres, fresh_database
from bench.documents import HEAVY, SLIM, Bulk, time_documents
from bench.drive import fill_log
from bench.report import milliseconds, progress, report
from bench.returning import time_returning
from bench.timings import VIEWERS, time_commands, time_connecting, time_reads, typical
from bench.weight import weigh
from tests.support.server import STORYTABLE, environment

LARGE = Size(seats=100, characters=2_000, fighters=50, tokens=200)
SMALL_LOG = 100
# Small and large.
COMMAND_LINES = {"roll": ("4d6kh3+2", "1000d6"), "odds": ("4d6kh3+2", "30d100")}
Cells = dict[tuple[str, str], str]


def measure_table(folder: Path, postgres: str | None, system: str, size: Size, entries: int, repeats: int) -> Cells:
    progress(f"Making a table of {_described(size, entries)}")
    with fresh_database(folder, postgres) as database:
        # More, since the large table is at the limit and adding characters is to be timed.
        serve = partial(servers.storytable, folder, database, max_characters=size.characters + HEAVY.roster_rows)
        with serve() as (server, api):
            campaign = found(api, system, size)
            machine.wait_until_idle(server.pid)
            machine.run(fill_log(server.port, campaign, entries))
            progress("Timing it")
            weights = _weigh_page(api, campaign)
            timings = time_reads(api, campaign, repeats)
            timings |= machine.run(time_connecting(server.port, campaign, repeats))
        # SQLite takes one server at a time. This comes before the huge rolls below, which would fill the log's page.
        starts = [_time_start(folder, database, campaign) for _ in range(min(repeats, 3))]
        with serve() as (server, api):
            timings |= machine.run(time_commands(api, server.port, campaign, repeats))
            timings |= time_documents(api, campaign, HEAVY if size == LARGE else SLIM, repeats)
            timings |= time_returning(api, server.port, campaign, repeats)
    timings["`serve` to the GM's table page", "command line"] = median(starts)
    return {row: f"{milliseconds(seconds)} ms" for row, seconds in timings.items()} | weights


def _weigh_page(api: Api, campaign: Campaign) -> Cells:
    weights: Cells = {}
    for who, seat in VIEWERS.items():
        scripts, total = weigh(api, f"/tables/{campaign.id}", campaign.tokens[seat])
        weights["Table page's JavaScript", "gzipped"] = f"{scripts / 1000:,.1f} kB"
        weights[f"Table page in all, {who}", "gzipped"] = f"{total / 1000:,.1f} kB"
    return weights


def _time_start(folder: Path, database: str, campaign: Campaign) -> float:
    start = perf_counter()
    with servers.storytable(folder, database) as (_, api):
        api.get(f"/tables/{campaign.id}", campaign.tokens[GM])
        return perf_counter() - start


def _time_command_line(command: str, expression: str, repeats: int) -> str:
    arguments = [*STORYTABLE, command, expression]
    seconds = typical(partial(subprocess.check_output, arguments, env=environment()), repeats)
    return f"{milliseconds(seconds)} ms (`{expression}`)"


def _described(size: Size, entries: int) -> str:
    return f"{size.seats} seats, {size.characters:,} characters, a fight of {size.fighters} and {entries:,} log entries"


def _bulk(bulk: Bulk) -> str:
    return f"{bulk.page_length:,} characters, {bulk.portrait_side:,} px and {bulk.roster_rows:,} rows"


@click.command(help=__doc__, context_settings={"show_default": True})
@options.postgres
@options.folder
@click.option("--repeats", type=click.IntRange(1), default=9, help="Each figure is the median of this many.")
@click.option("--system", type=click.Choice(["fast", "percentile"]), default="fast", help="The game played.")
@click.option("--entries", type=click.IntRange(1), default=20_000, help="In the large table's log.")
def main(postgres: str | None, folder: Path | None, repeats: int, system: str, entries: int) -> None:
    with TemporaryDirectory(dir=folder, prefix="storytable-bench-") as scratch:
        # Starts are timed with cached bytecode, as users have it, even where this shell turns caching off.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(Path(scratch) / "bytecode")
        notes = machine.describe(Path(scratch)) + ([describe_postgres(postgres)] if postgres else [])
        small, large = (
            measure_table(Path(mkdtemp(dir=scratch)), postgres, system, size, length, repeats)
            for size, length in ((USUAL, SMALL_LOG), (LARGE, entries))
        )
        features = [feature for feature, _ in small]
        rows = [[*row, small[row], large[row]] for row in sorted(small, key=lambda row: features.index(row[0]))]
        for command, expressions in COMMAND_LINES.items():
            cells = [_time_command_line(command, expression, repeats) for expression in expressions]
            rows.append([f"`storytable {command}`", "command line", *cells])
    report(
        ["Feature", "Interface", "Small", "Large"],
        rows,
        [
            f"Small: {_described(USUAL, SMALL_LOG)}. Large: {_described(LARGE, entries)}.",
            f"Journal page, portrait and roster: {_bulk(SLIM)}; or {_bulk(HEAVY)}.",
            f"The game is `{system}`, on {'Postgres' if postgres else 'SQLite'}. Medians of {repeats} "
            f"({min(repeats, 3)} for `serve`). A socket command counts until five other screens have it.",
            *notes,
        ],
    )


if __name__ == "__main__":
    main()
