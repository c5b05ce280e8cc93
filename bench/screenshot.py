"""Takes the README's picture from a real evening: `uv run python -m bench.screenshot`. It needs Chromium."""

import shutil
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageOps
from playwright.sync_api import expect, sync_playwright

from tests.browser.people import Person
from tests.support.server import Server

PICTURE = Path(__file__).parents[1] / "docs" / "table.png"


def play(gm: Person, phone: Person, other: Person) -> None:
    for person in (gm, phone, other):
        person.button("Got it").click()
    phone.create("Robin Hood", ready=True)
    other.create("Morgan le Fey", ready=True)
    gm.say("The bell tolls under the black water. On the far bank, torches are coming through the reeds.")
    other.say("I keep to the willows and whisper to the fog.")
    other.stat("Illusion").click()
    gm.go("Fight")
    for count, opponents in ((5, "3 x Bandit"), (6, "Black knight")):
        gm.field("Opponents to add").fill(opponents)
        gm.page.keyboard.press("Enter")
        expect(gm.page.locator("#picks :checked")).to_have_count(count)
    gm.button("Start the fight").click()
    while (acting := gm.acting.text_content() or "") != "Robin Hood":
        gm.button("Next turn").click()
        expect(gm.acting).not_to_have_text(acting)
    phone.go("Fight")
    phone.field("Tick Bandit 1").check()
    phone.page.locator("#tracker .attack .primary").click()
    gm.open("Robin Hood")
    gm.page.mouse.move(0, 0)
    expect(phone.page.locator(".glimpse")).to_contain_text("Sword")


def main() -> None:
    with TemporaryDirectory() as folder, Server(Path(folder)) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        gm = Person(browser, "GM", viewport={"width": 1360, "height": 844}).found(server.host_link)
        phone = Person(browser, "Player one", phone=True, color_scheme="dark").join(gm.invite)
        play(gm, phone, Person(browser, "Player two").join(gm.invite))
        wide, narrow = (ImageOps.expand(Image.open(BytesIO(p.page.screenshot())), 1, "#94876f") for p in (gm, phone))
    picture = Image.new("RGBA", (wide.width + 24 + narrow.width, wide.height))
    picture.paste(wide)
    picture.paste(narrow, (wide.width + 24, 0))
    picture.save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
