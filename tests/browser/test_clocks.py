"""Progress clocks on the page."""

from playwright.sync_api import expect


def test_a_secret_clock_is_ticked_shown_and_undone(gm, ann):
    gm.go("Desk")
    gm.unfold("New clock")
    gm.field("The clock’s name").fill("The ritual")
    gm.page.get_by_label("Secret from the players").check()
    gm.button("Add the clock").click()
    gm.button("Tick The ritual").click()
    expect(gm.page.get_by_role("img", name="1 of 4")).to_be_visible()
    assert "ritual" not in ann.page.content()

    gm.unfold("The ritual")
    gm.button("Show to the players").click()
    expect(ann.page.get_by_role("img", name="1 of 4")).to_be_visible()
    expect(ann.button("Tick The ritual")).to_have_count(0)
    gm.button("Tick The ritual").click()
    expect(ann.page.get_by_role("img", name="2 of 4")).to_be_visible()
    gm.page.locator("#undo-button").click()
    expect(ann.page.get_by_role("img", name="1 of 4")).to_be_visible()


def test_quick_presses_all_count(gm):
    gm.go("Desk")
    gm.unfold("New clock")
    gm.field("The clock’s name").fill("The flood")
    gm.button("Add the clock").click()
    gm.button("Tick The flood").evaluate("button => [1, 2, 3].forEach(() => button.click())")
    expect(gm.page.get_by_role("img", name="3 of 4")).to_be_visible()
