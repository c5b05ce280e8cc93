"""An 8,000 px map with 200 tokens and 2,000 walls, in Chromium: `uv run python -m bench.maps`.

A player drags their token from room to room, then the GM drags it and paints fog, while another player's screen is
timed. Before that the map is imported, while another table chats as fast as it can. The picture that a step
uncovers is timed by `bench.steps`.
"""

from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from time import perf_counter, time

import click
import httpx
from playwright.sync_api import Browser, Page, sync_playwright

from bench import dungeon, machine, options, screens, servers
from bench.campaigns import GM, Api, Campaign, Size, found
from bench.dungeon import SQUARE, START
from bench.report import milliseconds, report
from bench.wire import Failure
from tests.support.chromium import launch
from tests.support.clients import bearer

Times = dict[str, list[float]]
TOKENS, STEPS, STRIDE = 200, 20, 3 * SQUARE
GOALS = {"a frame": 16, "Drop to outline": 150}

WATCH = """async () => {
  const folder = document.querySelector("script[type=module]").src;
  window.camera = await import(new URL("maps/camera.js", folder));
  document.addEventListener("pointerup", () => (at.drop = now()), true);
}"""
ON_SCREEN = """({ x, y }) => {
  const { left, top } = document.getElementById("map-surface").getBoundingClientRect();
  return [left + (x - camera.view.x) * camera.zoom, top + (y - camera.view.y) * camera.zoom];
}"""
QUIET = "at.map && now() > Math.max(at.map, at.picture ?? 0) + 1"


def upload(port: int, campaign: Campaign, data: bytes) -> str:
    url, headers = f"http://127.0.0.1:{port}{campaign.api}/scenes", bearer(campaign.tokens[GM])
    response = httpx.post(url, files={"file": ("Dungeon", data)}, headers=headers, timeout=300, trust_env=False)
    if not response.is_success:
        raise Failure(f"The map was refused: {response.text}")
    return str(response.json()["id"])


def timed(times: list[float], work: Callable[[], object]) -> None:
    start = perf_counter()
    work()
    times.append(perf_counter() - start)


def imports(api: Api, port: int, campaign: Campaign, times: Times, runs: int) -> None:
    small, large, other = dungeon.picture(2000), dungeon.universal_vtt(), found(api, "percentile")

    def import_large() -> None:
        campaign.scene = upload(port, campaign, large)

    def chat() -> None:
        api.command(other, 1, type="say", text="Meanwhile")

    with ThreadPoolExecutor(1) as thread:
        for _ in range(runs):
            timed(times[f"Import, 2,000 px, {len(small) / 1e6:.1f} MB"], lambda: upload(port, campaign, small))
            for _ in range(100):
                timed(times["Another table's chat, with no import"], chat)
            importing = thread.submit(timed, times[f"Import, 8,000 px, {len(large) / 1e6:.1f} MB"], import_large)
            while not importing.done():
                timed(times["Another table's chat, during that import"], chat)
            importing.result()


def sit(browser: Browser, port: int, campaign: Campaign, seat: int) -> Page:
    page = screens.sit(browser, port, campaign, seat)
    page.evaluate(WATCH)
    return page


def settled(page: Page) -> dict[str, float]:
    """When things were painted, once no more of the picture is coming."""
    deadline = perf_counter() + 20
    while not page.evaluate(QUIET):
        if perf_counter() > deadline:
            raise Failure("A screen got no new outline, or its picture kept changing.")
        page.wait_for_timeout(250)
    return dict(page.evaluate("at"))


def drag(page: Page, start: dict[str, float], frames: list[float]) -> None:
    """One move of the pointer for each frame, and the CPU time of the script that ran for both."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def script() -> float:
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        metrics = session.send("Performance.getMetrics")["metrics"]
        return float(next(metric["value"] for metric in metrics if metric["name"] == "ScriptDuration"))

    (left, y), (right, _) = (page.evaluate(ON_SCREEN, start | {"x": start["x"] + by}) for by in (0, STRIDE))
    page.mouse.move(left, y)
    page.mouse.down()
    before = script()
    for step in range(1, STEPS + 1):
        page.mouse.move(left + (right - left) * step / STEPS, y)
        frames.append((after := script()) - before)
        before = after
    session.detach()


def play(browser: Browser, api: Api, port: int, campaign: Campaign, times: Times, drops: int) -> None:
    mover, watcher = (sit(browser, port, campaign, seat) for seat in (1, 2))
    page, who = mover, "a player, 2 pages"
    for number in range(drops):
        if number == drops // 2:
            # With the whole map and all its tokens in view, and no graphics card, it slows the other pages too.
            page, who = sit(browser, port, campaign, GM), "the GM, 3 pages"
        start = START | {"x": START["x"] + number * STRIDE}
        # At this zoom the picture is at its full size, and the most of it is in view.
        for each in (mover, watcher):
            each.evaluate("(point) => camera.lookAt(point, 0.62)", start)
        watcher.wait_for_timeout(1000)
        drag(page, start, times[f"Script a frame, dragging as {who}"])
        watcher.evaluate("at = {}")
        page.mouse.up()
        at, dropped = settled(watcher), page.evaluate("at.drop")
        times[f"Drop until a player's page has its frame: {who}"].append(at["frame"] - dropped)
        times[f"Drop to outline and tokens on a player's screen: {who}"].append(at["map"] - dropped)
    watcher.evaluate("camera.fit()")
    for number in range(drops):
        stroke = [n for step in range(60) for n in (500 + step * 40, 500 + number * 110 + step % 7 * 9)]
        watcher.wait_for_timeout(500)
        watcher.evaluate("at = {}")
        sent, brush = time(), {"paint": "reveal", "shape": "brush", "points": stroke, "radius": 80}
        api.command(campaign, GM, type="paint_fog", scene=campaign.scene, **brush)
        at = settled(watcher)
        times["Fog stroke to outline on a player's screen"].append(at["map"] - sent)
        if "picture" in at:
            times["Fog stroke to picture on a player's screen"].append(at["picture"] - sent)


@click.command(help=__doc__, context_settings={"show_default": True})
@options.postgres
@options.folder
@click.option("--drops", type=click.IntRange(2, 24), default=20, help="And as many strokes of fog.")
@click.option("--runs", type=click.IntRange(1, 20), default=3, help="Of each import.")
def main(postgres: str | None, folder: Path | None, drops: int, runs: int) -> None:
    times: Times = defaultdict(list)
    with servers.fresh(folder, postgres) as (server, api):
        campaign = found(api, "fast", Size(seats=6, characters=TOKENS, fighters=2, tokens=2))
        imports(api, server.port, campaign, times, runs)
        api.command(campaign, GM, type="end_encounter")
        dungeon.populate(api, campaign)
        machine.unpin()
        with sync_playwright() as playwright:
            browser = launch(playwright)
            play(browser, api, server.port, campaign, times, drops)
    rows = []
    for what, each in times.items():
        goal = next((f"{ms:,}" for words, ms in GOALS.items() if words in what), "–")
        rows.append([what, f"{len(each):,}", milliseconds(median(each)), milliseconds(max(each)), goal])
    note = f"{'Postgres' if postgres else 'SQLite'}. The server and its imports have one core; the pages share all."
    report(["What", "Times", "Median ms", "Slowest ms", "Goal ms"], rows, [note])


if __name__ == "__main__":
    main()
