"""How long a forecast takes for small and large fights, and what it does to another table's X-Card meanwhile."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from typing import Any

import click

from bench import machine, options, servers
from bench.campaigns import GM, Api, Campaign
from bench.database import fresh_database
from bench.report import milliseconds, report
from bench.timings import timed
from tests.support.server import HOST_KEY

FIGHTS = (
    ("fast", 1, "Wolf"),
    ("fast", 5, "5 x Bandit"),
    ("fast", 5, "5 x Hedge witch"),
    ("fast", 5, "5 x Security drone"),
    ("percentile", 1, "Thug"),
    ("percentile", 5, "5 x Cultist"),
    ("percentile", 5, "5 x Tiger"),
    ("percentile", 5, "5 x Soldier"),
    ("percentile", 30, "30 x Soldier"),
)
TAPS = 100


def found(api: Api, game: str, heroes: int, opponents: str) -> Campaign:
    made = api.post("/api/campaigns", HOST_KEY, {"name": "The Long Road", "system": game, "gm_name": "Gwen"})
    player = api.post("/api/join", "", {"invite": made["invite"], "name": "Ann"})["token"]
    campaign = Campaign(made["campaign_id"], [made["token"], player], game)
    examples = [example["name"] for example in api.get(f"/api/systems/{game}/examples").json()]
    for n in range(heroes):
        hero = api.command(campaign, 1, type="add_character", name=f"Hero {n}", example=examples[n % len(examples)])
        campaign.fighters.append(hero["character_id"])
    campaign.fighters += api.command(campaign, GM, type="add_opponents", name=opponents)["character_ids"]
    return campaign


def ask(api: Api, campaign: Campaign, wait: float, path: str = "") -> Any:
    body = {"characters": campaign.fighters, "wait": wait}
    return api.post(f"{path or campaign.api}/forecast", campaign.tokens[GM], body)


def time_fight(api: Api, game: str, heroes: int, opponents: str) -> list[str]:
    campaign, start = found(api, game, heroes, opponents), perf_counter()
    ask(api, campaign, 0.3, f"/tables/{campaign.id}")
    first = perf_counter() - start
    while not (figures := ask(api, campaign, 5))["done"]:
        pass
    seconds = (first, perf_counter() - start, timed(partial(ask, api, campaign, 0.3, f"/tables/{campaign.id}")))
    cells = [f"{milliseconds(each)} ms" for each in seconds]
    return [f"{game}: {heroes} against {opponents}", f"{figures['rounds']:.1f}", f"{figures['runs']:,}", *cells]


def time_taps(api: Api, campaign: Campaign) -> list[str]:
    times = []
    for _ in range(TAPS):
        times.append(timed(partial(api.command, campaign, 1, type="x_card")))
        api.command(campaign, GM, type="resume")
        sleep(0.005)
    return [f"{milliseconds(figure)} ms" for figure in (median(times), sorted(times)[TAPS * 95 // 100], max(times))]


@click.command(help=__doc__)
@options.postgres
@options.folder
def main(postgres: str | None, folder: Path | None) -> None:
    with TemporaryDirectory(dir=folder, prefix="storytable-bench-") as scratch:
        place = Path(scratch)
        with fresh_database(place, postgres) as database, servers.storytable(place, database) as (server, api):
            machine.wait_until_idle(server.pid)
            rows = [time_fight(api, *fight) for fight in FIGHTS]
            other, large = found(api, *FIGHTS[0]), [found(api, *FIGHTS[-1]) for _ in range(4)]
            taps = [["No forecast", *time_taps(api, other)]]
            with ThreadPoolExecutor(len(large)) as pool:
                asked = [pool.submit(ask, api, campaign, 6) for campaign in large]
                taps.append([f"{len(large)} forecasts of 60 combatants", *time_taps(api, other)])
                for each in asked:
                    each.result()
        about = machine.describe(place)
        report(["Fight", "Rounds", "Runs", "First figures", "Done", "Asked again"], rows, about)
        report(["An X-Card stored, during", "Median", "95th percentile", "Slowest"], taps, about)


if __name__ == "__main__":
    main()
