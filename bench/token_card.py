"""Opening a token's card and placing it, in Chromium, in a fight with 5 tokens on the map and with 150."""

from functools import partial
from pathlib import Path
from statistics import median

import click
from playwright.sync_api import sync_playwright

from bench import machine, options, screens, servers
from bench.campaigns import GM, found
from bench.report import milliseconds, report
from tests.support.chromium import launch

BATCHES = ((5,), (45, 50, 50))
# A redraw of the tokens is what makes the card look for its place again.
MEASURE = """async () => {
  const folder = document.querySelector("script[type=module]").src;
  const [{ clearSelection, selectAndTarget }, { tokenLayer }, { tokens }] = await Promise.all(
    ["selection", "stage", "records"].map((name) => import(new URL(`maps/${name}.js`, folder))),
  );
  const timed = (run) => {
    const start = performance.now();
    run();
    return (performance.now() - start) / 1000;
  };
  const [all, times] = [[...tokens.values()], []];
  for (let round = 0; round < 20; round++) {
    clearSelection();
    await new Promise((done) => setTimeout(done, 50));
    times.push([timed(() => selectAndTarget(all[round % all.length])), timed(() => tokenLayer.fire("draw"))]);
  }
  return times;
}"""


@click.command(help=__doc__)
@options.postgres
@options.folder
def main(postgres: str | None, folder: Path | None) -> None:
    rows, count = [], 0
    with servers.fresh(folder, postgres) as (server, api), sync_playwright() as playwright:
        campaign = found(api, "fast")
        send = partial(api.command, campaign, GM)
        campaign.scene = send(type="add_scene", name="Field", columns=30, rows=20)["scene_id"]
        send(type="show_scene", scene=campaign.scene)
        machine.unpin()
        page = screens.sit(launch(playwright), server.port, campaign, GM)
        for batches in BATCHES:
            for size in batches:
                foes = send(type="add_opponents", name=f"{size} x Wolf", join=True)["character_ids"]
                send(type="place_tokens", scene=campaign.scene, characters=foes)
                count += size
            page.wait_for_function("(count) => document.querySelectorAll('#map-tokens li').length === count", arg=count)
            page.wait_for_selector("#map-tools")
            columns = zip(*page.evaluate(MEASURE), strict=True)
            rows.append([str(count), *(milliseconds(median(column)) for column in columns)])
    report(["Tokens", "Open the card, median ms", "Place it again"], rows, ["On a GM's screen, with all in view."])


if __name__ == "__main__":
    main()
