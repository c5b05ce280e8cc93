"""Notes, handouts and the outline, as people use them."""

import re
from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.browser.audit import audit


def start_page(person, title, text):
    person.go("Journal")
    person.field("Title of a new page").fill(title)
    person.button("New page").click()
    expect(person.field("Text of the page")).to_be_focused()
    person.page.keyboard.insert_text(text)


def is_saved(person):
    expect(person.page.locator("#page-status")).to_have_text("Saved")


def test_the_gm_prepares_a_handout_shows_it_and_takes_it_down_in_a_pause(gm, person):
    ann = person("Ann", phone=True).join(gm.invite)
    start_page(gm, "The letter", "# Come at dusk\nThe toll is 2d6+1 coins.")
    Image.new("RGB", (300, 200), "teal").save(picture := BytesIO(), "PNG")
    gm.page.locator("#page-picture").set_input_files(
        {"name": "Seal.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    )
    expect(gm.field("Text of the page")).to_have_value(re.compile(r"!\[Seal\]\(picture:"))
    audit(gm)
    gm.button("Done").click()
    gm.button("2d6+1").click()
    audit(gm, "#journal")
    expect(gm.entries("2d6")).to_have_count(1)

    gm.button("All pages").click()
    gm.field("Next scene of the outline").fill("At the ferry")
    gm.button("Add to the outline").click()
    gm.field("Change At the ferry").click()
    gm.field("The letter").check()
    audit(gm)
    gm.button("Save At the ferry").click()
    gm.button("Show The letter to players").click()
    gm.button("Cancel").click()
    gm.say("Not yet")
    expect(ann.entries("Not yet")).to_have_count(1)
    assert "The letter" not in ann.page.content()
    gm.button("Show The letter to players").click()
    gm.button("Show it").click()

    handout = ann.page.get_by_role("dialog", name="The letter")
    expect(handout.get_by_role("heading", name="Come at dusk")).to_be_visible()
    expect(handout.get_by_alt_text("Seal")).to_have_js_property("naturalWidth", 300)
    audit(ann)
    ann.button("2d6+1").click()
    expect(gm.entries("2d6")).to_have_count(2)
    expect(ann.entries("2d6")).to_have_count(1)
    ann.button("Close the handout").click()
    ann.page.reload()
    ann.is_live().button("Read the handout").click()

    gm.page.locator("#pages").get_by_role("button", name="The letter").click()
    gm.button("Edit").click()
    expect(gm.field("Text of the page")).to_be_focused()
    gm.page.keyboard.insert_text("Come alone.")
    expect(handout).to_contain_text("Come alone.")

    ann.button("X-Card").click()
    gm.button("Take the handout down").click()
    expect(ann.page.locator(".handout")).to_have_count(0)


def test_two_people_write_in_one_page_through_an_outage_and_a_reload(gm, ann):
    start_page(ann, "Party notes", "Loot: rope\nFoes: none")
    ann.button("Done").click()
    gm.go("Journal")
    expect(gm.page.locator("#pages")).to_contain_text("No pages yet")
    ann.unfold("Share")
    ann.field("Everyone").check()
    ann.field("They can edit it too").check()
    audit(ann)
    ann.button("Save sharing").click()
    gm.page.get_by_role("button", name="Party notes").click()
    hers, his = (writer.field("Text of the page") for writer in (ann, gm))
    for writer, box in ((ann, hers), (gm, his)):
        writer.button("Edit").click()
        expect(box).to_have_value("Loot: rope\nFoes: none")

    # Her caret keeps its place while the text above it grows.
    hers.press("ArrowLeft")
    his.fill("Loot: rope and a lamp\nFoes: none")
    expect(hers).to_have_value("Loot: rope and a lamp\nFoes: none")
    ann.page.keyboard.type("c")
    expect(his).to_have_value("Loot: rope and a lamp\nFoes: nonce")

    # Her next edit is stored but its answer is lost, and after that nothing gets through.
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    ann.page.route("**/commands", lose_the_answer)
    hers.fill("Loot: rope and a lamp\nFoes: ee")
    expect(ann.page.locator("#page-status")).to_contain_text("Not saved yet")
    ann.page.route("**/commands", lambda route: route.abort())
    ann.page.keyboard.type("ls")
    expect(his).to_have_value("Loot: rope and a lamp\nFoes: ee")
    his.fill("Loot: gold\nFoes: ee")
    is_saved(gm)
    ann.page.reload()
    expect(hers).to_have_value("Loot: rope and a lamp\nFoes: eels")
    ann.page.unroute("**/commands")
    for box in (hers, his):
        expect(box).to_have_value("Loot: gold\nFoes: eels")

    gm.page.route("**/commands", lambda route: route.abort())
    his.fill("Loot: copper\nFoes: eels")
    hers.fill("Loot: silver\nFoes: eels")
    is_saved(ann)
    gm.page.unroute("**/commands")
    for writer, box in ((ann, hers), (gm, his)):
        expect(box).to_have_value(re.compile("silver.*> ⚠ ↑↓ .*copper", re.S))
        expect(writer.page.locator("#page-clash")).to_be_visible()

    # She deletes the page under his unsaved words.
    gm.page.route("**/commands", lambda route: route.abort())
    his.fill("My last words")
    ann.button("Done").click()
    ann.button("Delete").click()
    ann.unfold("Bin (1)")
    gm.page.unroute("**/commands")
    gm.button("Keep it as a new page").click()
    expect(gm.page.locator("#open-page")).to_contain_text("My last words")
    ann.page.get_by_role("button", name="Party notes").click()
    ann.button("Restore").click()
    expect(ann.button("Edit")).to_be_visible()
