"""How soon a player's table is usable on a slow phone, with nothing cached.

Chromium is held to 1.6 Mbit/s, 150 ms of latency and a quarter of its CPU. Usable means that every script has run and
the socket says "Connected". The table has a fight of eight and a full page of log, and no map is open.
"""

from pathlib import Path
from statistics import median

import click
from playwright.sync_api import Browser, sync_playwright

from bench import machine, options, servers
from bench.campaigns import GM, Campaign, found
from bench.drive import fill_log
from bench.report import milliseconds, report
from tests.support.chromium import launch

LINE = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
# By the page's own clock, which starts with the navigation.
WATCH = """window.usable = new Promise((resolve) => addEventListener("DOMContentLoaded", function check() {
    if (document.body.dataset.connection === "live") resolve(performance.now());
    else setTimeout(check, 5);
}))"""
PAINTED = "performance.getEntriesByName('first-contentful-paint')[0].startTime"


def visit(browser: Browser, port: int, campaign: Campaign) -> tuple[float, float]:
    base = f"http://127.0.0.1:{port}"
    with browser.new_context(viewport={"width": 390, "height": 844}, is_mobile=True, has_touch=True) as context:
        context.add_cookies([{"name": f"storytable_seat_{campaign.id}", "value": campaign.tokens[1], "url": base}])
        page = context.new_page()
        page.add_init_script(WATCH)
        tools = context.new_cdp_session(page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", LINE)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        # A new window loads Chromium's own interface, which would compete with the page for the cores.
        page.wait_for_timeout(3_000)
        page.goto(f"{base}/tables/{campaign.id}")
        usable = page.evaluate("usable")
        return page.evaluate(PAINTED) / 1000, usable / 1000


@click.command(help=__doc__, context_settings={"show_default": True})
@options.folder
@click.option("--repeats", type=click.IntRange(1), default=5, help="Each figure is the median of this many.")
def main(folder: Path | None, repeats: int) -> None:
    with servers.fresh(folder, None) as (server, api):
        campaign = found(api, "fast")
        machine.run(fill_log(server.port, campaign, 50))
        api.command(campaign, GM, type="show_scene", scene=None)
        machine.unpin()
        with sync_playwright() as playwright:
            browser = launch(playwright)
            visits = [visit(browser, server.port, campaign) for _ in range(repeats)]
    report(["First drawn, ms", "Usable, ms"], [[milliseconds(median(each)) for each in zip(*visits, strict=True)]], [])


if __name__ == "__main__":
    main()
