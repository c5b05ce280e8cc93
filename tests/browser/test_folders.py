"""The GM's folders, the pictures on rows, and the roster as a list and as a row of faces."""

from PIL import Image
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.test_library import POST
from tests.maps.pictures.files import noise, saved


def folder(person, name):
    return person.page.locator("[data-folder]:visible", has=person.page.locator("summary", has_text=name))


def make_folder(person, kind, name):
    person.page.locator(f"#new-{kind}-folder > summary").press("Enter")
    person.page.locator(f"#new-{kind}-folder").get_by_label("Name of a new folder").fill(name)
    person.page.keyboard.press("Enter")
    return folder(person, name)


def test_a_large_library_is_sorted_by_keyboard_and_by_dragging_and_stays_as_it_was_left(gm):
    gm.add_opponents("20 x Wolf", 20)
    gm.add_opponents("50 x Bandit", 70)
    gm.go("Sheets")
    den = make_folder(gm, "character", "The den")
    rows = den.locator("li:visible")
    gm.field("Search for things to put in").fill("wolf 1")
    expect(den.locator("[aria-pressed]")).to_have_count(11)
    gm.button("Put all these in").press("Enter")
    expect(rows).to_have_count(11)
    expect(gm.button("Wolf 1")).to_have_attribute("aria-pressed", "true")
    gm.button("Wolf 1").press("Enter")
    expect(rows).to_have_count(10)
    den.locator("summary[title]").press("Enter")

    # A fresh page lacks these wolves, and fetches them for the open folder.
    gm.page.reload()
    gm.is_live().go("Sheets")
    expect(rows).to_have_count(10)
    den.locator("> summary").click()
    gm.page.locator("#loose-characters li").first.drag_to(den)
    expect(den.locator("> summary")).to_have_text("The den 11")
    expect(rows).to_have_count(0)
    gm.field("Search the characters").fill("wolf 17")
    expect(rows).to_contain_text(["Wolf 17"])
    gm.field("Search the characters").fill("")
    expect(rows).to_have_count(0)

    den.locator("> summary").click()
    gm.open("Wolf 17")
    assert gm.page.locator("#characters").bounding_box()["height"] <= 60
    gm.button("All characters").press("Enter")
    expect(gm.page.locator("#roster").get_by_role("button", name="Wolf 17")).to_be_focused()
    den.locator("summary[title]").click()
    gm.button("Remove the folder").click()
    expect(gm.page.locator("#loose-characters li", has_text="Wolf 17")).to_be_visible()
    gm.page.locator("#undo-button").press("Enter")
    expect(rows).to_have_count(11)


def test_on_a_phone_an_item_gets_a_folder_and_a_picture_and_a_player_sees_only_the_picture(server, person):
    gm = person("Greta", phone=True).found(server.host_link)
    ann = person("Ann").join(gm.invite)
    commands = gm.page.url.replace("/tables/", "/api/campaigns/") + "/commands"
    assert (
        gm.page.evaluate(POST, [commands, {"id": "a", "type": "add_things", "place": "party", "text": "Idol"}]) == 200
    )
    ann.go("Loot")
    gm.go("Loot")
    gm.unfold("All items")
    secrets = make_folder(gm, "item", "The traitor’s")
    secrets.get_by_role("button", name="Idol").tap()
    secrets.locator("li summary").tap()
    gm.unfold("Picture")
    expect(gm.button("Door key")).to_be_visible()
    audit(gm, "#all-items")
    file = {"name": "idol.png", "mimeType": "image/png", "buffer": saved(Image.fromarray(noise((40, 30), 1)), "PNG")}
    gm.field("Upload a picture").set_input_files(file)
    expect(ann.page.locator("#loot img.thumb")).to_have_js_property("naturalWidth", 128)
    assert "traitor" not in ann.page.content()
