"""What a step through unexplored ground costs, alone or beside another version: `--against PATH/bin/storytable`.

A player moves the party's one token a cell at a time, with line of sight and no darkness, while players' pages watch
in Chromium at 1440 x 900. They show 60 px a cell, and jump to the token when it nears their edge. Both versions get
the same maps, walks and views.

\b
cost  Bytes to one player, socket and HTTP with headers, and the server's CPU.
line  From a drop to the finished picture, on a line of 10 Mbit/s and 60 ms that all the pages share.
long  The end of a long walk against its start, and a step on known ground.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from statistics import mean, median

import click
from playwright.sync_api import Browser, sync_playwright

from bench import machine, options, servers, terrain, walks
from bench.campaigns import Api
from bench.expedition import PLAYERS, Cost, Expedition, Viewing
from bench.report import milliseconds, progress, report
from bench.terrain import Terrain
from bench.walks import Step
from bench.wire import Failure
from tests.support.chromium import launch

BITS_A_SECOND, ROUND_TRIP = 10e6, 0.06
# Each part's kinds of map, sizes and device scales, unless options name others.
PARTS = {
    "cost": (tuple(terrain.KINDS), (4000, 8000), (1, 2)),
    "line": (tuple(terrain.KINDS), (4000,), (1,)),
    "long": (("caves",), (8000,), (1,)),
}
Rows = list[list[str]]


@dataclass
class Case:
    browser: Browser
    versions: dict[str, tuple[servers.Running, Api]]
    ground: Terrain
    walk: list[Step]
    viewing: Viewing

    @property
    def name(self) -> str:
        return f"{self.ground.name}, {self.viewing.scale}x"

    def expeditions(self) -> Iterator[tuple[str, Expedition]]:
        """Each imports the map anew, so that nothing in a cache comes from an earlier walk."""
        for version, (server, api) in self.versions.items():
            progress(f"{self.name}: {version.lower()} version")
            yield version, Expedition(server, api, self.ground, self.walk[0].cell)


def kilobytes(count: float) -> str:
    return f"{count / 1000:,.{2 if count < 10_000 else 1}f}"


def cost(case: Case) -> Rows:
    steps, sent, cpu, panels = case.walk[1:], [], [], set()
    for _, party in case.expeditions():
        with party.watched(case.browser, case.viewing):
            before = party.used()
            for step in steps:
                party.step(step.cell)
            for figures, after, was in zip((cpu, sent), party.used(), before, strict=True):
                figures.append((after - was) / len(steps))
            panels.add(tuple(party.panel))
    if len(panels) > 1:
        progress(f"The versions' maps differ in size on the page, and so in what they show: {panels}")
    row = [case.name, f"{sum(step.explores for step in steps)} of {len(steps)}"]
    for figures, written in ((sent, kilobytes), (cpu, milliseconds)):
        ours, *other = figures
        row += [written(ours), *([written(other[0]), f"{ours / other[0]:.3f}"] if other else ["–", "–"])]
    return [row]


def line(case: Case) -> Rows:
    """Half of the walk waits for each picture, and half goes at a step a second."""
    rows, half = [], (len(case.walk) + 1) // 2
    for version, party in case.expeditions():
        with party.watched(case.browser, case.viewing) as uplink:
            uplink.hold(BITS_A_SECOND, ROUND_TRIP)
            every = [(step, party.step(step.cell)) for step in case.walk[1:half]]
            costs = [each for step, each in every if step.explores] or [each for _, each in every]
            dropped = 0.0
            for step in case.walk[half:]:
                party.follow(step.cell)
                time.sleep(max(0, dropped + 1 - time.time()))
                dropped = party.drop(step.cell)
            behind = party.settle(dropped)
        arrived, painted = [each.last_byte for each in costs], [each.painted for each in costs]
        times = median(painted), max(painted), median(arrived), max(arrived), *reversed(behind)
        rows.append([case.name, version, str(len(costs)), *map(milliseconds, times)])
    return rows


def long(case: Case, count: int) -> Rows:
    """Pages are open for the first and the last `count` steps that explore, and then for as many steps back."""
    walk, rows = case.walk, []
    exploring = [number for number, step in enumerate(walk) if number and step.explores]
    if len(exploring) < 4 * count:
        raise Failure(f"{case.name}: only {len(exploring)} steps explore, and {4 * count} are needed. Lower --ends.")
    first, last = exploring[:count], exploring[-count:]
    ends = {"pages open": (first, last), "no page": (exploring[count : 2 * count], exploring[-2 * count : -count])}
    for version, party in case.expeditions():
        costs: dict[int, Cost] = {}
        with party.watched(case.browser, case.viewing):
            costs |= {number: party.step(walk[number].cell) for number in range(1, first[-1] + 1)}
        costs |= {number: party.step(walk[number].cell) for number in range(first[-1] + 1, last[0])}
        with party.watched(case.browser, case.viewing):
            costs |= {number: party.step(walk[number].cell) for number in range(last[0], last[-1] + 1)}
            back = [party.step(step.cell).sent for step in reversed(walk[last[-1] - min(count, 10) : last[-1]])]
        for (pages, numbers), (what, figure) in product(ends.items(), (("Server CPU", "cpu"), ("Answer", "answer"))):
            early, late = (mean(getattr(costs[number], figure) for number in end) for end in numbers)
            figures = milliseconds(early), milliseconds(late), f"{late / early:.2f}"
            rows.append([case.name, version, f"{what} ms, {pages}", *figures])
        early, late = (mean(costs[number].sent for number in end) for end in (first, last))
        rows.append([case.name, version, "kB to a player", kilobytes(early), kilobytes(late), f"{late / early:.2f}"])
        known = f"{kilobytes(mean(back))}, at most {kilobytes(max(back))}"
        rows.append([case.name, version, "kB to a player, on known ground", "–", known, "–"])
    early, late = (mean(walk[number].uncovers for number in end) for end in (first, last))
    what = f"Cells uncovered, steps {first[0]} to {first[-1]} and {last[0]} to {last[-1]}"
    return [*rows, [case.name, "The walk", what, f"{early:.1f}", f"{late:.1f}", f"{late / early:.2f}"]]


HEADS = {
    "cost": ["Map", "Steps that explore", "kB", "The other", "Ratio", "Server CPU ms", "The other", "Ratio"],
    "line": [
        *("Map", "Version", "Steps", "Painted, median ms", "Slowest", "Last byte, median ms", "Slowest"),
        *("After a run: painted ms", "Last byte ms"),
    ],
    "long": ["Map", "Version", "A step that explores", "First", "Last", "Ratio"],
}
NOTES = {
    "cost": "Means for a step, with what the view's jumps fetch. The goals are 0.1 for bytes and 0.2 for CPU.",
    "line": "From sending a move that explores until the slowest page has it all. Both times include waits for a core, "
    "since the pages draw in software beside the server. A run is at a step a second, and is timed from its last. "
    "The goal is 300 ms at the median, and no backlog after a run. The line has no handshakes, slow start or loss.",
    "long": "Means. The steps with no page are those next to the two ends. The goals are a ratio of 1.5, and 2 kB on "
    "known ground.",
}


@click.command(help=__doc__, context_settings={"show_default": True})
@options.postgres
@options.folder
@click.option("--against", type=click.Path(exists=True, dir_okay=False), help="Another version's `storytable`.")
@click.option("--part", "parts", type=click.Choice(list(PARTS)), multiple=True, default=list(PARTS))
@click.option(
    "--kind",
    "kinds",
    type=click.Choice([*terrain.KINDS, "none"]),
    multiple=True,
    help="Of generated map. All, but caves for `long`. With `none`, only the files of --map.",
)
@click.option(
    "--size",
    "sizes",
    type=click.IntRange(2400, 8000),
    multiple=True,
    help="In px: 4000 and 8000 for `cost`, 4000 for `line`, 8000 for `long`.",
)
@click.option("--scale", "scales", type=click.IntRange(1, 2), multiple=True, help="Of the device: 1, and 2 for `cost`.")
@click.option(
    "--map",
    "files",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    multiple=True,
    help="A Universal VTT file to add to `cost` and `line`.",
)
@click.option("--seed", default=1, type=click.IntRange(0), help="Of the maps and the walks.")
@click.option("--steps", type=click.IntRange(2, 200), default=8, help="On each map, and as many again in a run.")
@click.option("--long-steps", type=click.IntRange(20, 5000), default=700)
@click.option("--ends", type=click.IntRange(1, 100), default=30, help="Steps to average at each end of the long walk.")
@click.option("--screens", type=click.IntRange(1, PLAYERS), default=PLAYERS)
@click.option("--fitted", is_flag=True, help="Leave the pages to frame all the known ground.")
def main(
    *,
    postgres: str | None,
    folder: Path | None,
    against: str | None,
    parts: Sequence[str],
    kinds: Sequence[str],
    sizes: Sequence[int],
    scales: Sequence[int],
    files: Sequence[Path],
    seed: int,
    steps: int,
    long_steps: int,
    ends: int,
    screens: int,
    fitted: bool,
) -> None:
    lengths = {"cost": steps, "line": 2 * steps, "long": long_steps}
    measures = {"cost": cost, "line": line, "long": lambda case: long(case, ends)}
    setting = f"{'Postgres' if postgres else 'SQLite'}; seed {seed}; pages: {screens}{', fitted' * fitted}."
    with ExitStack() as stack:
        versions = {"This": stack.enter_context(servers.fresh(folder, postgres))}
        if against:
            versions["The other"] = stack.enter_context(servers.fresh(folder, postgres, program=[against]))
        machine.unpin()
        browser = launch(stack.enter_context(sync_playwright()))
        for part in parts:
            usual_kinds, usual_sizes, usual_scales = PARTS[part]
            wanted = product(kinds or usual_kinds, sizes or usual_sizes)
            grounds = [terrain.generated(kind, size, seed) for kind, size in wanted if kind != "none"]
            rows, notes = [], [NOTES[part], setting]
            for ground in [*grounds, *(terrain.from_file(file) for file in files if part != "long")]:
                walk = walks.plan(ground, lengths[part], seed)
                if len(walk) < 3:
                    notes.append(f"{ground.name} is left out, since its walls hide nothing that can be walked to.")
                    continue
                for scale in scales or usual_scales:
                    rows += measures[part](Case(browser, versions, ground, walk, Viewing(screens, scale, fitted)))
            report(HEADS[part], rows, notes)
            click.echo()


if __name__ == "__main__":
    main()
