"""One person with the journal open in several tabs."""

import re
from copy import copy

from playwright.sync_api import expect

from tests.browser.test_journal import is_saved, start_page


def editing_in_a_new_tab(person):
    other = copy(person)
    other.page = person.context.new_page()
    other.page.goto(person.page.url)
    other.is_live().go("Journal")
    other.page.get_by_role("button", name="Diary").click()
    other.button("Edit").click()
    is_saved(other)
    return other


def test_what_two_closed_tabs_left_unsaved_in_one_page_is_taken_up_by_a_third(gm):
    start_page(gm, "Diary", "Day one.\nRain.\nDay two.")
    is_saved(gm)
    gm.button("Done").click()

    tabs = [editing_in_a_new_tab(gm) for _ in range(2)]
    for tab, text in zip(tabs, ("Day one. Wolves.\nRain.\nDay two.", "Day one.\nRain.\nDay two. Bells."), strict=True):
        # A route would stop applying as the tab closes, which is when it tries once more.
        tab.page.evaluate("void (window.fetch = () => Promise.reject(new Error()))")
        tab.field("Text of the page").fill(text)
        expect(tab.page.locator("#page-status")).to_contain_text("kept on this device")
    for tab in tabs:
        tab.page.close()

    gm.button("Edit").click()
    expect(gm.field("Text of the page")).to_have_value("Day one. Wolves.\nRain.\nDay two. Bells.")
    gm.page.wait_for_function("() => !Object.keys(localStorage).some((key) => key.startsWith('draft-'))")


def test_a_tab_whose_saves_fail_goes_on_without_a_clash_after_another_has_sent_its_words(gm):
    start_page(gm, "Diary", "Day one.")
    is_saved(gm)
    gm.page.route("**/commands", lambda route: route.abort())
    gm.page.keyboard.type("\nWolves")
    expect(gm.page.locator("#page-status")).to_contain_text("Not saved yet")
    gm.page.keyboard.type(" came")

    other = editing_in_a_new_tab(gm)
    expect(other.field("Text of the page")).to_have_value("Day one.\nWolves came")
    gm.page.keyboard.type(" at dusk")
    gm.page.unroute("**/commands")
    is_saved(gm)
    # The idle tab may have made room for its caret, if it saw the line end in a space.
    for tab in (gm, other):
        expect(tab.field("Text of the page")).to_have_value(re.compile(r"^Day one.\nWolves came at dusk ?$"))
