"""One person with the journal open in two tabs."""

from copy import copy

from playwright.sync_api import expect

from tests.browser.test_journal import is_saved, start_page


def test_what_a_closed_tab_left_unsaved_is_taken_up_by_another(gm):
    start_page(gm, "Diary", "Day one.")
    is_saved(gm)
    gm.button("Done").click()

    other = copy(gm)
    other.page = gm.context.new_page()
    other.page.goto(gm.page.url)
    other.is_live().go("Journal")
    other.page.get_by_role("button", name="Diary").click()
    other.button("Edit").click()
    is_saved(other)
    # A route would stop applying as the tab closes, which is when it tries once more.
    other.page.evaluate("void (window.fetch = () => Promise.reject(new Error()))")
    other.field("Text of the page").fill("Day one. Day two.")
    expect(other.page.locator("#page-status")).to_contain_text("kept on this device")
    other.page.close()

    gm.button("Edit").click()
    is_saved(gm)
    gm.button("Done").click()
    expect(gm.page.locator("#open-page")).to_contain_text("Day one. Day two.")
