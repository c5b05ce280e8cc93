"""Uploads on a bad line, and behind a tunnel that has limits."""

import json
import re
import secrets

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.slow_line import reopen_behind
from tests.browser.test_journal import start_page
from tests.browser.test_scenes import pick
from tests.faults.proxy import Proxy
from tests.maps.pictures.files import halves, saved
from tests.support.server import HOST_KEY

PNG = saved(halves())


class LosingAnswers(Proxy):
    """While `losing`, cuts the connection in place of each answer that says something was made."""

    losing = True

    def lets_through(self, link, data, from_server):
        if lost := self.losing and from_server and data.startswith(b"HTTP/1.1 201"):
            link.close()
        return not lost


@pytest.fixture
def line(gm):
    return reopen_behind(gm, LosingAnswers)


def try_again(gm, line):
    expect(gm.page.get_by_role("alert").filter(has_text="The line may be down")).to_be_visible()
    audit(gm)
    line.losing = False
    with gm.page.expect_response(lambda response: response.status == 201):
        gm.button("Try again").click()
    expect(gm.page.locator(".sending")).to_have_count(0)


def fetch(gm, path=""):
    return gm.page.evaluate("(path) => fetch(document.body.dataset.api + path).then((got) => got.json())", path)


def pick_a_scene(gm):
    gm.go("Scenes")
    pick(gm.page.get_by_label("Add a map or a picture"), "Ford.png", PNG)


def test_a_scene_and_its_new_picture_are_made_once_though_the_answer_is_lost(gm, line):
    pick_a_scene(gm)
    try_again(gm, line)
    (scene,) = fetch(gm)["scenes"]
    gm.go("Scenes")
    gm.unfold("Change or delete")
    line.losing = True
    pick(gm.page.get_by_label("Replace the picture"), "Dusk.png", PNG)
    try_again(gm, line)
    gm.page.locator("#undo-button").dispatch_event("click")
    expect(gm.page.locator("#scene-list img")).to_have_attribute("src", re.compile(scene["picture"]))


def test_so_is_a_portrait(gm, line):
    gm.create("Wren")
    pick(gm.page.locator("[data-portrait]"), "Wren.png", PNG)
    try_again(gm, line)
    expect(gm.page.locator("#sheet img.portrait")).to_be_visible()
    gm.page.locator("#undo-button").dispatch_event("click")
    expect(gm.page.locator("#sheet img.portrait")).to_have_count(0)


def test_so_is_a_pages_picture(gm, line):
    start_page(gm, "The letter", "Sealed.")
    pick(gm.page.locator("#page-picture"), "Seal.png", PNG)
    try_again(gm, line)
    expect(gm.field("Text of the page")).to_have_value(re.compile(r"^Sealed\.\s+!\[Seal\]\(picture:\w+\)\s*$"))
    gm.button("Done").click()
    expect(gm.page.get_by_role("img", name="Seal")).to_have_js_property("naturalWidth", 600)


def test_so_are_a_roster_and_a_character(gm, line):
    gm.go("Sheets")
    gm.unfold("Import a character")
    pick(gm.page.get_by_label("Roster of non-player"), "Pack.csv", b"Name\nWolf")
    gm.button("Import 1 character").click()
    try_again(gm, line)
    (wolf,) = fetch(gm)["characters"]
    line.losing = True
    pick(
        gm.page.get_by_label("Character file"),
        "Wolf.json",
        json.dumps(fetch(gm, f"/characters/{wolf['id']}/export")).encode(),
    )
    gm.button("Import the character").click()
    try_again(gm, line)
    expect(gm.page.get_by_text("has arrived")).to_be_visible()
    assert len(fetch(gm)["characters"]) == 2


def test_so_is_a_campaign(server, person):
    gm = person("Greta").found(server.host_link, name := secrets.token_hex(6))
    line = reopen_behind(gm, LosingAnswers)
    file, base = gm.page.request.get(f"{gm.page.url}/export").body(), f"http://127.0.0.1:{line.port}"
    gm.page.goto(f"{base}/host/{HOST_KEY}")
    pick(gm.field("Campaign file"), "Bell.zip", file)
    try_again(gm, line)
    gm.is_live()
    assert [each["name"] for each in gm.page.request.get(f"{base}/api/campaigns").json()["campaigns"]].count(name) == 2


def test_a_stalled_upload_offers_a_retry_where_it_can_be_seen_and_may_still_come_through(server, person):
    gm, held = person("Greta", phone=True), []
    gm.found(server.host_link)
    gm.page.clock.install()
    gm.page.route("**/api/campaigns/*/scenes", lambda route: held.append(route))
    pick_a_scene(gm)
    bar, offer = gm.page.get_by_role("progressbar", name="Sending Ford.png"), gm.page.get_by_text("has stalled")
    expect(bar).to_be_visible()
    gm.go("Story")
    gm.page.clock.fast_forward(21_000)
    expect(offer).to_be_visible()
    with gm.page.expect_event("requestfailed", lambda request: request.method == "POST"):
        gm.button("Try again").click()
    expect(bar).to_be_visible()
    gm.page.clock.fast_forward(21_000)
    expect(offer).to_be_visible()
    held[1].continue_()
    expect(gm.page.locator("#map-surface")).to_be_visible()
    expect(gm.page.locator(".sending")).to_have_count(0)


def test_an_answer_that_never_comes_ends_in_the_offer_too(gm):
    class Silent(Proxy):
        def lets_through(self, link, data, from_server):
            link.silent = from_server and data.startswith(b"HTTP/1.1 201")
            return not link.silent

    reopen_behind(gm, Silent)
    gm.page.clock.install()
    pick_a_scene(gm)
    expect(gm.page.get_by_text("The server is working on Ford.png")).to_be_visible()
    gm.page.clock.fast_forward(61_000)
    expect(gm.page.get_by_text("No answer yet")).to_be_visible()
    gm.button("Cancel").click()
    expect(gm.page.locator("#scene-uploads")).to_be_empty()


def test_a_portrait_that_is_picked_with_the_line_down_is_kept(gm):
    gm.create("Wren")
    gm.context.set_offline(True)
    pick(gm.page.locator("[data-portrait]"), "Wren.png", PNG)
    expect(gm.button("Try again")).to_be_visible()
    gm.context.set_offline(False)
    gm.button("Try again").click()
    expect(gm.page.locator("#sheet img.portrait")).to_be_visible()


@pytest.mark.parametrize(("status", "cause"), [(413, "100 MB"), (524, "100 seconds"), (429, "too many requests")])
def test_a_tunnels_refusal_names_its_limit_and_the_way_round(gm, status, cause):
    refusal = {"status": status, "content_type": "text/html", "body": "<h1>Cloudflare</h1>"}
    gm.page.route("**/api/campaigns/*/scenes", lambda route: route.fulfill(**refusal), times=1)
    pick_a_scene(gm)
    expect(gm.page.locator("#scene-uploads")).to_contain_text(re.compile(f"{cause}.*local address"))
    if status == 413:
        expect(gm.button("Try again")).to_have_count(0)
    else:
        gm.button("Try again").click()
        expect(gm.page.locator("#scene-list > li")).to_have_count(1)
