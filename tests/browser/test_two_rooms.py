"""A split party plays on two scenes, and nothing of one player's room is in the other's bytes."""

import gzip
import re

from PIL import Image
from playwright.sync_api import expect

from tests.browser.board import Board, send
from tests.browser.test_props import give
from tests.browser.test_scenes import pick
from tests.maps.pictures.files import pixels, saved


class Received:
    """All that a person's browser gets from the server."""

    def __init__(self, person):
        self._parts = []
        person.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: self._parts.append(frame)))
        person.page.route(re.compile("/(api|tables)/"), self._pass_on)

    def _pass_on(self, route):
        response = route.fetch()
        self._parts.append(response.body())
        route.fulfill(response=response)

    def parts(self):
        parts = (part.encode() if isinstance(part, str) else part for part in self._parts)
        return [gzip.decompress(part) if part.startswith(b"\x1f\x8b") else part for part in parts]

    def holds(self, words):
        whole = b"".join(self.parts())
        return {word for word in words if word.encode() in whole}

    def colours(self):
        """Which of red, green and blue fill some of a picture."""
        starts = ((part, part.find(mark)) for part in self.parts() for mark in (b"\xff\xd8\xff", b"RIFF", b"\x89PNG"))
        pictures = [pixels(part[at:]) for part, at in starts if at >= 0 and at % 4096 == 0]
        names = enumerate(("red", "green", "blue"))
        return {name for at, name in names for each in pictures if (2 * each[..., at] - each.sum(axis=2) > 150).any()}


def room(gm, name, colour):
    gm.go("Scenes")
    pick(
        gm.page.get_by_label("Add a map or a picture"), f"{name}_12x8.png", saved(Image.new("RGB", (1200, 800), colour))
    )
    expect(gm.page.get_by_role("application", name=f"Map: {name}")).to_be_visible()
    scene = Board(gm).records("scene")["id"]
    send(gm, "add_walls", scene=scene, points=[900, 0, 900, 500])
    send(gm, "edit_scene", scene=scene, fog="sight")
    return scene


def test_a_scout_fights_on_another_scene_with_a_prop_a_pin_and_a_grenade(server, person):
    gm = person("Greta").found(server.host_link, game="Percentile")
    ann, bob = person("Ann"), person("Bob", phone=True)
    to_ann, to_bob = Received(ann), Received(bob)
    # By the form, so that the page comes from the network: Chromium gives no socket to one that a route has served.
    ann.join_by_form(gm.invite)
    bob.join_by_form(gm.invite)
    wren, tuck = (
        send(who, "add_character", name=name, example="Sparrow")["character_id"]
        for who, name in ((ann, "Wren"), (bob, "Tuck"))
    )
    send(ann, "add_to_sheet", character=wren, field="weapons", key="Thrown grenade")
    hall = room(gm, "Hall", "lime")
    send(gm, "place_tokens", scene=hall, characters=[tuck], x=250, y=350)
    send(gm, "show_scene", scene=hall)

    crypt, desk = room(gm, "Ossuary", "red"), Board(gm)
    ghouls = send(gm, "add_opponents", name="2 x Ghoul")["character_ids"]
    send(gm, "place_tokens", scene=crypt, characters=[wren], x=150, y=350)
    send(gm, "place_tokens", scene=crypt, characters=ghouls, x=750, y=350)
    give(desk, "drop", "Coffin.png", saved(Image.new("RGB", (200, 100), "blue")), (450, 650))
    desk.button("Prop").click()
    (prop,) = desk.has(1, "props")
    page = send(gm, "add_page", title="Epitaph", text="Here lies nobody.")["page_id"]
    seats = gm.page.evaluate("fetch(document.body.dataset.api).then((response) => response.json())")["seats"]
    send(gm, "share_page", page=page, seats=[seat["id"] for seat in seats if seat["name"] == "Ann"])
    desk.button("Pick nothing").click()
    desk.button("Pin a page").click()
    expect(desk.field("Page to pin")).to_be_visible()
    desk.tap((250, 650))
    (pin,) = desk.has(1, "pins")

    gm.unfold("Who is where")
    gm.field("Send Ann").check()
    gm.field("Scene to send them to").select_option(label="Ossuary 12x8")
    gm.button("Send there").click()
    gm.button("Go ahead").click()
    expect(ann.page.get_by_role("application", name="Map: Ossuary")).to_be_visible()
    scout, rest = Board(ann), Board(bob)
    scout.shows((450, 650), lambda red, green, blue: blue > 200 > red)
    scout.button("Open the page Epitaph").click()
    expect(ann.page.locator("#open-page")).to_contain_text("Here lies nobody.")
    rest.drag((250, 350), (300, 350), (350, 450))
    expect(rest.token("Tuck")).to_contain_text("column 4, row 5")

    send(gm, "start_encounter", characters=ghouls, party_on=crypt)
    ann.go("Fight")
    ann.page.locator("#tracker").get_by_label("Weapon").select_option("Thrown grenade")
    expect(scout.button("Area")).to_have_attribute("aria-pressed", "true")
    scout.tap((750, 350))
    card = scout.map.get_by_role("group", name="The aimed area")
    expect(card).to_contain_text("Inside: Ghoul 1, Ghoul 2")
    card.get_by_role("button", name="Attack").click()
    for reader in (ann, gm):
        expect(reader.entries("Thrown grenade (circle, radius 16 feet) at Ghoul 1, Ghoul 2")).to_have_count(1)
    gm.say("Meanwhile, in the hall")
    expect(bob.entries("Meanwhile, in the hall")).to_have_count(1)
    bob.page.evaluate("Promise.all([fetch(location), fetch(document.body.dataset.api)]).then(() => {})")
    for each in (ann, bob):
        each.page.unroute_all(behavior="wait")

    secrets = {"Ossuary", "Ghoul", "Epitaph", "Here lies", crypt, page, prop["id"], pin["id"], *ghouls}
    assert (to_ann.holds(secrets), to_ann.colours() >= {"red", "blue"}) == (secrets, True)
    assert (to_bob.holds(secrets), to_bob.colours()) == (set(), {"green"})
