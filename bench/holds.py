"""How long the heaviest things that one table can do keep another table waiting.

One table is at the limits: 100 seats with their pages and sheets open, 2,000 characters, a fight of 50 and a map of
2,000 walls with line of sight. While it does each job, another table's socket pings without rest. The slowest pong is
an upper bound on how long the event loop was held.

On Postgres it is all done again with those sockets on a second process.
"""

import asyncio
import multiprocessing
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import click

from bench import documents, dungeon, machine, options, servers
from bench.campaigns import GM, SCREENS, SOCKETS, Api, Campaign, found, seated
from bench.features import LARGE
from bench.party import Party
from bench.report import milliseconds, progress, report
from bench.timings import PLAYER, timed

ROSTER_ROWS = 1_000
Job = tuple[str, Callable[[], object]]


def _stand_by(port: int, busy: Campaign, other: Campaign, pipe: Connection) -> None:
    """In a process of its own, so that reading a large answer does not count as the server's delay."""

    async def ping() -> None:
        async with seated(port, SOCKETS["HTML"], busy), seated(port, SOCKETS["HTML"], other) as party:
            rest, slowest = Party(), 0.0
            tokens = busy.tokens[SCREENS:]
            paths = [f"{SOCKETS['HTML'].format(busy.id)}?sheet={busy.heroes[n]}" for n in range(SCREENS, LARGE.seats)]
            await rest.join(port, paths, tokens)
            await rest.open_maps()
            pipe.send(slowest)
            while True:
                start = time.perf_counter()
                await party.catch_up()
                slowest = max(slowest, time.perf_counter() - start)
                if pipe.poll():
                    pipe.recv()
                    pipe.send(slowest)
                    slowest = 0
                await asyncio.sleep(0.002)

    machine.run(ping())


@contextmanager
def _bystander(port: int, busy: Campaign, other: Campaign) -> Iterator[Callable[[], float]]:
    """Gives the slowest pong since it was last asked."""
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("spawn").Process(target=_stand_by, args=(port, busy, other, theirs))
    process.start()
    theirs.close()

    def slowest() -> float:
        ours.send(None)
        return float(ours.recv())

    try:
        ours.recv()
        yield slowest
    finally:
        process.kill()
        process.join()


