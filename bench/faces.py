"""Painting 200 tokens with their faces and names in Chromium, and fetching and using the icon picker."""

from functools import partial
from pathlib import Path

import click
from playwright.sync_api import Page, sync_playwright

from bench import dungeon, machine, options, screens, servers
from bench.campaigns import GM, found
from bench.maps import upload
from bench.report import milliseconds, report
from bench.timings import typical
from tests.support.chromium import launch

TOKENS, FRAMES, REPEATS = 200, 40, 9
NAMES = ("Goblin", "Town guard", "Skeleton archer", "Xorn")
# Reading a pixel back makes the browser finish the painting.
PAINT = """async ([cell, growth, frames]) => {
  const folder = document.querySelector("script[type=module]").src;
  const [camera, { groundLayer, fogLayer, tokenLayer }, { scene, tokens }] = await Promise.all(
    ["camera", "stage", "records"].map((name) => import(new URL(`maps/${name}.js`, folder))),
  );
  const [{ x, y }] = tokens.values();
  for (const layer of [groundLayer, fogLayer]) layer.hide();
  for (let frame = 0; frame < frames; frame++) {
    camera.lookAt({ x: x + frame, y }, (cell / scene.cell) * growth ** frame);
    await new Promise(requestAnimationFrame);
    tokenLayer.getContext().getImageData(0, 0, 1, 1);
  }
}"""
VIEWS = {"Panning, 16 px cells": (16, 1), "Panning, 44 px cells": (44, 1), "Zooming from 20 to 64 px": (20, 1.03)}


def frame_seconds(page: Page, cell: float, growth: float) -> float:
    """The CPU time of the page's thread for each frame, with only the tokens shown."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent_after(frames: int) -> float:
        page.evaluate(PAINT, [cell, growth, frames])
        metrics = session.send("Performance.getMetrics")["metrics"]
        return float(next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime"))

    before = spent_after(10)
    return (spent_after(FRAMES) - before) / FRAMES


@click.command(help=__doc__)
@options.postgres
@options.folder
def main(postgres: str | None, folder: Path | None) -> None:
    with servers.fresh(folder, postgres) as (server, api), sync_playwright() as playwright:
        campaign = found(api, "fast")
        send = partial(api.command, campaign, GM)
        campaign.scene = upload(server.port, campaign, dungeon.picture(2000))
        for name in NAMES:
            foes = send(type="add_opponents", name=f"{TOKENS // len(NAMES)} x {name}")["character_ids"]
            send(type="place_tokens", scene=campaign.scene, characters=foes, x=1000, y=1000)
        send(type="show_scene", scene=campaign.scene)
        machine.unpin()
        page = screens.sit(launch(playwright), server.port, campaign, GM)
        page.wait_for_function("at.map")
        times = {f"CPU for a frame. {what}": frame_seconds(page, *view) for what, view in VIEWS.items()}
        picker = f"/tables/{campaign.id}/characters/{foes[0]}/icons"
        times["The icon picker"] = typical(partial(api.get, picker, campaign.tokens[GM]), REPEATS)
        icons = iter(("wolf-head", "bat") * REPEATS)
        times["Pick an icon, POST"] = typical(
            lambda: send(type="set_icon", character=foes[0], icon=next(icons)), REPEATS
        )
    rows = [[what, milliseconds(seconds)] for what, seconds in times.items()]
    report(["What", "ms"], rows, [f"{TOKENS} tokens in one crowd, all in view at the smaller sizes."])


if __name__ == "__main__":
    main()
