"""The GM's list of scenes: files dropped and picked, prepared in private, shown and taken down."""

import re
from base64 import b64encode

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.board import Board
from tests.maps.pictures.files import halves, points, saved, uvtt

DROP = """async (panel, [name, data]) => {
  await import(new URL("maps/scene-list.js", document.querySelector("script[type=module]").src));
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))], name));
  panel.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def pick(field, name, data):
    field.set_input_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def test_a_gm_makes_prepares_shows_changes_and_deletes_scenes(gm, ann):
    picker, notes = gm.page.get_by_label("Add a map or a picture"), gm.page.locator("#scene-uploads")
    rows = gm.page.locator("#scene-list > li")
    # Straight onto the map, before the list has ever been opened.
    gm.go("Map")
    with gm.page.expect_response("**/maps/scene-list.js"):
        gm.page.locator(".panel.map").dispatch_event("dragenter")
    gm.page.locator(".panel.map").evaluate(DROP, ["notes.txt", b64encode(b"Not a map").decode()])
    expect(picker).to_be_visible()
    expect(notes).to_contain_text("not a Universal VTT map, or a picture")

    file = b64encode(uvtt(image="", line_of_sight=[points(1, 1, 3, 1)])).decode()
    gm.page.locator(".panel.scenes").evaluate(DROP, ["Old_Crypt.dd2vtt", file])
    expect(notes).to_contain_text("Add the picture to this scene")
    crypt = rows.filter(has_text="Crypt")
    expect(crypt).to_have_attribute("aria-current", "true")
    expect(crypt).to_contain_text("Private")
    gm.unfold("Change or delete")
    pick(crypt.get_by_label("Add a picture"), "crypt.png", saved(halves()))
    expect(crypt.locator("img")).to_have_js_property("naturalWidth", 300)
    expect(crypt.get_by_label("Replace the picture")).to_be_visible()
    crypt.get_by_label("New name").fill("The Crypt")
    gm.button("Rename").click()
    expect(gm.button("Show The Crypt")).to_be_visible()
    assert "Crypt" not in ann.page.content()
    audit(gm)

    gm.field("Picture for mood").check()
    pick(picker, "Sunset.webp", saved(halves(), "WEBP"))
    with ann.page.expect_response(lambda response: "/tiles/" in response.url and response.ok):
        gm.button("Show Sunset").click()
    expect(ann.field("Map: Sunset")).to_be_visible()
    gm.button("Take down Sunset").click()
    expect(ann.field("Map: Sunset")).to_be_hidden()

    gm.unfold("Start from a blank grid")
    gm.button("Make the grid").click()
    expect(rows.filter(has_text="Battle grid")).to_have_attribute("aria-current", "true")
    crypt.get_by_role("button", name="Open The Crypt").click()
    expect(crypt).to_have_attribute("aria-current", "true")
    gm.button("Delete the scene").click()
    expect(rows).to_have_count(2)


@pytest.mark.parametrize("phone", [False, True])
def test_a_maps_open_doors_that_came_as_windows_are_made_doors_at_once_or_later(server, person, phone):
    gm = person("Greta", phone=phone).found(server.host_link)
    gm.go("Scenes")
    portals = [{"bounds": points(x, 1, x + 1, 1), "closed": False} for x in (1, 3)]
    pick(gm.page.get_by_label("Add a map or a picture"), "Inn.uvtt", uvtt(portals=portals))
    board = Board(gm)

    def doors_are(state):
        board.until(lambda: [door["state"] for door in board.records("doors")], lambda states: states == [state] * 2)

    doors_are("window")
    gm.button("Make them all doors").click()
    doors_are("open")
    expect(gm.button("Make them all doors")).to_have_count(0)
    gm.page.locator("#undo-button").dispatch_event("click")
    doors_are("window")
    gm.go("Scenes")
    gm.unfold("Change or delete")
    expect(gm.page.get_by_text("2 windows")).to_be_visible()
    gm.button("Turn windows into doors").click()
    doors_are("open")
    expect(gm.button("Turn windows into doors")).to_have_count(0)


def test_a_large_map_on_a_slow_line_shows_progress_and_one_over_the_limit_is_refused(server, person, tmp_path):
    gm = person("Greta", phone=True).found(server.host_link)
    gm.go("Scenes")
    line = gm.context.new_cdp_session(gm.page)
    line.send("Network.enable")

    def carry(speed):
        conditions = {"offline": False, "latency": 0, "downloadThroughput": -1, "uploadThroughput": speed}
        line.send("Network.emulateNetworkConditions", conditions)

    def send(name):
        gm.page.get_by_label("Add a map or a picture").set_input_files(tmp_path / name)

    carry(500_000)
    (tmp_path / "Keep.dd2vtt").write_bytes(uvtt().ljust(20_000_000))
    send("Keep.dd2vtt")
    expect(gm.page.get_by_role("progressbar", name="Sending Keep")).to_have_attribute("value", re.compile(r"0\.\d"))
    carry(-1)
    expect(gm.page.locator("#map-surface")).to_be_visible()
    gm.go("Scenes")
    with (tmp_path / "Castle.dd2vtt").open("wb") as castle:
        castle.truncate(100_000_001)
    send("Castle.dd2vtt")
    expect(gm.page.locator("#scene-uploads")).to_contain_text("at most 100,000,000 bytes")
    expect(gm.page.locator("#scene-list > li")).to_have_count(1)
    audit(gm)
