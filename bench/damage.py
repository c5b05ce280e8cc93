"""How long a defined game's roll form and its offers of damage take, with few offers waiting and with the most."""

import random
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from app.features.rolls.model import MAX_OFFERS
from bench import machine, options, servers
from bench.any_game import found, game_of
from bench.campaigns import GM, Api
from bench.database import fresh_database
from bench.report import milliseconds, report
from bench.timings import PLAYER, typical

REPEATS = 9


def timings(api: Api, sections: int, waiting: int) -> dict[str, float]:
    campaign = found(api, "custom")
    send, get = partial(api.command, campaign, GM), partial(api.get, token=campaign.tokens[GM])
    hero, page = campaign.heroes[PLAYER], f"/tables/{campaign.id}"
    send(type="load_game", text=game_of(sections, random.Random(1)))
    strike = partial(send, type="custom_roll", character=hero, roll="roll_0x3", targets=[hero])
    for _offer in range(waiting):
        strike()
    times = {
        "Roll and offer damage, POST": typical(strike, REPEATS),
        "A button's form": typical(partial(get, f"{page}/forms/roll?character={hero}&about=roll_0x3"), REPEATS),
        "The table page": typical(partial(get, page), REPEATS),
    }
    offers = (roll["targets"][0]["offer"] for roll in get(campaign.api).json()["damage_offers"])
    return times | {"Deal damage, POST": typical(lambda: send(type="deal_damage", offers=[next(offers)]), REPEATS)}


@click.command(help=__doc__)
@options.postgres
@options.folder
def main(postgres: str | None, folder: Path | None) -> None:
    with (
        TemporaryDirectory(dir=folder, prefix="storytable-bench-") as scratch,
        fresh_database(Path(scratch), postgres) as database,
        servers.storytable(Path(scratch), database) as (_server, api),
    ):
        small, large = timings(api, 1, 1), timings(api, 10, MAX_OFFERS)
        notes = machine.describe(Path(scratch))
    rows = [[what, *(f"{milliseconds(times[what])} ms" for times in (small, large))] for what in small]
    report(["Feature", "20 fields, 10 offers", f"200 fields, {MAX_OFFERS} offers"], rows, notes)


if __name__ == "__main__":
    main()
