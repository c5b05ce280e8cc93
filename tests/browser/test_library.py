"""A library too large to list."""

from playwright.sync_api import expect

POST = """async ([url, command]) => {
    const headers = { "content-type": "application/json" };
    return (await fetch(url, { method: "POST", headers, body: JSON.stringify(command) })).status;
}"""


def test_the_rest_of_a_large_library_is_found_by_searching(gm, person):
    gm.add_opponents("20 x Wolf", 20)
    gm.add_opponents("50 x Bandit", 70)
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


def test_a_new_hero_is_listed_after_the_oldest_of_a_large_library_are_deleted(gm, ann):
    gm.add_opponents("20 x Wolf", 20)
    gm.add_opponents("50 x Bandit", 70)
    with gm.page.expect_response("**/library.js"):
        gm.page.reload()
    rows = gm.is_live().page.locator("#roster li")
    commands = gm.page.url.replace("/tables/", "/api/campaigns/") + "/commands"
    for key in rows.evaluate_all("rows => rows.slice(0, 10).map(({ id }) => id.replace('character-', ''))"):
        command = {"id": key, "type": "delete_character", "character": key}
        assert gm.page.evaluate(POST, [commands, command]) == 200
    ann.create("Wren")
    expect(rows.first).to_contain_text("Wren")
    expect(rows).to_have_count(61)
