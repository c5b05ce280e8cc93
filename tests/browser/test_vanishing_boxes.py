"""Someone else takes a box away while it is being typed in. The text is kept, and no key becomes a shortcut."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.slow_line import SlowLine


def offered(person):
    return person.field("What you were writing")


def collect_stars(gm):
    gm.go("Table")
    gm.button("Collect stars and wishes").click()


@pytest.mark.parametrize("begun", ["I wish the ", ""])
def test_a_wish_that_the_reading_cuts_short_is_kept_and_stays_anonymous(gm, ann, begun):
    collect_stars(gm)
    SlowLine(ann, 0.3)
    ann.field("Star or wish").select_option("wish")
    ann.field("Your star or wish").click()
    ann.page.keyboard.type(begun)
    gm.button("Read them out").click()
    expect(ann.field("Your star or wish")).to_have_count(0)
    ann.page.keyboard.type("gm would stop\n")
    expect(offered(ann)).to_have_value(f"{begun}gm would stop\n")
    collect_stars(gm)
    ann.button("Send it anonymously").click()
    expect(ann.page.get_by_text("Kept until")).to_be_visible()
    gm.button("Read them out").click()
    expect(gm.entries("would stop").locator("p")).to_have_text([f"Stars and wishes\nWish: {begun}gm would stop"])


def test_a_wish_that_arrives_too_late_is_handed_back(gm, ann):
    collect_stars(gm)
    SlowLine(ann, 3)
    ann.field("Your star or wish").fill("More boats")
    gm.button("Read them out").click()
    expect(gm.button("Read them out")).to_have_count(0)
    ann.page.keyboard.press("Enter")
    expect(offered(ann)).to_have_value(re.compile("^More boats"))


def test_a_resume_offers_back_every_half_typed_box_even_after_a_reload(gm, ann):
    ann.button("X-Card").click()
    ann.field("Anonymous note").fill("Too close to home")
    ann.unfold("Add a line or veil")
    ann.pause.get_by_label("Line or veil").select_option("veil")
    ann.pause.get_by_label("The subject").fill("Hospitals")
    gm.button("Resume").click()
    expect(offered(ann)).to_have_count(2)
    ann.page.reload()
    assert [box.input_value() for box in offered(ann.is_live()).all()] == ["Too close to home", "Hospitals"]
    ann.button("Send it anonymously").click()
    expect(ann.page.get_by_text("Added, with no name")).to_be_visible()
    ann.button("Pause again with this note").click()
    expect(gm.pause.locator(".notes")).to_have_text("Too close to home")
    assert "ospitals" not in ann.page.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_a_note_begun_just_as_play_resumes_does_not_run_on_into_the_chat(gm, ann):
    ann.field("Message").click()
    ann.page.keyboard.press("Alt+KeyX")
    ann.field("Anonymous note").click()
    gm.button("Resume").click()
    expect(ann.pause).to_have_count(0)
    ann.page.keyboard.type("no more drowning")
    expect(offered(ann)).to_have_value("no more drowning")


def test_a_box_on_a_sheet_that_is_deleted_keeps_its_text_and_shortcuts_return_with_escape(gm, ann):
    ann.create("Robin Hood", ready=True)
    gm.open("Robin Hood")
    ann.field("Name").fill("Robin of ")
    character = gm.page.locator("#sheet [data-character], #sheet[data-character]").get_attribute("data-character")
    api = gm.page.evaluate("location.origin + document.body.dataset.api")
    gm.page.evaluate(
        "([url, body]) => fetch(url, { method: 'POST', headers: { 'content-type': 'application/json' }, body })",
        [f"{api}/commands", f'{{"id": "1", "type": "delete_character", "character": "{character}"}}'],
    )
    expect(ann.field("Name")).to_have_count(0)
    ann.page.keyboard.type("merry Sherwood")
    expect(offered(ann)).to_have_value("Robin of merry Sherwood")
    ann.page.keyboard.press("Escape")
    ann.page.keyboard.press("m")
    expect(ann.field("Message")).to_be_focused()
