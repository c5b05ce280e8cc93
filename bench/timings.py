"""Each feature of one running table, timed through each interface that has it."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from statistics import median
from time import perf_counter

from bench import actions
from bench.campaigns import GM, SOCKETS, Api, Campaign, seated
from bench.party import Action, Party, patience

PLAYER = 1
VIEWERS = {"GM": GM, "player": PLAYER}
Timings = dict[tuple[str, str], float]
"""Seconds by feature and interface."""


def timed(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def typical(work: Callable[[], object], repeats: int) -> float:
    """The first go only warms the caches, here and in the other timings."""
    work()
    return median(timed(work) for _ in range(repeats))


def time_reads(api: Api, campaign: Campaign, repeats: int) -> Timings:
    page, log, hero = f"/tables/{campaign.id}", f"{campaign.api}/log", campaign.heroes[PLAYER]
    older = _late_cursor(api, campaign)
    reads = [
        *((f"Table page, {who}", "HTML", page, seat) for who, seat in VIEWERS.items()),
        *((f"View, {who}", "JSON", campaign.api, seat) for who, seat in VIEWERS.items()),
        ("Sheet", "JSON", f"{campaign.api}/characters/{hero}", PLAYER),
        ("Log, newest 50", "JSON", log, PLAYER),
        ("Log, newest 500", "JSON", f"{log}?limit=500", PLAYER),
        ("Log, 50 of the oldest", "JSON", f"{log}?before={older}", PLAYER),
        ("Log, 50 of the oldest", "HTML", f"{page}/log?before={older}", PLAYER),
        ("Fast RPG odds", "JSON", "/api/systems/fast/odds?modifier=2", PLAYER),
        ("Percentile odds", "JSON", "/api/systems/percentile/odds?stat=65&edge=advantage", PLAYER),
    ]
    return {
        (feature, f"GET {form}"): typical(partial(api.get, path, campaign.tokens[seat]), repeats)
        for feature, form, path, seat in reads
    }


def _late_cursor(api: Api, campaign: Campaign) -> str:
    """The entry that has just one page before it."""
    ids, before = [], ""
    while before is not None:
        page = api.get(f"{campaign.api}/log?limit=500&before={before}", campaign.tokens[PLAYER]).json()
        ids += [entry["id"] for entry in page["entries"]]
        before = page["next"]
    return str(ids[-51:][0])


async def time_connecting(port: int, campaign: Campaign, repeats: int) -> Timings:
    timings: Timings = {}
    for socket, path in SOCKETS.items():
        for who, seat in VIEWERS.items():
            times = []
            for _ in range(repeats + 1):
                with closing(Party()) as party:
                    start = perf_counter()
                    async with patience():
                        await party.join(port, [path.format(campaign.id)], [campaign.tokens[seat]])
                    times.append(perf_counter() - start)
            timings[f"Connect, {who}", f"{socket} socket"] = median(times[1:])
        with closing(Party()) as party:
            async with patience():
                await party.join(port, [path.format(campaign.id)], [campaign.tokens[PLAYER]])
                times = []
                for _ in range(repeats + 1):
                    start = perf_counter()
                    await party.open_sheets([campaign.heroes[PLAYER]])
                    times.append(perf_counter() - start)
            timings["Sheet", f"{socket} socket"] = median(times[1:])
    return timings


async def time_commands(api: Api, port: int, campaign: Campaign, repeats: int) -> Timings:
    timings: Timings = {}
    for name in COMMANDS:
        times = []
        for _ in range(repeats + 1):
            with _staged(api, campaign, name) as tx:
                times.append(timed(partial(api.command, campaign, tx.seat, **tx.command)))
        timings[name, "POST"] = median(times[1:])
    for socket, path in SOCKETS.items():
        async with seated(port, path, campaign) as party:
            for name in COMMANDS:
                times = []
                for _ in range(repeats + 1):
                    with _staged(api, campaign, name) as tx:
                        async with patience():
                            await party.catch_up()
                            times.append(await party.perform(tx))
                timings[name, f"{socket} socket"] = median(times[1:])
    return timings


def _add_character(campaign: Campaign, seat: int) -> Action:
    name = f"Newcomer {secrets.token_hex(4)}"
    return actions.action(seat, name, type="add_character", name=name)


def _start_encounter(campaign: Campaign, seat: int) -> Action:
    return actions.action(GM, "Round 1", type="start_encounter", characters=campaign.fighters)


def _x_card(campaign: Campaign, seat: int) -> Action:
    return actions.action(seat, "pause", type="x_card")


COMMANDS: dict[str, actions.Move] = {
    "Add a character": _add_character,
    "Edit a sheet": actions.edit,
    "Change hit points": actions.hit_points,
    "Attack": actions.attack,
    "Drop a token": actions.drop,
    "Next turn": actions.next_turn,
    "Start a fight": _start_encounter,
    "Roll 1,000 dice": partial(actions.roll, dice="1000d6"),
    "X-Card": _x_card,
}


@contextmanager
def _staged(api: Api, campaign: Campaign, name: str) -> Iterator[Action]:
    """Makes the command possible, and afterwards leaves the table playable and the same size."""
    tx = COMMANDS[name](campaign, PLAYER)
    if tx.command["type"] == "start_encounter":
        api.command(campaign, GM, type="end_encounter")
    yield tx
    match tx.command["type"]:
        case "add_character":
            # A repeat gets the first answer.
            added = api.command(campaign, tx.seat, **tx.command)["character_id"]
            api.command(campaign, GM, type="delete_character", character=added)
        case "next_turn" | "start_encounter":
            api.read_turn(campaign)
        case "x_card":
            api.command(campaign, GM, type="resume")
