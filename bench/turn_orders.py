"""How long a fight's commands take in each turn order of a defined game, in a small fight and in the largest.

Each figure is a request through the API, while the GM and five players have the table's page open.
"""

import asyncio
from collections.abc import Callable
from functools import partial
from itertools import count, cycle
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import click

from bench import machine, options, servers
from bench.campaigns import GM, SCREENS, SOCKETS, Api, Campaign, seated
from bench.database import fresh_database
from bench.report import milliseconds, report
from bench.timings import typical
from tests.custom.games import LANTERNS
from tests.support.server import HOST_KEY

SIZES = (8, 200)


def found(api: Api, fighters: int) -> Campaign:
    made = api.post("/api/campaigns", HOST_KEY, {"name": "The Long Road", "system": "custom", "gm_name": "Gwen"})
    campaign = Campaign(made["campaign_id"], [made["token"]], "custom")
    api.command(campaign, GM, type="load_game", text=LANTERNS)
    for seat in range(1, SCREENS):
        campaign.tokens.append(api.post("/api/join", "", {"invite": made["invite"], "name": f"Player {seat}"})["token"])
        campaign.fighters.append(api.command(campaign, seat, type="add_character", name=f"Hero {seat}")["character_id"])
    while missing := min(fighters - len(campaign.fighters), 50):
        campaign.fighters += api.command(campaign, GM, type="add_opponents", name=f"{missing} x Wolf")["character_ids"]
    api.command(campaign, GM, type="start_encounter", characters=campaign.fighters)
    return campaign


def time_orders(api: Api, campaign: Campaign, repeats: int) -> dict[str, float]:
    send, chance, timings = partial(api.command, campaign, GM), Random(0), {}

    def order(**values: Any) -> None:
        send(type="edit_game", part="turns", values=values)

    def time(name: str, work: Callable[[], object]) -> None:
        timings[name] = typical(work, repeats)

    def end_turn() -> None:
        send(type="next_turn", ending=api.get(campaign.api, campaign.tokens[GM]).json()["encounter"]["active"])

    order(order="typed")
    numbers = count()
    typed = partial(send, type="set_initiative")
    time("Type an initiative", lambda: typed(character=chance.choice(campaign.fighters), initiative=next(numbers)))
    for name in ("typed", "rolled", "sides", "picked"):
        order(order=name)
        time(f"Read the table and end a turn, {name}", end_turn)
    orders = cycle(("rolled", "sides"))
    time("Change the order in mid-fight", lambda: order(order=next(orders)))
    order(order="none")
    time("Count a round, with no turns", partial(send, type="next_round"))
    return timings


async def watched(port: int, api: Api, campaign: Campaign, repeats: int) -> dict[str, float]:
    async with seated(port, SOCKETS["HTML"], campaign):
        return await asyncio.to_thread(time_orders, api, campaign, repeats)


@click.command(help=__doc__, context_settings={"show_default": True})
@options.postgres
@options.folder
@click.option("--repeats", type=click.IntRange(1, 15), default=7, help="Each figure is the median of this many.")
def main(postgres: str | None, folder: Path | None, repeats: int) -> None:
    with TemporaryDirectory(dir=folder, prefix="storytable-bench-") as scratch:
        place = Path(scratch)
        with fresh_database(place, postgres) as database, servers.storytable(place, database) as (server, api):
            columns = [asyncio.run(watched(server.port, api, found(api, size), repeats)) for size in SIZES]
        rows = [[name, *(f"{milliseconds(column[name])} ms" for column in columns)] for name in columns[0]]
        report(["Action", *(f"{size} combatants" for size in SIZES)], rows, machine.describe(place))


if __name__ == "__main__":
    main()
