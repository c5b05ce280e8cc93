"""A library too large to list."""

from playwright.sync_api import expect


def test_the_rest_of_a_large_library_is_found_by_searching(gm, person):
    gm.muster("20 x Wolf", 20)
    gm.muster("50 x Bandit", 70)
    gm.page.reload()
    expect(gm.is_live().page.locator("#roster li")).to_have_count(60)
    person("Ann").join(gm.invite).create("Wren")
    expect(gm.page.locator("#roster li").first).to_contain_text("Wren")

    gm.field("Search the characters").fill("WOLF 17")
    expect(gm.page.locator("#roster li:visible")).to_have_count(1)
    gm.open("Wolf 17")
    gm.page.locator("#picks").get_by_role("checkbox", name="Wolf 17", exact=True).check()
    gm.button("Start the fight").click()
    expect(gm.page.locator("#order")).to_contain_text("Wolf")
