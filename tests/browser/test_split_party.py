"""The GM's controls for a split party: own sight, sight in the dark, sending players, and seeing as one."""

import re

from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.board import Board, send


def test_the_gm_splits_the_party_and_looks_through_a_players_eyes(gm, ann, person):
    bob = person("Bob", phone=True).join(gm.invite)
    wren, tuck = (send(who, "add_character", name=name)["character_id"] for who, name in ((ann, "Wren"), (bob, "Tuck")))
    ghoul = send(gm, "add_character", name="Ghoul")["character_id"]
    hall = send(gm, "add_scene", name="Hall", columns=12, rows=8)["scene_id"]
    send(gm, "add_walls", scene=hall, points=[500, 0, 500, 800])
    send(gm, "edit_scene", scene=hall, fog="sight", dark=True)
    for character, x in ((tuck, 250), (wren, 750), (ghoul, 1050)):
        send(gm, "place_tokens", scene=hall, characters=[character], x=x, y=350)
    send(gm, "show_scene", scene=hall)
    gms, anns, bobs = Board(gm), Board(ann), Board(bob)
    expect(bobs.token("Wren")).to_have_count(1)

    gms.use("Fog")
    gms.field("Each player’s own sight").check()
    expect(bobs.token("Wren")).to_have_count(0)
    gms.use("Move")
    gms.tap((750, 350))
    gms.more()
    gms.field("Sees in the dark").fill("4")
    gms.field("Sees in the dark").press("Enter")
    expect(anns.token("Ghoul")).to_have_count(1)

    gms.use("Fog")
    gms.button("See as players").click()
    gms.field("Whose eyes to look through").select_option(label="As Bob sees it")
    expect(gms.token("Wren")).to_have_count(0)
    expect(gms.token("Tuck")).to_have_count(1)
    gms.button("Back to my view").click()

    gm.go("Scenes")
    gm.unfold("Change or delete")
    gm.button("Duplicate").click()
    expect(gm.page.get_by_role("application", name="Map: Hall (copy)")).to_be_visible()
    gm.unfold("Who is where")
    gm.field("Send Ann").check()
    gm.field("Scene to send them to").select_option(label="Hall (copy)")
    gm.button("Send there").click()
    expect(ann.page.get_by_role("application", name="Map: Hall (copy)")).to_be_visible()
    expect(gms.map.get_by_text("Showing to Ann")).to_be_visible()
    expect(ann.entries("Scene: Hall (copy)")).to_contain_text("Not seen by all")
    audit(gm, "#scenes")

    gm.button("See as Bob").click()
    expect(gm.page.get_by_role("application", name="Map: Hall", exact=True)).to_be_visible()
    gms.field("Whose eyes to look through").select_option(label="As Ann sees it")
    expect(gms.token("Ghoul")).to_have_count(1)
    gm.button("Bring back Ann").click()
    expect(ann.page.get_by_role("application", name="Map: Hall", exact=True)).to_be_visible()
    assert not re.search(r"Ghoul|\(copy\)", bob.page.content())
