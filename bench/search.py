"""How long the one search takes, at a small table and at one that is at its limits.

A request is timed until its answer is read. A key is timed in Chromium, until the results for it are on the page.
"""

from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

import click
from playwright.sync_api import Browser, sync_playwright

from bench import options, servers
from bench.campaigns import GM, Api, Campaign, found
from bench.loot import treasure
from bench.report import milliseconds, report
from bench.timings import PLAYER, typical
from tests.support.chromium import launch


class Size(NamedTuple):
    characters: int
    pages: int
    scenes: int
    containers: int
    things: int
    """In each container."""


SIZES = {"Small": Size(20, 10, 3, 3, 8), "Large": Size(1_950, 1_000, 199, 100, 190)}
WORDS = ("ash", "Éowyn", "grey", "wolf", "tower", "of", "the", "drowned", "bell", "城", "raven", "crypt", "old", "king")
SEARCHES = ("", "o", "grey wo", "nothing")
TIME_KEYS = """async (words) => {
  const [box, results] = ["search-words", "search-results"].map((id) => document.getElementById(id));
  const times = [];
  for (let length = 1; length <= words.length; length++) {
    const start = performance.now();
    box.value = words.slice(0, length);
    box.dispatchEvent(new Event("input", { bubbles: true }));
    while (results.ariaBusy === "true") await new Promise((resolve) => setTimeout(resolve));
    results.getBoundingClientRect();
    times.push((performance.now() - start) / 1000);
  }
  return times;
}"""


def furnished(api: Api, size: Size, chance: Random) -> Campaign:
    campaign = found(api, "fast")
    send = partial(api.command, campaign, GM)

    def name() -> str:
        return " ".join(chance.sample(WORDS, 3))

    for _ in range(size.characters // 10):
        send(type="add_opponents", name=f"10 x {name()}")
    for _ in range(size.pages):
        send(type="add_page", title=name())
    for _ in range(size.scenes):
        send(type="add_scene", name=name())
    for _ in range(size.containers):
        send(type="add_container", name=name(), text=treasure(size.things, chance))
    return campaign


def measure(api: Api, browser: Browser, url: str, campaign: Campaign, repeats: int) -> dict[str, float]:
    timings = {}
    for who, seat, searches in (("GM", GM, SEARCHES), ("player", PLAYER, SEARCHES[1:2])):
        for words in searches:
            request = partial(api.get, f"{campaign.api}/find?q={words}", campaign.tokens[seat])
            timings[f"GET “{words}”, {who}"] = typical(request, repeats)
    page = browser.new_context().new_page()
    page.context.add_cookies([{"name": f"storytable_seat_{campaign.id}", "value": campaign.tokens[GM], "url": url}])
    page.goto(f"{url}/tables/{campaign.id}")
    page.click("#find")
    page.wait_for_selector("#search-results[aria-busy=false]")
    keys = [seconds for words in ("drowned", "ruler", "ravenbell") for seconds in page.evaluate(TIME_KEYS, words)]
    page.context.close()
    return timings | {"A key on the GM's page, median": median(keys), "The same, slowest": max(keys)}


@click.command(help=__doc__, context_settings={"show_default": True})
@options.postgres
@options.folder
@click.option("--repeats", type=click.IntRange(1), default=7, help="Each request's figure is the median of this many.")
@click.option("--seed", default=1, help="For the names.")
def main(postgres: str | None, folder: Path | None, repeats: int, seed: int) -> None:
    with servers.fresh(folder, postgres) as (server, api), sync_playwright() as playwright:
        browser = launch(playwright)
        campaigns = [furnished(api, size, Random(seed)) for size in SIZES.values()]
        url = f"http://127.0.0.1:{server.port}"
        small, large = (measure(api, browser, url, campaign, repeats) for campaign in campaigns)
    rows = [[row, f"{milliseconds(small[row])} ms", f"{milliseconds(large[row])} ms"] for row in small]
    notes = [
        f"{name}: {s.characters} characters, {s.pages} pages, {s.scenes} scenes, {s.containers * s.things} items."
        for name, s in SIZES.items()
    ]
    report(["Search", *SIZES], rows, notes)


if __name__ == "__main__":
    main()