def _jobs(api: Api, port: int, campaign: Campaign) -> Iterator[Job]:
    """They leave the table as large as it was."""
    gm, hero, scene, page = campaign.tokens[GM], campaign.heroes[PLAYER], campaign.scene, f"/tables/{campaign.id}"
    view = api.get(campaign.api, gm).json()
    seat, foe = view["seats"][2]["id"], campaign.fighters[-1]
    rule = view["house_rules"][0]
    answer: dict[str, Any] = {}

    def do(kind: str, by: int = GM, /, **fields: object) -> Callable[[], object]:
        return lambda: answer.update(api.command(campaign, by, type=kind, **fields))

    def get(path: str, token: str = gm) -> Callable[[], object]:
        return partial(api.get, path, token)

    async def connect(socket: str) -> None:
        party = Party()
        await party.join(port, [SOCKETS[socket].format(campaign.id)], [gm])
        await party.open_maps()
        party.close()

    yield "Nothing", partial(time.sleep, 0.3)
    yield "The GM's page", get(page)
    yield "A player's page", get(page, campaign.tokens[PLAYER])
    yield "The GM's view as JSON", get(campaign.api)
    for socket in SOCKETS:
        yield f"The GM connects and opens the map, {socket}", lambda socket=socket: machine.run(connect(socket))
    yield "The GM's form to ask for a roll", get(f"{page}/forms/ask")
    yield "Search the characters", get(f"{page}/roster?words=bandit")
    yield "The OpenAPI document", get("/openapi.json")
    yield "Export the campaign", get(f"{campaign.api}/export")
    for x in (1_550, 350):
        step = {"character": hero, "x": x, "y": 3_650}
        yield "Move a hero on the map", do("move_tokens", scene=scene, moves=[step], free=True)
    yield "Lend an opponent to a player", do("lend_character", character=foe, seat=seat)
    yield "Undo that", do("undo")
    yield "Delete a hero", do("delete_character", character=hero)
    yield "Undo that deletion", do("undo")
    for name in ("Robin", f"Player {PLAYER}"):
        yield "Rename a seat", do("rename_seat", PLAYER, name=name)
    for is_gm in (True, False):
        yield "Make or unmake a co-GM", do("set_gm", seat=seat, gm=is_gm)
    for option in reversed(rule["options"]):
        yield "Change a house rule", do("set_house_rule", rule=rule["id"], option=option)
    yield "Give every hero a new skill", do("set_campaign_stat", name="Sailing", granted=True)
    yield "Undo that skill", do("undo")
    yield "Add 50 opponents to the fight", do("add_opponents", name="50 x Rat", join=True)
    yield "Undo those", do("undo")
    yield "End the fight", do("end_encounter")
    yield "An hour passes", do("pass_time", seconds=3_600)
    yield "All 99 heroes rest", do("rest", characters=list(campaign.heroes.values()), hours=8)
    yield "Start a fight of 200", do("start_encounter", characters=[c["id"] for c in view["characters"][:200]])
    api.read_turn(campaign)
    yield "Next turn in it", do("next_turn", ending=campaign.active)
    yield "End that fight", do("end_encounter")
    yield "Start a fight of 50", do("start_encounter", characters=campaign.fighters)
    for shown in (None, scene):
        yield "Take down or show the map", do("show_scene", scene=shown)
    roster = documents.roster(ROSTER_ROWS)
    yield f"Preview a roster of {ROSTER_ROWS:,}", partial(api.upload, f"{campaign.api}/roster/preview", gm, roster)
    yield "Import it", partial(api.upload, f"{campaign.api}/roster", gm, roster)
    yield "Undo that import", do("undo")
    yield "Add a page of 190,000 characters", do("add_page", title="Lore", text=documents.prose(190_000))
    yield "Open it", get(f"{campaign.api}/pages/{answer['page_id']}")
    yield "Roll 1,000 dice", do("roll", expression="1000d6")


def measure(folder: Path, api: Api, server: servers.Running, apart: bool, runs: int) -> dict[str, list[str]]:
    busy, other = found(api, "fast", LARGE._replace(tokens=1)), found(api, "percentile")
    busy.scene = api.upload(f"{busy.api}/scenes", busy.tokens[GM], dungeon.universal_vtt())["id"]
    dungeon.populate(api, busy)
    times, waits = defaultdict[str, list[float]](list), defaultdict[str, list[float]](list)
    with _watched(folder, server, apart) as port, _bystander(port, busy, other) as slowest:
        # Until the templates are compiled, and everyone is shown as here.
        time.sleep(6)
        for _ in range(runs):
            for name, job in _jobs(api, server.port, busy):
                slowest()
                times[name].append(timed(job))
                # For what is still being passed on to screens.
                time.sleep(0.6 if apart else 0.1)
                waits[name].append(slowest())
    return {job: [*map(milliseconds, (median(times[job]), median(waits[job]), max(waits[job])))] for job in times}


@contextmanager
def _watched(folder: Path, server: servers.Running, apart: bool) -> Iterator[int]:
    if apart:
        with servers.storytable(folder, server.database) as (second, _):
            yield second.port
    else:
        yield server.port


@click.command(help=__doc__, context_settings={"show_default": True})
@options.postgres
@options.folder
@click.option("--runs", type=click.IntRange(1, 20), default=3, help="Of each job.")
def main(postgres: str | None, folder: Path | None, runs: int) -> None:
    head, columns = ["Job"], []
    cases = [(name, url, False) for name, url in options.databases(postgres)]
    for name, url, apart in cases + [("Another process", postgres, True)] * bool(postgres):
        progress(name)
        with TemporaryDirectory(dir=folder) as scratch, servers.fresh(folder, url, max_characters=3_000) as running:
            columns.append(measure(Path(scratch), running[1], running[0], apart, runs))
        head += [f"{name}: takes, ms", "Wait, median", "Worst"]
    report(head, [[job, *(cell for column in columns for cell in column[job])] for job in columns[0]], [])


if __name__ == "__main__":
    main()
