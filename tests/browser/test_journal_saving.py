"""Nothing that is typed into a page is lost, doubled or shown by surprise, on a bad line or with others at work."""

import json
import re
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.slow_line import SlowLine
from tests.browser.test_journal import is_saved, start_page


def share(owner, *boxes):
    """Turns these boxes of the open page's sharing on or off."""
    owner.unfold("Share")
    for box in boxes:
        owner.field(box).click()
    owner.button("Save sharing").click()
    expect(owner.button("Save sharing")).to_be_hidden()


def edit(person):
    person.button("Edit").click()
    expect(person.field("Text of the page")).to_be_focused()
    return person.field("Text of the page")


def open_page(person, title):
    person.go("Journal")
    person.page.locator("#pages").get_by_role("button", name=title).click()


def stop_saving(person):
    person.page.route("**/commands", lambda route: route.abort())


def resume_saving(person):
    person.page.unroute("**/commands")


def send(person, kind, **fields):
    """A command from this person's seat, as from another of their devices."""
    address = person.page.url.replace("/tables/", "/api/campaigns/") + "/commands"
    assert person.page.request.post(address, data={"id": f"{kind}{hash(str(fields))}", "type": kind, **fields}).ok


def add_picture(person, name):
    Image.new("RGB", (300, 200), "teal").save(picture := BytesIO(), "PNG")
    file = {"name": f"{name}.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    person.page.locator("#page-picture").set_input_files(file)
    expect(person.field("Text of the page")).to_have_value(re.compile(rf"!\[{name}\]"))


@pytest.fixture
def notes(gm, ann):
    """A page of the GM's that both may write in, and both have open."""
    start_page(gm, "Notes", "Night one\n")
    gm.button("Done").click()
    share(gm, "Everyone", "They can edit it too")
    open_page(ann, "Notes")


def test_a_title_is_saved_as_it_is_typed_and_outlasts_an_outage(gm):
    start_page(gm, "Diary", "Day one")
    is_saved(gm)
    title, status = gm.field("Title of the page"), gm.page.locator("#page-status")
    stop_saving(gm)
    title.fill("Memoirs")
    expect(status).to_contain_text("Not saved yet")
    gm.page.reload()
    expect(title).to_have_value("Memoirs")
    resume_saving(gm)
    is_saved(gm)

    # A title that is refused does not hold up the text.
    title.fill("")
    gm.field("Text of the page").fill("Day two")
    expect(status).to_contain_text("blank")
    gm.button("Done").click()
    gm.button("Discard it").click()
    gm.page.reload()
    expect(gm.page.locator("#open-page h2")).to_have_text("Memoirs")
    expect(gm.page.locator("#open-page .prose")).to_have_text("Day two")


def test_two_who_start_on_one_line_get_a_line_each_on_a_slow_line(gm, ann, notes):
    SlowLine(ann, 0.3)
    open_page(ann, "Notes")
    his, hers = edit(gm), edit(ann)

    def both_have(text):
        for box in (his, hers):
            expect(box).to_have_value(re.compile(rf"^{text}\n?$"))

    gm.page.keyboard.type("We met the ferryman")
    expect(hers).to_have_value(re.compile("ferryman"))
    ann.page.keyboard.type("The miller lied")
    both_have("Night one\nWe met the ferryman\nThe miller lied")

    # Each types the same bullet before seeing the other's, and then goes on in their own.
    stop_saving(ann)
    for writer, box in ((ann, hers), (gm, his)):
        box.press("Control+End")
        writer.page.keyboard.type("\n- 10 gold")
    is_saved(gm)
    resume_saving(ann)
    both_have("Night one\nWe met the ferryman\nThe miller lied\n- 10 gold\n- 10 gold")
    gm.page.keyboard.type(" for me")
    ann.page.keyboard.type(" for Ann")
    both_have("Night one\nWe met the ferryman\nThe miller lied\n- 10 gold for me\n- 10 gold for Ann")


def test_done_shows_what_was_typed_while_offline(gm):
    start_page(gm, "Diary", "Day one")
    is_saved(gm)
    page = gm.page.locator("#open-page")
    gm.context.set_offline(True)
    gm.button("Done").click()
    expect(page).to_contain_text("Day one")
    edit(gm)
    gm.page.keyboard.type(" was **wet**")
    gm.button("Done").click()
    expect(page).to_contain_text("Day one was **wet**")
    expect(page).to_contain_text("Not saved yet")
    gm.context.set_offline(False)
    expect(page.locator("strong")).to_have_text("wet")
    expect(page).not_to_contain_text("Not saved")


def test_a_page_that_is_unshared_under_a_writer_is_kept_with_its_pictures_and_title(gm, ann, notes):
    edit(gm)
    add_picture(gm, "Seal")
    gm.button("Done").click()
    expect(edit(ann)).to_have_value(re.compile("Seal"))
    stop_saving(ann)
    add_picture(ann, "Sketch")
    ann.field("Title of the page").fill("Our notes")
    share(gm, "Everyone")
    ann.page.reload()
    resume_saving(ann)
    ann.button("Keep it as a new page").click()
    for name in ("Seal", "Sketch"):
        expect(ann.page.get_by_alt_text(name)).to_have_js_property("naturalWidth", 300)
    expect(ann.page.locator("#open-page h2")).to_have_text("Our notes")


def test_what_is_typed_after_a_page_is_closed_to_its_writer_is_offered_back_and_never_posted(gm, ann, notes):
    box = edit(ann)
    share(gm, "Everyone")
    expect(ann.page.get_by_text("You can no longer write in this page")).to_be_visible()
    ann.page.keyboard.type("my secret\n")
    expect(box).to_have_value("Night one\nmy secret\n")
    ann.button("Keep it as a new page").click()
    expect(ann.page.locator("#open-page")).to_contain_text("my secret")
    expect(gm.entries("secret")).to_have_count(0)


def test_a_writer_always_knows_whether_the_page_is_on_every_screen(gm, ann, notes):
    warning, handout = gm.page.get_by_text("This page is on every screen"), ann.page.get_by_role("dialog", name="Notes")
    edit(gm).fill("A trap: [[2d6 poison]]")
    gm.button("Done").click()
    rolls = gm.page.get_by_label("Rolls on this page")
    expect(rolls).to_have_value("public")
    gm.button("Show to players").click()
    expect(handout).to_contain_text("A trap")
    share(gm, "Everyone")
    expect(handout).to_have_count(0)
    expect(rolls).to_have_value("gm")
    rolls.select_option("public")
    gm.page.reload()
    expect(rolls).to_have_value("public")

    gm.button("Show to players").click()
    gm.button("Show it").click()
    expect(gm.page.locator("#open-page header")).to_contain_text("Read by: Everyone, while it is shown")
    edit(gm)
    expect(warning).to_be_visible()
    audit(gm)
    gm.button("Take down").click()
    expect(warning).to_be_hidden()


def test_an_archived_campaign_offers_no_change_and_keeps_what_was_being_typed(gm, ann, notes):
    send(gm, "add_beat", title="At the ferry")
    stop_saving(ann)
    edit(ann).fill("Night two, 2d6")
    send(gm, "set_archived", archived=True)
    expect(gm.page.locator("#open-page button, #open-page summary")).to_have_count(0)
    gm.button("All pages").click()
    expect(gm.page.locator("#outline")).to_contain_text("At the ferry")
    expect(gm.page.locator("#outline, #journal").locator("[data-command]:visible:not(:disabled)")).to_have_count(0)
    expect(gm.field("Change At the ferry")).to_have_count(0)

    resume_saving(ann)
    expect(ann.page.locator(".toast button")).to_have_text(["Discard it", "Not now"])
    gm.button("Reopen").click()
    is_saved(ann)
    expect(ann.page.locator(".toast button")).to_have_count(0)
    expect(gm.field("Next scene of the outline")).to_be_visible()
    open_page(gm, "Notes")
    expect(gm.button("2d6")).to_be_visible()


def test_a_title_that_looks_like_a_roll_opens_its_page(gm):
    send(gm, "add_page", title="D20 rules", text="Roll high")
    start_page(gm, "Index", "See [[D20 rules]]")
    gm.button("Done").click()
    gm.button("D20 rules").click()
    expect(gm.page.locator("#open-page")).to_contain_text("Roll high")


def test_a_draft_that_an_earlier_version_left_is_sent_when_the_table_opens_and_not_doubled(gm, ann, notes):
    edit(gm).fill("Night one\nRain")
    is_saved(gm)
    page = ann.page.locator("#open-page .prose").get_attribute("id").removeprefix("text-")
    ann.button("All pages").click()
    ann.go("Fight")
    # The server took its first edit, and no longer has the receipt.
    sent = {"id": "long-ago", "text": "Night one\nRain"}
    draft = {"page": page, "title": "Notes", "was": "Night one\n", "text": "Night one\nRain\nWolves", "sent": sent}
    ann.page.evaluate(
        "(json) => localStorage.setItem(`draft-${document.body.dataset.seat}-1`, json)", json.dumps(draft)
    )
    ann.page.reload()
    expect(gm.field("Text of the page")).to_have_value("Night one\nRain\nWolves")
