"""Takes the manual's pictures from an evening at the demo table, in Chromium: `uv run python -m bench.screenshot`."""

import re
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Browser, expect, sync_playwright

from tests.browser.people import Person
from tests.support.chromium import launch
from tests.support.server import Server

DOCS = Path(__file__).parents[1] / "docs"
GAP = 20
# Time for the map's tiles to arrive, which nothing on the page reports.
SETTLE_MS = 3000


def sit_down(browser: Browser, server: Server) -> tuple[Person, Person]:
    """The GM, and a player whose turn it is."""
    seat, invite = re.findall(r"(?:Run|Play) it: +(\S+)", server.output)[:2]
    gm = Person(browser, "Greta", viewport={"width": 1440, "height": 844})
    gm.page.goto(seat)
    gm.page.get_by_role("button", name="Continue as").click()
    player = Person(browser, "Ann", phone=True, color_scheme="dark").join(invite)
    for person in (gm, player):
        person.button("Got it").click()
    player.button(f"Play {gm.acting.text_content()}").click()
    player.say("Nobody pays a toll to cross their own bridge.")
    player.go("Fight")
    player.field("Tick Bandit 1").check()
    player.page.locator("#tracker .attack .primary").click()
    expect(player.page.locator(".glimpse")).to_contain_text("Bandit 1")
    return gm, player


def look(person: Person, tab: str) -> Image.Image:
    person.go(tab)
    person.page.mouse.move(0, 0)
    person.page.wait_for_timeout(SETTLE_MS)
    return Image.open(BytesIO(person.page.screenshot()))


def save(name: str, *screens: Image.Image) -> None:
    picture = Image.new("RGB", (sum(screen.width + GAP for screen in screens) - GAP, screens[0].height), "white")
    left = 0
    for screen in screens:
        picture.paste(screen, (left, 0))
        left += screen.width + GAP
    if name.endswith(".png"):
        picture = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=500)
    picture.save(DOCS / name, optimize=True, quality=75)


def main() -> None:
    expect.set_options(timeout=30_000)
    with TemporaryDirectory() as folder, Server(Path(folder), demo=True) as server, sync_playwright() as playwright:
        gm, player = sit_down(launch(playwright), server)
        fight, story, sheet, board = (look(player, tab) for tab in ("Fight", "Story", "Sheets", "Map"))
        save("phone.webp", story, sheet, fight, board)
        gm.field("Tick Bandit 2").check()
        save("table.png", look(gm, "Map"), look(player, "Sheets"))
        gm.field("Tick Bandit 2").uncheck()
        gm.open("Black knight")
        gm.go("Journal")
        gm.page.locator("#outline").get_by_role("button", name="In the chapel", exact=True).click()
        save("panels.webp", look(gm, "Fight"))
        gm.page.locator("#tab-map").click()
        gm.open(gm.acting.text_content() or "")
        save("fight.webp", look(gm, "Fight"))


if __name__ == "__main__":
    main()
