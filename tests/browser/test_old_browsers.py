"""A browser that cannot run the table gets a notice, and an X-Card that works."""

import re

import pytest
from playwright.sync_api import expect

from app.folders import STATIC
from tests.browser.audit import audit
from tests.browser.board import send

NOTICE = "This browser cannot show the table"
# By what the browser lacks: the files that need it, and an edit that makes Chromium fail at the same place.
LACKS = {
    "nesting": ("**/*.css", "& ", "? "),
    ":has": ("**/*.css", ":has(", ":unknown("),
    "mask-image": ("**/*.css", "mask-image", "unknown"),
    "new syntax": ("**/core/*.js", "??=", "?!="),
    "a new method": ("**/core/updates.js", ".findLastIndex(", ".unknown("),
}


def join_without(lack, person, invite):
    old = person("Olga", phone=True, java_script_enabled=lack != "JavaScript")
    if lack in LACKS:
        files, known, unknown = LACKS[lack]

        def fulfil(route):
            response = route.fetch()
            route.fulfill(response=response, body=response.text().replace(known, unknown))

        old.page.route(files, fulfil)
    old.page.goto(invite)
    old.field("Your name").fill(old.name)
    old.button("Join").click()
    expect(old.page.get_by_role("heading", name=NOTICE)).to_be_visible()
    old.page.wait_for_load_state("networkidle")
    old.errors.clear()
    return old


@pytest.mark.parametrize("lack", [*LACKS, "JavaScript"])
def test_an_old_browser_joins_is_told_and_can_tap_the_x_card(gm, person, lack):
    old = join_without(lack, person, gm.invite)
    expect(old.page.get_by_role("button", name="X-Card")).to_have_count(1)
    expect(old.button("Try the table anyway")).to_be_visible(visible=lack in ("nesting", ":has", "mask-image"))
    old.button("X-Card").click()
    expect(gm.pause).to_be_visible()
    expect(old.page.get_by_role("status")).to_have_text("The table is paused.")
    old.errors.clear()


@pytest.mark.parametrize("lack", ["mask-image", "JavaScript"])
def test_the_gm_is_sent_the_same_as_for_anyone_elses_tap(gm, ann, person, lack):
    old, frames = join_without(lack, person, gm.invite), []
    if lack != "JavaScript":
        old.is_live()
    gm.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    gm.page.reload()
    gm.is_live()
    received = []
    for tapper in (ann, old):
        frames.clear()
        tapper.button("X-Card").click()
        expect(gm.pause).to_be_visible()
        if tapper is old:
            expect(old.page.get_by_role("status")).to_have_text("The table is paused.")
        pause = gm.pause.get_attribute("data-pause")
        received.append([frame.replace(pause, "") for frame in frames if not frame.startswith("{")])
        gm.button("Resume").click()
        expect(gm.pause).to_be_hidden()
        gm.say(f"After {tapper.name}")
        expect(gm.entries(f"After {tapper.name}")).to_have_count(1)
    assert received[0] == received[1] != []


def test_a_tap_keeps_the_socket_open_and_one_that_is_lost_says_so(gm, person):
    old = join_without("mask-image", person, gm.invite).is_live()
    audit(old)
    old.page.evaluate("window.samePage = true")
    old.page.route("**/x-card", lambda route: route.abort(), times=1)
    old.button("X-Card").click()
    expect(old.page.get_by_role("status")).to_contain_text("Tap again")
    old.button("X-Card").click()
    expect(old.page.get_by_role("status")).to_have_text("The table is paused.")
    assert old.page.evaluate("window.samePage")


def test_a_browser_whose_scripts_run_can_try_the_table_anyway(gm, person):
    old = join_without("mask-image", person, gm.invite)
    old.button("Try the table anyway").click()
    old.say("Good enough")
    expect(gm.entries("Good enough")).to_have_count(1)
    expect(old.button("X-Card")).to_have_count(1)


def test_a_supported_browser_sees_one_x_card_and_no_notice_even_while_its_scripts_load(gm):
    held = []
    gm.page.route("**/js/table.js", lambda route: held.append(route))
    with gm.page.expect_request("**/js/table.js"):
        gm.page.reload(wait_until="commit")
    for loaded in (False, True):
        if loaded:
            held[0].continue_()
            gm.is_live().page.wait_for_load_state()
        expect(gm.page.locator("#x-card")).to_be_visible()
        expect(gm.page.get_by_role("button", name="X-Card")).to_have_count(1)
        expect(gm.page.get_by_text(NOTICE)).to_be_hidden()


def test_a_display_gets_the_notice_and_no_x_card(gm, server, person):
    screen = person("Television", java_script_enabled=False)
    screen.page.goto(f"{server.url}/display/{send(gm, 'add_display')['token']}")
    expect(screen.page.get_by_role("heading", name=NOTICE)).to_be_visible()
    expect(screen.page.get_by_role("button")).to_have_count(0)


@pytest.mark.parametrize("script", ["check.js", "fallback.js"])
def test_the_notices_scripts_have_none_of_the_syntax_that_old_browsers_refuse(script):
    """The linter suggests some of it."""
    code = re.sub("//.*", "", (STATIC / "js/safety" / script).read_text("utf-8"))
    assert re.findall(r"\?\.|\?\?|\|\|=|&&=|\.\.\.|\b(?:import|export|async|await)\b", code) == []
