"""How soon a table is usable on a slow phone with nothing cached, in Chromium: `uv run python -m bench.first_visit`."""

import shutil
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click
from playwright.sync_api import expect, sync_playwright

from tests.browser.people import Person
from tests.support.server import Server

LINE = {"offline": False, "latency": 150, "downloadThroughput": 1_600_000 / 8, "uploadThroughput": 750_000 / 8}
# Usable means that every script has run and that the socket is live.
WATCH = """window.usable = new Promise((resolve) => addEventListener("DOMContentLoaded", function check() {
    if (document.body.dataset.connection === "live") resolve(performance.now());
    else setTimeout(check, 5);
}))"""
PAINTED = "performance.getEntriesByName('first-contentful-paint')[0].startTime"


def visit(player: Person, slowdown: int) -> tuple[float, float]:
    page = player.context.new_page()
    page.add_init_script(WATCH)
    tools = player.context.new_cdp_session(page)
    tools.send("Network.enable")
    tools.send("Network.clearBrowserCache")
    tools.send("Network.emulateNetworkConditions", LINE)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    page.goto(player.page.url)
    times = page.evaluate("usable"), page.evaluate(PAINTED)
    page.close()
    return times


@click.command()
@click.option("--visits", default=5, show_default=True)
@click.option("--slowdown", default=4, show_default=True, help="How many times slower the processor is made.")
def main(visits: int, slowdown: int) -> None:
    expect.set_options(timeout=30_000)
    with TemporaryDirectory() as folder, Server(Path(folder)) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        gm = Person(browser, "Greta").found(server.host_link)
        player = Person(browser, "Ann", phone=True).join(gm.invite)
        player.create("Robin Hood", ready=True)
        usable, painted = map(median, zip(*(visit(player, slowdown) for _ in range(visits)), strict=True))
    click.echo(f"Painted after {painted:.0f} ms, usable after {usable:.0f} ms (medians of {visits}).")


if __name__ == "__main__":
    main()
