"""The story so far, and characters who travel, on the page."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit


def hits(person):
    return person.page.locator("#so-far .hit")


def test_searching_recapping_and_deleting(gm, person):
    ann = person("Ann", phone=True).join(gm.invite)
    gm.say("The bell of Éowyn rings under the water, though nobody pulls the rope.")
    gm.go("Journal")
    gm.unfold("Search, recap")
    gm.unfold("Begin a new game night")
    gm.field("Title of the night").fill("The Tide")
    gm.button("Begin").click()
    expect(gm.page.get_by_label("Game night")).to_contain_text("Night 2: The Tide")
    ann.roll("d20 listen for the bell", "Blind")
    ann.roll("2d6")
    ann.say("A bell? I regret saying this")
    expect(gm.entries("regret")).to_have_count(1)

    gm.field("Search the story").fill("BELL")
    expect(hits(gm)).to_have_count(3)
    ann.go("Journal")
    ann.unfold("Search, recap")
    ann.field("Search the story").fill("bell")
    expect(hits(ann)).to_have_count(2)
    hits(ann).first.get_by_text("In context").click()
    expect(hits(ann).first).to_contain_text("You made a blind roll")
    audit(ann)
    hits(ann).first.get_by_text("Delete", exact=True).click()
    ann.button("Delete it").click()
    expect(hits(ann)).to_have_count(1)
    expect(hits(gm)).to_have_count(2)
    # What was read out to screen readers stays on the page for a few seconds.
    for each in (gm, ann):
        expect(each.page.locator("#announcer")).not_to_contain_text("regret")
    assert "regret" not in gm.page.content() + ann.page.content()

    ann.page.get_by_role("radio", name="Dice").check()
    expect(ann.page.locator("#so-far figcaption")).to_have_text([re.compile("2d6 × 1")])
    audit(ann, "#so-far")
    ann.page.get_by_role("radio", name="Recap").check()
    ann.page.get_by_label("Game night").select_option("1")
    expect(ann.page.locator(".moments")).to_contain_text("Greta: “The bell of Éowyn")
    audit(ann, "#so-far")
    with ann.page.expect_download() as download:
        ann.page.get_by_role("link", name="Download as Markdown").click()
    assert download.value.suggested_filename == "The-Drowned-Bell-night-1.md"
    assert "nobody pulls the rope" in download.value.path().read_text(encoding="utf-8")

    for text in ("Éowyn", "Ann joined"):
        gm.entries(text).hover()
        gm.entries(text).get_by_role("button", name="Delete").click()
        gm.button("Delete it").click()
        expect(ann.entries(text)).to_have_count(0)
    expect(ann.page.locator(".moments")).not_to_contain_text("Éowyn")

    ann.say("/w Greta For your seat alone")
    gm.entries("your seat alone").hover()
    gm.entries("your seat alone").get_by_role("button", name="Delete").click()
    gm.button("Delete it").click()
    expect(ann.entries("your seat alone")).to_have_count(0)


def test_a_roster_comes_in_and_a_character_goes_on(server, gm):
    def choose(label, content):
        gm.page.get_by_label(label).set_input_files({"name": "file", "mimeType": "text/plain", "buffer": content})

    first = gm.page.url
    gm.found(server.host_link, "The Sequel").go("Sheets")
    # As on a slow line, the first file is chosen before the form's code has come.
    held = []
    gm.page.route("**/character_files/transfer.js", lambda route: held.append(route))
    with gm.page.expect_request("**/character_files/transfer.js"):
        gm.unfold("Import a character")
    choose("Roster of non-player", b"Name,Combat\nWolf,2\n<b>Ogre,lots")
    held[0].continue_()
    gm.page.unroute("**/character_files/transfer.js")
    expect(gm.page.get_by_role("row", name="3 Combat: “lots” is not a whole number")).to_be_visible()
    choose("Roster of non-player", b"Name,Combat,Count\nWolf,2,2\n<b>Ogre,3")
    expect(gm.page.get_by_role("row", name="2 × Wolf")).to_contain_text("Combat 2")
    audit(gm)
    gm.button("Import 3 characters").click()
    expect(gm.page.locator("#roster li")).to_have_count(3)

    gm.open("<b>Ogre")
    gm.unfold("Print, export or copy")
    with gm.page.expect_download() as download:
        gm.page.get_by_role("link", name="Export as JSON").click()
    gm.button("Copy there").click()
    expect(gm.page.locator("#sheet")).to_contain_text("<b>Ogre was copied to The Drowned Bell")
    audit(gm, "#sheet")
    gm.page.goto(first)
    gm.is_live().go("Sheets")
    gm.unfold("Import a character")
    choose("Character file", download.value.path().read_bytes())
    gm.button("Import the character").click()
    expect(gm.page.locator("#roster li", has_text="<b>Ogre")).to_have_count(2)


@pytest.mark.parametrize(("system", "stats"), [("fast", "custom"), ("percentile", "skills")])
def test_a_sheet_prints_on_one_page(server, person, system, stats):
    gm = person("Greta")
    api = gm.context.request
    founding = {"name": "The Drowned Bell", "system": system, "gm_name": "Greta"}
    host = {"Authorization": f"Bearer {server.settings['host_key']}"}
    made = api.post(f"{server.url}/api/campaigns", data=founding, headers=host).json()
    gm.context.set_extra_http_headers({"Authorization": f"Bearer {made['token']}"})
    full = {
        stats: {f"Knowledge number {number}": 3 for number in range(30)},
        "weapons": {f"Weapon {number}": {} for number in range(8)},
        "notes": "A long tale of the sea. " * 100,
    }
    command = {"id": "1", "type": "import_character", "name": "Oda", "sheet": full}
    hero = api.post(f"{server.url}/api/campaigns/{made['campaign_id']}/commands", data=command).json()["character_id"]
    for character in ("", hero):
        gm.page.goto(f"{server.url}/tables/{made['campaign_id']}/print?character={character}")
        expect(gm.page.locator("#paper[data-fitted]")).to_contain_text("Weapon 7" if character else "Strength")
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type\s*/Page\b", gm.page.pdf(format=paper))) == 1, (character, paper)
    audit(gm)
