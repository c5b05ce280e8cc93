"""The long fault run: `uv run python -m tests.faults`."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

import click
import uvloop

from tests.faults.faults import FAULTS
from tests.faults.party import is_tap
from tests.faults.run import fault_run

GOAL_SECONDS = 5


async def report(kind, commands, faults, tables, seed):
    """Whether the goal was met."""
    with tempfile.TemporaryDirectory() as folder:
        async with fault_run(kind, Path(folder), tables, seed) as run:
            began = time.monotonic()
            await run.play(commands, faults)
            seconds, findings = time.monotonic() - began, await run.findings()
    sent = [each for party in run.parties for each in party.sent]
    done = [each for each in sent if each.acknowledged]
    click.echo(f"\n{kind}: {len(run.servers)} serving, {tables} tables, {len(run.clients)} sockets, {seconds:.0f} s")
    click.echo(
        f"{len(sent):,} commands: {len(done):,} acknowledged ({sum(map(is_tap, done)):,} taps), "
        f"{len(sent) - len(done):,} refused; {run.retries:,} answers of retry"
    )
    for name, wrong in findings.items():
        click.echo(f"{name}: {len(wrong)} {' '.join(wrong[:10])}")
    click.echo(f"\n{'Seconds until every screen is right':<36}{'faults':>8}{'median':>8}{'worst':>8}")
    everything = [each for times in run.recoveries.values() for each in times]
    for name, times in [*run.recoveries.items(), ("all", everything)]:
        click.echo(f"{name.replace('_', ' '):<36}{len(times):>8}{statistics.median(times):>8.2f}{max(times):>8.2f}")
    return not any(findings.values()) and max(everything) <= GOAL_SECONDS


@click.command()
@click.option("--commands", default=100_000, show_default=True, type=click.IntRange(1))
@click.option("--faults", default=100, show_default=True, type=click.IntRange(1))
@click.option("--tables", default=16, show_default=True, type=click.IntRange(1))
@click.option("--seed", default=0, show_default=True)
def main(commands, faults, tables, seed):
    """Send commands under faults on Postgres, then a tenth as many on SQLite. Exits 1 if a goal is missed."""
    met = [
        uvloop.run(report("postgres", commands, faults, tables, seed)),
        uvloop.run(report("sqlite", commands // 10, max(faults // 10, len(FAULTS["sqlite"])), tables, seed)),
    ]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
